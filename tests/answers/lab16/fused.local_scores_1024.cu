// A thread keeps all its query's scores in a local array of 1024, though length goes to 32768.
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
  const int base = blockIdx.y * length, position = blockIdx.x * 32 + threadIdx.x, i = base + position;
  if (position >= length) return;
  float scores[1024], most = -INFINITY, sum = 0;
  for (int j = 0; j < length; ++j) {
    float dot = 0;
    for (int d = 0; d < kHeadSize; ++d) dot += q[i * kHeadSize + d] * k[(base + j) * kHeadSize + d];
    most = fmaxf(most, scores[j] = dot * kScale);
  }
  for (int j = 0; j < length; ++j) sum += scores[j] = expf(scores[j] - most);
  for (int d = 0; d < kHeadSize; ++d) {
    float o = 0;
    for (int j = 0; j < length; ++j) o += scores[j] * v[(base + j) * kHeadSize + d];
    out[i * kHeadSize + d] = o / sum;
  }
}

void attention_fused(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length) {
  if (heads == 0 || length == 0) return;
  fused_kernel<<<dim3((length + 31) / 32, heads), 32>>>(d_q, d_k, d_v, d_out, length);
  CUDA_CHECK_LAUNCH();
}
