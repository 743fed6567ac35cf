// Faults with memory orders, asynchronous copies and groups. The program's argument picks one. Each
// marked line says which case must be reported there, and as what.

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cuda/atomic>
#include <cuda/pipeline>
#include <map>
#include <string>

namespace cg = cooperative_groups;

constexpr int kThreads = 64;
constexpr auto kBlock = cuda::thread_scope_block;

__shared__ int tile[2][kThreads];
__shared__ cuda::barrier<kBlock> barriers[2];
#ifdef __clang_analyzer__  // The linter refuses NVIDIA's pipeline state in shared memory.
extern __device__ cuda::pipeline_shared_state<kBlock, 2> state;
#else
__shared__ cuda::pipeline_shared_state<kBlock, 2> state;
#endif

__device__ unsigned own() { return blockIdx.x * kThreads + threadIdx.x; }
__device__ unsigned mirror() { return kThreads - 1 - threadIdx.x; }

__device__ void publish(int* x, cuda::memory_order store, cuda::memory_order load) {
  const cuda::atomic_ref<int, cuda::thread_scope_device> flag(x[0]);
  if (own() == 0) {
    x[1] = 42;
    flag.store(1, store);
  } else {
    flag.wait(0, load);
  }
}
__global__ void no_release(const int* /*in*/, int* x) {
  publish(x, cuda::memory_order_relaxed, cuda::memory_order_acquire);
  x[2 + own()] = x[1];  // no_release: race
}
__global__ void no_acquire(const int* /*in*/, int* x) {
  publish(x, cuda::memory_order_release, cuda::memory_order_relaxed);
  x[2 + own()] = x[1];  // no_acquire: race
}
__global__ void narrow_scope(const int* /*in*/, int* x) {
  ++cuda::atomic_ref<int, kBlock>(*x);  // narrow_scope: race
}

__global__ void no_commit(const int* in, int* x) {
  __pipeline_memcpy_async(&tile[0][threadIdx.x], in, sizeof(int));  // no_commit: race
  __pipeline_wait_prior(0);
  x[own()] = tile[0][threadIdx.x];
}
__global__ void no_barrier(const int* in, int* x) {
  __pipeline_memcpy_async(&tile[0][threadIdx.x], in, sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  x[own()] = tile[0][mirror()];  // no_barrier: race
}
__global__ void odd_size(const int* in, int* /*x*/) {
  __pipeline_memcpy_async(tile, in, 12);  // odd_size: misaligned
}
__global__ void false_promise(const int* in, int* /*x*/) {
  auto pipeline = cuda::make_pipeline();
  const cuda::aligned_size_t<16> bytes(16);
  cuda::memcpy_async(tile[0], in + 1, bytes, pipeline);  // false_promise: misaligned
}

__global__ void later_stage(const int* in, int* x) {
  const auto block = cg::this_thread_block();
  cg::memcpy_async(block, tile[0], in, sizeof tile[0]);
  cg::memcpy_async(block, tile[1], in, sizeof tile[1]);  // later_stage: race
  cg::wait_prior<1>(block);
  x[own()] = tile[1][mirror()];
}

__global__ void no_consumer_wait(const int* in, int* x) {
  const auto block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  pipeline.producer_acquire();
  cuda::memcpy_async(block, tile[0], in, sizeof tile[0], pipeline);  // no_consumer_wait: race
  pipeline.producer_commit();
  block.sync();
  x[own()] = tile[0][mirror()];
}

// The pipeline has two stages, but both use one buffer.
__global__ void stage_in_use(const int* in, int* x) {
  const auto block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int round = 0; round < 2; ++round) {
    pipeline.producer_acquire();
    cuda::memcpy_async(block, tile[0], in, sizeof tile[0], pipeline);
    pipeline.producer_commit();
    pipeline.consumer_wait();
    x[own()] += tile[0][mirror()];  // stage_in_use: race
    pipeline.consumer_release();
  }
}

__global__ void early_release(const int* in, int* x) {
  const auto block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int round = 0, next = 0; round < 4; ++round) {
    for (; next < 4 && next < round + 2; ++next) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tile[next % 2], in, sizeof tile[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    pipeline.consumer_release();
    x[own()] += tile[round % 2][mirror()];  // early_release: race
  }
}

__global__ void other_barrier(const int* in, int* x) {
  const auto block = cg::this_thread_block();
  if (threadIdx.x < 2) init(&barriers[threadIdx.x], kThreads);
  block.sync();
  cuda::memcpy_async(block, tile[0], in, sizeof tile[0], barriers[0]);  // other_barrier: race
  barriers[1].arrive_and_wait();
  x[own()] = tile[0][mirror()];
}

__global__ void after_arriving(const int* /*in*/, int* x) {
  if (threadIdx.x == 0) init(&barriers[0], kThreads);
  __syncthreads();
  auto token = barriers[0].arrive();
  tile[0][threadIdx.x] = 1;
  barriers[0].wait(std::move(token));  // NOLINT(performance-move-const-arg)
  x[own()] = tile[0][mirror()];        // after_arriving: race
}

__global__ void never_complete(const int* /*in*/, int* /*x*/) {
  if (threadIdx.x == 0) init(&barriers[0], kThreads + 1);
  __syncthreads();
  barriers[0].arrive_and_wait();  // never_complete: timeout
}

__global__ void beyond_the_tile(const int* /*in*/, int* x) {
  const auto warps = cg::tiled_partition<kThreads>(cg::this_thread_block());
  tile[threadIdx.y][threadIdx.x] = 1;
  warps.sync();
  x[2 * own() + threadIdx.y] = tile[1 - threadIdx.y][mirror()];  // beyond_the_tile: race
}

__global__ void skipped_sync(const int* /*in*/, int* /*x*/) {
  if (threadIdx.x < 32) cg::this_thread_block().sync();  // skipped_sync: barrier
  cg::this_thread_block().sync();
}

#define CASE(kernel) {#kernel, kernel}
const std::map<std::string, void (*)(const int*, int*)> kCases = {
    CASE(no_release),       CASE(no_acquire),     CASE(narrow_scope),    CASE(no_commit),
    CASE(no_barrier),       CASE(odd_size),       CASE(false_promise),   CASE(later_stage),
    CASE(no_consumer_wait), CASE(stage_in_use),   CASE(early_release),   CASE(other_barrier),
    CASE(after_arriving),   CASE(never_complete), CASE(beyond_the_tile), CASE(skipped_sync)};

int main(int /*argc*/, char** argv) {
  int h_x[8 * kThreads] = {};
  int* d_x = nullptr;
  cudaMalloc(&d_x, sizeof h_x);
  cudaMemset(d_x, 0, sizeof h_x);
  const auto kernel = kCases.at(argv[1]);
  kernel<<<2, dim3(kThreads, kernel == beyond_the_tile ? 2 : 1)>>>(d_x + 4 * kThreads, d_x);
  cudaMemcpy(h_x, d_x, sizeof h_x, cudaMemcpyDeviceToHost);
  cudaFree(d_x);
}
