// A block stages 8 whole rows of A and 8 whole columns of B, which fit only up to k = 768.
// expect: cuda_error

#include "matmul.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

// Enough blocks to cover C, if each computes `rows` x `cols` of it. x runs along a row.
dim3 grid_for(int m, int n, int rows, int cols) {
  return dim3((n + cols - 1) / cols, (m + rows - 1) / rows);
}

__global__ void band_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  extern __shared__ float bands[];
  float *as = bands, *bs = bands + 8 * k;
  const int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 8 + ty, col = blockIdx.x * 8 + tx;
  for (int p = tx; p < k; p += 8) as[ty * k + p] = row < m ? a[row * k + p] : 0;
  for (int p = ty; p < k; p += 8) bs[p * 8 + tx] = col < n ? b[p * n + col] : 0;
  __syncthreads();
  float sum = 0;
  for (int p = 0; p < k; ++p) sum += as[ty * k + p] * bs[p * 8 + tx];
  if (row < m && col < n) c[row * n + col] = sum;
}

void matmul_tiled(const float* d_a, const float* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  band_kernel<<<grid_for(m, n, 8, 8), dim3(8, 8), 16 * k * sizeof(float)>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
