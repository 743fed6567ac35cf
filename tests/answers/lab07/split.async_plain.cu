// The plainest std::async: a task for each GPU, then get() on each.

#include "multi_gpu.hpp"

#include <cuda_runtime.h>
#include <future>
#include <vector>

#include "cudalab.hpp"

__global__ void multiply(float* a, const float* b, std::size_t n) {
  const std::size_t i = blockIdx.x * std::size_t(blockDim.x) + threadIdx.x;
  if (i < n) a[i] *= b[i];
}
void work(const float* h_a, const float* h_b, float* h_c, std::size_t n, int g, int gpu_count) {
  const std::size_t at = n * g / gpu_count, count = n * (g + 1) / gpu_count - at;
  if (count == 0) return;
  float* d;
  CUDA_CHECK(cudaSetDevice(g));
  CUDA_CHECK(cudaMalloc(&d, 8 * count));
  CUDA_CHECK(cudaMemcpy(d, h_a + at, 4 * count, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(d + count, h_b + at, 4 * count, cudaMemcpyHostToDevice));
  multiply<<<(count + 255) / 256, 256>>>(d, d + count, count);
  CUDA_CHECK(cudaMemcpy(h_c + at, d, 4 * count, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(d));
}
void multiply_across_gpus(const float* h_a, const float* h_b, float* h_c, std::size_t n, int gpu_count) {
  std::vector<std::future<void>> tasks;
  for (int g = 0; g < gpu_count; ++g) tasks.push_back(std::async(std::launch::async, work, h_a, h_b, h_c, n, g, gpu_count));
  for (auto& t : tasks) t.get();
}
