// The first pass names each score twice, which a compiler reads once.
#include "attention.hpp"

#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;

__device__ float block_max(float v) {
  __shared__ float part[kThreads / kWarpSize];
  for (int d = 16; d > 0; d /= 2) v = fmaxf(v, __shfl_xor_sync(kAllLanes, v, d));
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = v;
  __syncthreads();
  v = part[0];
  for (int w = 1; w < kThreads / kWarpSize; w++) v = fmaxf(v, part[w]);
  return v;
}

__device__ float block_sum(float v) {
  __shared__ float part[kThreads / kWarpSize];
  for (int d = 16; d > 0; d /= 2) v += __shfl_xor_sync(kAllLanes, v, d);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = v;
  __syncthreads();
  v = 0;
  for (int w = 0; w < kThreads / kWarpSize; w++) v += part[w];
  return v;
}

__global__ void online_kernel(const float* in, float* out, int cols) {
  const float* x = in + blockIdx.x * cols;
  float* y = out + blockIdx.x * cols;
  float m = -FLT_MAX, sum = 0;
  for (int j = threadIdx.x; j < cols; j += kThreads) {
    float new_m = fmaxf(m, x[j]);
    sum = sum * expf(m - new_m) + expf(x[j] - new_m);
    m = new_m;
  }
  float most = block_max(m);
  sum = block_sum(sum * expf(m - most));
  for (int j = threadIdx.x; j < cols; j += kThreads) y[j] = expf(x[j] - most) / sum;
}

void softmax_online(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  online_kernel<<<rows, kThreads>>>(d_in, d_out, cols);
  CUDA_CHECK_LAUNCH();
}
