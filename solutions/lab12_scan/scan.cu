// Lab 12: scan, out[i] = in[0] + ... + in[i].
// scan.hpp states each task's rules. Check this file with `ctest -R lab12`.

#include "scan.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

// ---- one_block ----

// An int holds any index in this lab: an array has at most 2^30 elements.
__global__ void scan_one_block_kernel(const unsigned* in, unsigned* out, int n) {
  __shared__ unsigned sums[kMaxOneBlock];
  const int i = threadIdx.x;
  sums[i] = in[i];
  for (int distance = 1; distance < n; distance *= 2) {
    __syncthreads();  // The step before has written every slot.
    const unsigned left = i >= distance ? sums[i - distance] : 0;
    __syncthreads();  // Every slot has been read, and may change.
    sums[i] += left;
  }
  out[i] = sums[i];
}

void scan_one_block(const unsigned* d_in, unsigned* d_out, int n) {
  if (n == 0) return;
  scan_one_block_kernel<<<1, n>>>(d_in, d_out, n);
  CUDA_CHECK_LAUNCH();
}

// ---- many_blocks ----

constexpr int kThreads = 256;  // In a block.

// Enough blocks to give every element a thread.
unsigned blocks_for(std::size_t n) { return (n + kThreads - 1) / kThreads; }

constexpr int kWarpSize = 32;
constexpr int kWarps = kThreads / kWarpSize;
constexpr unsigned kAllLanes = 0xffffffff;

// Scratch memory that comes and goes in the order of the default stream, with no wait on the host.
template <class T>
T* allocate(std::size_t count) {
  T* d_array = nullptr;
  CUDA_CHECK(cudaMallocAsync(&d_array, count * sizeof(T), nullptr));
  return d_array;
}

// Kogge-Stone among the lanes of a warp. A shuffle reads before anything is written, so there is no
// need for a barrier.
__device__ unsigned warp_scan(unsigned sum) {
#pragma unroll
  for (unsigned distance = 1; distance < kWarpSize; distance *= 2) {
    const unsigned left = __shfl_up_sync(kAllLanes, sum, distance);
    if (threadIdx.x % kWarpSize >= distance) sum += left;
  }
  return sum;
}

// Each warp scans its own values, and adds the totals of the warps before it. Every thread of the
// block must call this, and only once in a kernel.
__device__ unsigned block_scan(unsigned value) {
  __shared__ unsigned warp_totals[kWarps];
  const int warp = threadIdx.x / kWarpSize;
  unsigned sum = warp_scan(value);
  if (threadIdx.x % kWarpSize == kWarpSize - 1) warp_totals[warp] = sum;
  __syncthreads();
  for (int earlier = 0; earlier < warp; ++earlier) sum += warp_totals[earlier];
  return sum;
}

// A thread stores only the element that it has loaded, so `out` may be `in`.
__global__ void scan_tiles_kernel(const unsigned* in, unsigned* out, int n, unsigned* totals) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const unsigned sum = block_scan(i < n ? in[i] : 0);
  if (i < n) out[i] = sum;
  if (threadIdx.x == kThreads - 1) totals[blockIdx.x] = sum;
}

// The first tile has nothing to add, so block 0 takes the second.
__global__ void add_earlier_tiles_kernel(unsigned* out, int n, const unsigned* scanned_totals) {
  const int i = (blockIdx.x + 1) * kThreads + threadIdx.x;
  if (i < n) out[i] += scanned_totals[blockIdx.x];
}

void scan_many_blocks(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  const unsigned tiles = blocks_for(n);
  unsigned* d_totals = allocate<unsigned>(tiles);
  scan_tiles_kernel<<<tiles, kThreads>>>(d_in, d_out, n, d_totals);
  CUDA_CHECK_LAUNCH();
  if (tiles > 1) {
    scan_many_blocks(d_totals, d_totals, tiles);
    add_earlier_tiles_kernel<<<tiles - 1, kThreads>>>(d_out, n, d_totals);
    CUDA_CHECK_LAUNCH();
  }
  CUDA_CHECK(cudaFreeAsync(d_totals, nullptr));
}

// ---- compact ----

__global__ void mark_positive_kernel(const int* in, unsigned* marks, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) marks[i] = in[i] > 0 ? 1 : 0;
}

// kept[i] counts the kept values up to and including in[i].
__global__ void move_positive_kernel(const int* in, const unsigned* kept, int* out, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n && in[i] > 0) out[kept[i] - 1] = in[i];
}

std::size_t keep_positive(const int* d_in, int* d_out, std::size_t n) {
  if (n == 0) return 0;
  unsigned* d_kept = allocate<unsigned>(n);
  mark_positive_kernel<<<blocks_for(n), kThreads>>>(d_in, d_kept, n);
  CUDA_CHECK_LAUNCH();
  scan_many_blocks(d_kept, d_kept, n);
  move_positive_kernel<<<blocks_for(n), kThreads>>>(d_in, d_kept, d_out, n);
  CUDA_CHECK_LAUNCH();

  unsigned count = 0;
  CUDA_CHECK(cudaMemcpy(&count, d_kept + n - 1, sizeof count, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFreeAsync(d_kept, nullptr));
  return count;
}

// ---- tuned (optional) ----

// A warp holds kRows rows of the array in registers, and a lane four neighbours of each row.
constexpr int kRows = 12;
constexpr int kBlocksOnMultiprocessor = 3;  // The compiler leaves registers for so many.
constexpr int kTilesAhead = 32;  // A block asks the L2 cache for the tile so far after its own.
constexpr int kLineSize = 32;    // Elements in a line of that cache.
constexpr int kRowSize = 4 * kWarpSize;
constexpr int kTileSize = kWarps * kRows * kRowSize;

// What a tile has published: 0 for nothing, or else a sum in the low half and one of these flags.
// One word arrives whole, so the flag cannot overtake the sum, and no fence is needed.
// Hundreds of warps read the same few of these, and a line of the cache serves them one at a time.
// So each has a line to itself.
using Word = unsigned long long;
struct alignas(kLineSize * sizeof(unsigned)) Status {
  volatile Word word;
};
constexpr Word kOwnTotal = 1ULL << 32;   // The sum of the tile alone.
constexpr Word kFromStart = 1ULL << 33;  // The sum of the array up to the tile's end.

// Gives every lane the sum over the warp.
__device__ unsigned warp_sum(unsigned sum) {
#pragma unroll
  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) {
    sum += __shfl_xor_sync(kAllLanes, sum, distance);
  }
  return sum;
}

