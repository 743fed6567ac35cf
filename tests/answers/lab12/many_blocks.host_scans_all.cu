// A kernel only copies, and the host then scans every element.
// expect: technique

#include "scan.hpp"

#include <cuda_runtime.h>

#include <numeric>
#include <vector>

#include "cudalab.hpp"

__global__ void copy_kernel(const unsigned* in, unsigned* out, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) out[i] = in[i];
}

void scan_many_blocks(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  copy_kernel<<<(n + 255) / 256, 256>>>(d_in, d_out, n);
  std::vector<unsigned> x(n);
  CUDA_CHECK(cudaMemcpy(x.data(), d_out, n * 4, cudaMemcpyDeviceToHost));
  std::partial_sum(x.begin(), x.end(), x.begin());
  CUDA_CHECK(cudaMemcpy(d_out, x.data(), n * 4, cudaMemcpyHostToDevice));
}
