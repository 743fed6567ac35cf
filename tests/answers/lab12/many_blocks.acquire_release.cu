// One pass: tiles of 7 x 128 look back through cuda::atomic_ref flags, by release and acquire.
#include <cuda/atomic>

#include "cudalab.hpp"
#include "scan.hpp"

constexpr int kThreads = 128, kItems = 7, kTile = kThreads * kItems;
enum State : unsigned { kNothing, kOwnTotal, kPrefix };
struct Record {
  unsigned state, sums[2];
};
using Flag = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;

__device__ void publish(Record& record, State state, unsigned sum) {
  record.sums[state - 1] = sum;
  Flag(record.state).store(state, cuda::memory_order_release);
}

__device__ unsigned look_back(Record* records, int tile, unsigned total) {
  publish(records[tile], kOwnTotal, total);
  unsigned before = 0, seen = kNothing;
  for (int t = tile - 1; t >= 0 && seen != kPrefix; --t) {
    do seen = Flag(records[t].state).load(cuda::memory_order_acquire);
    while (seen == kNothing);
    before += records[t].sums[seen - 1];
  }
  publish(records[tile], kPrefix, before + total);
  return before;
}

__global__ void chained(const unsigned* in, unsigned* out, std::size_t n, Record* records) {
  __shared__ unsigned sums[2][kThreads], tile, before;
  const int t = threadIdx.x;
  // The record after the last tile's holds the counter.
  if (t == 0) tile = Flag(records[gridDim.x].state).fetch_add(1, cuda::memory_order_relaxed);
  __syncthreads();
  const std::size_t first = std::size_t{tile} * kTile + t * kItems;
  unsigned items[kItems], own = 0;
  for (int j = 0; j < kItems; ++j) items[j] = own += first + j < n ? in[first + j] : 0u;
  unsigned running = own;
  for (int d = 1, side = 0; d < kThreads; d *= 2, side ^= 1) {
    sums[side][t] = running;
    __syncthreads();
    if (t >= d) running += sums[side][t - d];
  }
  if (t == kThreads - 1) before = look_back(records, tile, running);
  __syncthreads();
  const unsigned offset = before + running - own;
  for (int j = 0; j < kItems && first + j < n; ++j) out[first + j] = offset + items[j];
}

void scan_many_blocks(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  const unsigned tiles = (n + kTile - 1) / kTile;
  const std::size_t bytes = (tiles + 1) * sizeof(Record);
  Record* d_records = nullptr;
  CUDA_CHECK(cudaMallocAsync(&d_records, bytes, 0));
  CUDA_CHECK(cudaMemsetAsync(d_records, 0, bytes));
  chained<<<tiles, kThreads>>>(d_in, d_out, n, d_records);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaFreeAsync(d_records, 0));
}
