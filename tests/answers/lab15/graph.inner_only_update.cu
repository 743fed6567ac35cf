// The faces are copied once. Each launch recaptures one step of inner cells, for cudaGraphExecUpdate.

#include "stencil.hpp"

#include <cuda_runtime.h>

#include <utility>

#include "cudalab.hpp"

// A block covers a patch of one plane. Its warps lie along x, where cells are next to each other.
constexpr int kBlockX = 32;
constexpr int kBlockY = 8;

// How many groups of `size` it takes to hold `n` things.
int groups_for(int n, int size) { return (n + size - 1) / size; }

// Whether a coordinate is the first or the last of the n along its axis.
__device__ bool is_end(int coordinate, int n) { return coordinate == 0 || coordinate == n - 1; }

struct Shape { int nx, ny, nz; float rate; };

__global__ void inner_kernel(const float* in, float* out, const __grid_constant__ Shape s) {
  const int x = blockIdx.x * kBlockX + threadIdx.x + 1, y = blockIdx.y * kBlockY + threadIdx.y + 1;
  if (x >= s.nx - 1 || y >= s.ny - 1) return;
  const int plane = s.nx * s.ny, i = (blockIdx.z + 1) * plane + y * s.nx + x;
  float change = 0;
  for (int d : {1, s.nx, plane}) change += (in[i - d] - in[i]) + (in[i + d] - in[i]);
  out[i] = fmaf(s.rate, change, in[i]);
}

void heat_steps(float* d_grid, float* d_scratch, int nx, int ny, int nz, float rate, int steps) {
  if (nx < 3 || ny < 3 || nz < 3 || steps == 0) return;  // Nothing can change.
  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreate(&stream));
  CUDA_CHECK(cudaMemcpyAsync(d_scratch, d_grid, sizeof(float) * nx * ny * nz, cudaMemcpyDefault, stream));
  if (steps % 2) std::swap(d_grid, d_scratch);
  const dim3 blocks(groups_for(nx - 2, kBlockX), groups_for(ny - 2, kBlockY), nz - 2);
  cudaGraphExec_t exec = nullptr;
  for (int s = 0; s < steps; ++s) {
    cudaGraph_t graph;
    CUDA_CHECK(cudaGraphCreate(&graph, 0));
    CUDA_CHECK(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal));
    inner_kernel<<<blocks, dim3(kBlockX, kBlockY), 0, stream>>>(d_grid, d_scratch, Shape{nx, ny, nz, rate});
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExecUpdateResultInfo info;
    CUDA_CHECK(exec ? cudaGraphExecUpdate(exec, graph, &info) : cudaGraphInstantiate(&exec, graph, 0));
    CUDA_CHECK(cudaGraphLaunch(exec, stream));
    CUDA_CHECK(cudaGraphDestroy(graph));
    std::swap(d_grid, d_scratch);
  }
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaGraphExecDestroy(exec));
  CUDA_CHECK(cudaStreamDestroy(stream));
}
