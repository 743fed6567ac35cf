// A dynamic tile of 32 x 64, padded by two words: a column takes two passes, and a row one.
#include "cudalab.hpp"
#include "transpose.hpp"

constexpr int kHigh = 32, kWide = 64;
constexpr int kPitch = kWide + 2;

template <int Rows, int Cols, class F>
__device__ void for_each_cell(F f) {
  for (int i = threadIdx.x; i < Rows * Cols; i += blockDim.x) f(i / Cols, i % Cols);
}

__global__ void wide_tile(const float* in, float* out, int rows, int cols) {
  extern __shared__ float tile[];
  const int r0 = blockIdx.x * kHigh, c0 = blockIdx.y * kWide;
  auto inside = [=](int r, int c) { return r0 + r < rows && c0 + c < cols; };
  for_each_cell<kHigh, kWide>([&](int r, int c) {
    if (inside(r, c)) tile[r * kPitch + c] = in[(r0 + r) * cols + c0 + c];
  });
  __syncthreads();
  for_each_cell<kWide, kHigh>([&](int c, int r) {
    if (inside(r, c)) out[(c0 + c) * rows + r0 + r] = tile[r * kPitch + c];
  });
}

void transpose_conflict_free(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  const dim3 grid((rows + kHigh - 1) / kHigh, (cols + kWide - 1) / kWide);
  const size_t bytes = kHigh * kPitch * sizeof(float);
  wide_tile<<<grid, 224, bytes>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}
