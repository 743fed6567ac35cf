// A host thread for each chunk, each using its own cudaStreamPerThread, as in NVIDIA's CUDA 7 streams blog.

#include "streams.hpp"

#include <cuda_runtime.h>
#include <thread>
#include <vector>

#include "cudalab.hpp"

__global__ void trig(float* data, std::size_t at, std::size_t count, float p, float q) {
  const std::size_t i = blockIdx.x * std::size_t(blockDim.x) + threadIdx.x;
  if (i >= count) return;
  const float c = cosf(float(at + i));
  data[i] += p * (1 - c * c) + q * c * c;
}
void trig_many_streams(float* h_data, float* d_work, std::size_t n, float sin_weight, float cos_weight, int stream_count) {
  std::vector<std::thread> threads;
  for (int k = 0; k < stream_count; ++k) {
    const std::size_t at = n * k / stream_count, count = n * (k + 1) / stream_count - at;
    if (count == 0) continue;
    threads.emplace_back([=] {
      CUDA_CHECK(cudaMemcpyAsync(d_work + at, h_data + at, 4 * count, cudaMemcpyHostToDevice, cudaStreamPerThread));
      trig<<<(count + 255) / 256, 256, 0, cudaStreamPerThread>>>(d_work + at, at, count, sin_weight, cos_weight);
      CUDA_CHECK(cudaMemcpyAsync(h_data + at, d_work + at, 4 * count, cudaMemcpyDeviceToHost, cudaStreamPerThread));
      CUDA_CHECK(cudaStreamSynchronize(cudaStreamPerThread));
    });
  }
  for (auto& t : threads) t.join();
}
