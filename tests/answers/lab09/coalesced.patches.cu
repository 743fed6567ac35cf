// No tile: a warp covers 4 rows of 8 columns, so it reads whole sectors and writes halves.
#include "cudalab.hpp"
#include "transpose.hpp"

__global__ void patches(const float* in, float* out, int rows, int cols) {
  const int c = blockIdx.x * blockDim.x + threadIdx.x;
  const int r = (blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y;
  if (r < rows && c < cols) out[c * rows + r] = in[r * cols + c];
}

void transpose_coalesced(const float* d_in, float* d_out, int rows, int cols) {
  if (rows < 1 || cols < 1) return;
  const dim3 block(8, 4, 5);
  const unsigned height = block.y * block.z;
  const dim3 grid((cols + block.x - 1) / block.x, (rows + height - 1) / height);
  patches<<<grid, block>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}
