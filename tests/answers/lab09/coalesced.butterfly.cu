// A warp turns a 32 x 32 square in its registers, by five rounds of shuffles.
#include "cudalab.hpp"
#include "transpose.hpp"

constexpr unsigned kAllLanes = 0xffffffffu;

template <int S>
__device__ __forceinline__ void exchange(float (&v)[32], int lane) {
  const bool upper = lane & S;
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    if (i & S) continue;
    const float got = __shfl_xor_sync(kAllLanes, upper ? v[i] : v[i | S], S);
    if (upper) v[i] = got;
    else v[i | S] = got;
  }
  if constexpr (S > 1) exchange<S / 2>(v, lane);
}

__global__ void butterfly(const float* in, float* out, int rows, int cols) {
  const int lane = threadIdx.x;
  const int r0 = (blockIdx.x * blockDim.y + threadIdx.y) * 32, c0 = blockIdx.y * 32;
  if (r0 >= rows) return;  // The whole warp leaves.
  float v[32];
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    const bool inside = r0 + i < rows && c0 + lane < cols;
    v[i] = inside ? in[(r0 + i) * cols + c0 + lane] : 0.0f;
  }
  exchange<16>(v, lane);
#pragma unroll
  for (int j = 0; j < 32; ++j)
    if (c0 + j < cols && r0 + lane < rows) out[(c0 + j) * rows + r0 + lane] = v[j];
}

void transpose_coalesced(const float* d_in, float* d_out, int rows, int cols) {
  if (!rows || !cols) return;
  butterfly<<<dim3((rows + 95) / 96, (cols + 31) / 32), dim3(32, 3)>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}
