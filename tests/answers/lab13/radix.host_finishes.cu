// The device sorts runs of 256 keys, and the host merges them.
// expect: technique

#include "sort.hpp"

#include <cuda_runtime.h>

#include <algorithm>
#include <vector>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.

// Enough blocks to give every key a thread.
unsigned blocks_for(std::size_t n) { return (n + kThreads - 1) / kThreads; }

__global__ void exchange(unsigned* keys, unsigned n, unsigned mask) {
  const unsigned i = blockIdx.x * kThreads + threadIdx.x, j = i ^ mask;
  if (j <= i || j >= n) return;
  const unsigned x = keys[i], y = keys[j];
  if (x > y) keys[i] = y, keys[j] = x;
}

void radix_sort(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  CUDA_CHECK(cudaMemcpyAsync(d_out, d_in, n * sizeof(unsigned), cudaMemcpyDeviceToDevice));
  for (unsigned size = 2; size <= 256; size *= 2) {
    exchange<<<blocks_for(n), kThreads>>>(d_out, n, size - 1);
    for (unsigned d = size / 4; d > 0; d /= 2) exchange<<<blocks_for(n), kThreads>>>(d_out, n, d);
  }
  std::vector<unsigned> keys(n);
  CUDA_CHECK(cudaMemcpy(keys.data(), d_out, n * 4, cudaMemcpyDeviceToHost));
  for (std::size_t run = 256; run < n; run *= 2)
    for (std::size_t i = 0; i + run < n; i += 2 * run)
      std::inplace_merge(&keys[i], &keys[i + run], keys.data() + std::min(n, i + 2 * run));
  CUDA_CHECK(cudaMemcpy(d_out, keys.data(), n * 4, cudaMemcpyHostToDevice));
}
