// simpleCallback's way: a host function ends each stream, and the host waits until all have counted down.

#include "streams.hpp"

#include <cuda_runtime.h>
#include <atomic>
#include <thread>

#include "cudalab.hpp"

__global__ void trig(float* data, std::size_t at, std::size_t count, float p, float q) {
  const std::size_t i = blockIdx.x * std::size_t(blockDim.x) + threadIdx.x;
  if (i >= count) return;
  const float c = cosf(float(at + i));
  data[i] += p * (1 - c * c) + q * c * c;
}
void trig_many_streams(float* h_data, float* d_work, std::size_t n, float sin_weight, float cos_weight, int stream_count) {
  std::atomic<int> busy{0};
  for (int k = 0; k < stream_count; ++k) {
    const std::size_t at = n * k / stream_count, count = n * (k + 1) / stream_count - at;
    if (count == 0) continue;
    cudaStream_t s;
    CUDA_CHECK(cudaStreamCreate(&s));
    CUDA_CHECK(cudaMemcpyAsync(d_work + at, h_data + at, 4 * count, cudaMemcpyHostToDevice, s));
    trig<<<(count + 255) / 256, 256, 0, s>>>(d_work + at, at, count, sin_weight, cos_weight);
    CUDA_CHECK(cudaMemcpyAsync(h_data + at, d_work + at, 4 * count, cudaMemcpyDeviceToHost, s));
    ++busy;
    CUDA_CHECK(cudaLaunchHostFunc(s, [](void* p) { --*static_cast<std::atomic<int>*>(p); }, &busy));
    CUDA_CHECK(cudaStreamDestroy(s));
  }
  while (busy > 0) std::this_thread::yield();
}
