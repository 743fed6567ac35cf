// A few persistent blocks of 96 threads walk the flat output and gather from the input.
#include <algorithm>

#include "cudalab.hpp"
#include "transpose.hpp"

__global__ void gather(const float* __restrict__ in, float* __restrict__ out, unsigned rows,
                       unsigned cols) {
  const unsigned step = gridDim.x * blockDim.x;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < rows * cols; i += step) {
    const unsigned c = i / rows, r = i - c * rows;
    out[i] = __ldg(in + r * cols + c);
  }
}

void transpose_naive(const float* d_in, float* d_out, int rows, int cols) {
  const int total = rows * cols;
  if (total == 0) return;
  int device = 0, processors = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  const int blocks = std::min((total + 95) / 96, 2 * processors);
  gather<<<blocks, 96>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}
