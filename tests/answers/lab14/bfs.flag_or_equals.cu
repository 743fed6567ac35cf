// The handout's search, in which a finder raises the flag with `|= 1`: every store is of a 1.

#include "sparse.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// How many groups of `size` it takes to hold `n` things.
int groups_for(int n, int size) { return (n + size - 1) / size; }

__device__ int found;

__global__ void expand(const int* row_start, const int* column, int* level, int n, int k) {
  const int v = blockIdx.x * kThreads + threadIdx.x;
  bool any = false;
  if (v < n && level[v] == k) {
    for (int e = row_start[v]; e < row_start[v + 1]; ++e) {
      const int w = column[e];
      if (unsigned(level[w]) > unsigned(k)) level[w] = level[v] + 1, any = true;
    }
  }
  if (any) found |= 1;
}

void breadth_first(const int* d_row_start, const int* d_column, int vertices, int source,
                   int* d_level) {
  CUDA_CHECK(cudaMemset(d_level, 0xff, vertices * sizeof(int)));
  CUDA_CHECK(cudaMemset(d_level + source, 0, sizeof(int)));
  for (int k = 0, more = 1; more; ++k) {
    more = 0;
    CUDA_CHECK(cudaMemcpyToSymbol(found, &more, sizeof more));
    expand<<<groups_for(vertices, kThreads), kThreads>>>(d_row_start, d_column, d_level, vertices, k);
    CUDA_CHECK(cudaMemcpyFromSymbol(&more, found, sizeof more));
  }
}