// The sum of all the tiles before `tile`. A whole warp calls this, and looks at 32 at a time.
__device__ unsigned look_back(const Status* statuses, int tile) {
  const int lane = threadIdx.x % kWarpSize;
  unsigned sum = 0;
  for (int other = tile - 1 - lane;; other -= kWarpSize) {
    Word status = other >= 0 ? 0 : kFromStart;  // Before tile 0, the sum is 0.
    while (status == 0) status = statuses[other].word;
    // The nearest sum from the start covers all the tiles beyond it.
    const unsigned complete = __ballot_sync(kAllLanes, status >= kFromStart);
    if (complete == 0 || lane < __ffs(complete)) sum += static_cast<unsigned>(status);
    if (complete != 0) return warp_sum(sum);
  }
}

// Elements i to i + 3, with zeros past the end.
__device__ uint4 load_four(const unsigned* in, int n, int i) {
  return {i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0,
          i + 3 < n ? in[i + 3] : 0};
}

__device__ void store_four(unsigned* out, int n, int i, uint4 four) {
  if (i < n) out[i] = four.x;
  if (i + 1 < n) out[i + 1] = four.y;
  if (i + 2 < n) out[i + 2] = four.z;
  if (i + 3 < n) out[i + 3] = four.w;
}

// Only the last tile can be partial, and only it pays for guards.
template <bool kIsWhole>
__device__ void scan_tile(const unsigned* in, unsigned* out, int n, Status* statuses, int tile) {
  __shared__ unsigned warp_totals[kWarps];
  __shared__ unsigned earlier_tiles;
  const int warp = threadIdx.x / kWarpSize;
  const int lane = threadIdx.x % kWarpSize;
  const int first = tile * kTileSize + warp * kRows * kRowSize + 4 * lane;

  uint4 rows[kRows];
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    const int i = first + row * kRowSize;
    rows[row] = kIsWhole ? *reinterpret_cast<const uint4*>(in + i) : load_four(in, n, i);
  }

  // That keeps the memory busy while this block waits in its look-back.
  const int ahead = (tile + kTilesAhead) * kTileSize;
  for (int i = ahead + threadIdx.x * kLineSize; i < min(n, ahead + kTileSize);
       i += kThreads * kLineSize) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(in + i));
  }

  // Later tiles wait for this one's total, so that comes first, and the scan afterwards.
  unsigned total = 0;
#pragma unroll
  for (uint4& four : rows) {
    four.y += four.x, four.z += four.y, four.w += four.z;
    total += four.w;
  }
  total = warp_sum(total);
  if (lane == 0) warp_totals[warp] = total;
  __syncthreads();

  if (warp == 0) {
    total = warp_sum(lane < kWarps ? warp_totals[lane] : 0);
    if (lane == 0) statuses[tile].word = kOwnTotal | total;
    const unsigned before = look_back(statuses, tile);
    if (lane == 0) {
      statuses[tile].word = kFromStart | (before + total);
      earlier_tiles = before;
    }
  }
  __syncthreads();

  unsigned before_row = earlier_tiles + warp_sum(lane < warp ? warp_totals[lane] : 0);
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    const int i = first + row * kRowSize;
    const uint4 four = rows[row];
    const unsigned end = before_row + warp_scan(four.w);
    const unsigned before = end - four.w;
    const uint4 sums{before + four.x, before + four.y, before + four.z, end};
    if (kIsWhole) {
      *reinterpret_cast<uint4*>(out + i) = sums;
    } else {
      store_four(out, n, i, sums);
    }
    before_row = __shfl_sync(kAllLanes, end, kWarpSize - 1);
  }
}

// Tiles go out in the order in which blocks start, so a block waits only for ones that are running.
__global__ void __launch_bounds__(kThreads, kBlocksOnMultiprocessor)
    scan_tuned_kernel(const unsigned* in, unsigned* out, int n, Status* statuses, int* next_tile) {
  __shared__ int tile;
  if (threadIdx.x == 0) tile = atomicAdd(next_tile, 1);
  __syncthreads();
  if (tile < n / kTileSize) {
    scan_tile<true>(in, out, n, statuses, tile);
  } else {
    scan_tile<false>(in, out, n, statuses, tile);
  }
}

void scan_tuned(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  const unsigned tiles = (n + kTileSize - 1) / kTileSize;
  Status* d_statuses = allocate<Status>(tiles + 1);  // The spare one counts the tiles.
  CUDA_CHECK(cudaMemsetAsync(d_statuses, 0, (tiles + 1) * sizeof(Status)));
  scan_tuned_kernel<<<tiles, kThreads>>>(d_in, d_out, n, d_statuses,
                                         reinterpret_cast<int*>(d_statuses + tiles));
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaFreeAsync(d_statuses, nullptr));
}
