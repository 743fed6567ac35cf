// A block keeps all of a query's scores in a shared array of 512, though length goes to 32768.
// expect: out_of_bounds

#include "attention.hpp"

#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr float kScale = 0.125f;  // Of a score: 1 / sqrt(kHeadSize).

__global__ void fused_kernel(const float* q, const float* k, const float* v, float* out, int length) {
  __shared__ float scores[512];
  const int t = threadIdx.x, base = blockIdx.y * length, i = base + blockIdx.x;
  for (int j = t; j < length; j += kHeadSize) {
    float dot = 0;
    for (int d = 0; d < kHeadSize; ++d) dot += q[i * kHeadSize + d] * k[(base + j) * kHeadSize + d];
    scores[j] = dot * kScale;
  }
  __syncthreads();
  float most = -INFINITY, sum = 0, o = 0;
  for (int j = 0; j < length; ++j) most = fmaxf(most, scores[j]);
  for (int j = 0; j < length; ++j) {
    const float weight = expf(scores[j] - most);
    sum += weight;
    o += weight * v[(base + j) * kHeadSize + t];
  }
  out[i * kHeadSize + t] = o / sum;
}

void attention_fused(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length) {
  if (heads == 0 || length == 0) return;
  fused_kernel<<<dim3(length, heads), kHeadSize>>>(d_q, d_k, d_v, d_out, length);
  CUDA_CHECK_LAUNCH();
}
