// A thread for each float of the output, in one online pass. Each works out the scores for itself.

#include "attention.hpp"

#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr float kScale = 0.125f;  // Of a score: 1 / sqrt(kHeadSize).

__device__ float score(const float* q, const float* k) {
  float dot = 0;
  for (int d = 0; d < kHeadSize; ++d) dot += q[d] * k[d];
  return dot * kScale;
}

__global__ void fused_kernel(const float* q, const float* k, const float* v, float* out, int length) {
  const int base = blockIdx.y * length * kHeadSize, d = threadIdx.x;
  q += base + blockIdx.x * kHeadSize, k += base, v += base;
  float most = -INFINITY, sum = 0, o = 0;
  for (int j = 0; j < length; ++j) {
    const float s = score(q, k + j * kHeadSize), next = fmaxf(most, s);
    const float rescale = expf(most - next), weight = expf(s - next);
    sum = sum * rescale + weight;
    o = o * rescale + weight * v[j * kHeadSize + d];
    most = next;
  }
  out[base + blockIdx.x * kHeadSize + d] = o / sum;
}

void attention_fused(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length) {
  if (heads == 0 || length == 0) return;
  fused_kernel<<<dim3(length, heads), kHeadSize>>>(d_q, d_k, d_v, d_out, length);
  CUDA_CHECK_LAUNCH();
}
