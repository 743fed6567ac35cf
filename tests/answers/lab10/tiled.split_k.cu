// Tiles of 12 x 20, with k split over the grid's z; the slices add to a cleared C by atomics.
#include "cudalab.hpp"
#include "matmul.hpp"

constexpr int kHigh = 12, kWide = 20, kDeep = 10, kSlice = 4 * kDeep;

__global__ void split_k(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float left[kHigh][kDeep], right[kDeep][kWide];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * kHigh + y, col = blockIdx.x * kWide + x;
  const int begin = blockIdx.z * kSlice, end = min(k, begin + kSlice);
  const bool mine = row < m && col < n;
  float sum = 0.0f;
  for (int p = begin; p < end; p += kDeep) {
    const int depth = min(kDeep, end - p);
    if (x < depth && row < m) left[y][x] = a[row * k + p + x];
    if (y < depth && col < n) right[y][x] = b[(p + y) * n + col];
    __syncthreads();
    if (mine)
      for (int q = 0; q < depth; ++q) sum += left[y][q] * right[q][x];
    __syncthreads();
  }
  if (mine) atomicAdd(&c[row * n + col], sum);
}

void matmul_tiled(const float* d_a, const float* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  CUDA_CHECK(cudaMemsetAsync(d_c, 0, sizeof(float) * m * n));
  if (k == 0) return;
  const dim3 grid((n + kWide - 1) / kWide, (m + kHigh - 1) / kHigh, (k + kSlice - 1) / kSlice);
  split_k<<<grid, dim3(kWide, kHigh)>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
