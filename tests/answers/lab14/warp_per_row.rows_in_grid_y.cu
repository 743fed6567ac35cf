// A block of one warp for each row, with the row in blockIdx.y, which ends at 65535.
// expect: cuda_error

#include "sparse.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// How many groups of `size` it takes to hold `n` things.
int groups_for(int n, int size) { return (n + size - 1) / size; }

__global__ void vector_kernel(const int* row_start, const int* column, const float* value,
                              const float* x, float* y) {
  const int row = blockIdx.y;
  float sum = 0;
  for (int e = row_start[row] + threadIdx.x; e < row_start[row + 1]; e += 32) sum += value[e] * x[column[e]];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(kAllLanes, sum, d);
  if (threadIdx.x == 0) y[row] = sum;
}

void spmv_warp_per_row(const int* d_row_start, const int* d_column, const float* d_value,
                       const float* d_x, float* d_y, int rows, int nonzeros) {
  if (rows == 0) return;
  vector_kernel<<<dim3(1, rows), 32>>>(d_row_start, d_column, d_value, d_x, d_y);
  CUDA_CHECK_LAUNCH();
}
