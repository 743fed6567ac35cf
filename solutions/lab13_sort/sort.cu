// Lab 13: merge two sorted arrays, split keys by a bit, and sort them.
// sort.hpp states each task's rules. Check this file with `ctest -R lab13`.

#include "sort.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.

// Enough blocks to give every key a thread.
unsigned blocks_for(std::size_t n) { return (n + kThreads - 1) / kThreads; }

// ---- merge ----

// How many of the ascending `keys` go before `key`.
__device__ int count_before(const unsigned* keys, int count, unsigned key, bool ties_go_before) {
  int low = 0;
  int high = count;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    const unsigned other = keys[middle];
    if (other < key || (other == key && ties_go_before)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// An int holds any index in this lab: an array has at most 2^30 keys.
__global__ void merge_kernel(const unsigned* a, int a_count, const unsigned* b, int b_count,
                             unsigned* out) {
  // Of equal keys, those of `a` go first. Both sides must agree on that.
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const int j = i - a_count;
  if (i < a_count) {
    const unsigned key = a[i];
    out[i + count_before(b, b_count, key, false)] = key;
  } else if (j < b_count) {
    const unsigned key = b[j];
    out[j + count_before(a, a_count, key, true)] = key;
  }
}

void merge_sorted(const unsigned* d_a, std::size_t a_count, const unsigned* d_b,
                  std::size_t b_count, unsigned* d_out) {
  if (a_count + b_count == 0) return;
  merge_kernel<<<blocks_for(a_count + b_count), kThreads>>>(d_a, a_count, d_b, b_count, d_out);
  CUDA_CHECK_LAUNCH();
}

// ---- split ----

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

// The inclusive scan of lab 12, for at least one element.
void scan(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  const unsigned tiles = blocks_for(n);
  unsigned* d_totals = allocate<unsigned>(tiles);
  scan_tiles_kernel<<<tiles, kThreads>>>(d_in, d_out, n, d_totals);
  CUDA_CHECK_LAUNCH();
  if (tiles > 1) {
    scan(d_totals, d_totals, tiles);
    add_earlier_tiles_kernel<<<tiles - 1, kThreads>>>(d_out, n, d_totals);
    CUDA_CHECK_LAUNCH();
  }
  CUDA_CHECK(cudaFreeAsync(d_totals, nullptr));
}

__global__ void mark_bit_kernel(const unsigned* in, unsigned* marks, int n, int bit) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) marks[i] = in[i] >> bit & 1;
}

// ones[i] counts the keys with the bit set, up to and including in[i].
__global__ void split_kernel(const unsigned* in, const unsigned* ones, unsigned* out, int n,
                             int bit) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  const unsigned key = in[i];
  const unsigned all_zeros = n - ones[n - 1];
  out[(key >> bit & 1) == 0 ? i - ones[i] : all_zeros + ones[i] - 1] = key;
}

void split_by_bit(const unsigned* d_in, unsigned* d_out, std::size_t n, int bit) {
  if (n == 0) return;
  unsigned* d_ones = allocate<unsigned>(n);
  mark_bit_kernel<<<blocks_for(n), kThreads>>>(d_in, d_ones, n, bit);
  CUDA_CHECK_LAUNCH();
  scan(d_ones, d_ones, n);
  split_kernel<<<blocks_for(n), kThreads>>>(d_in, d_ones, d_out, n, bit);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaFreeAsync(d_ones, nullptr));
}

// ---- radix ----

constexpr int kKeyBits = 32;
constexpr int kDigitBits = 4;
constexpr int kDigits = 1 << kDigitBits;

// The table holds all the tiles' counts of digit 0, then those of digit 1: the output's order.
__device__ int cell_of(int digit) { return digit * gridDim.x + blockIdx.x; }

// A mask of the lanes before the caller's.
__device__ unsigned earlier_lanes() { return (1U << threadIdx.x % kWarpSize) - 1; }

// Atomics may count, since a count is the same in any order.
__global__ void count_digits_kernel(const unsigned* in, int n, int shift, unsigned* table) {
  __shared__ unsigned counts[kDigits];
  if (threadIdx.x < kDigits) counts[threadIdx.x] = 0;
  __syncthreads();
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) atomicAdd(&counts[(in[i] >> shift) % kDigits], 1);
  __syncthreads();
  if (threadIdx.x < kDigits) table[cell_of(threadIdx.x)] = counts[threadIdx.x];
}

// They may not hand out places. A key goes after its digit's keys in earlier tiles, in earlier
// warps and in earlier lanes.
__global__ void place_digits_kernel(const unsigned* in, unsigned* out, int n, int shift,
                                    const unsigned* scanned_table) {
  __shared__ unsigned counts[kWarps][kDigits];
  const int warp = threadIdx.x / kWarpSize;
  const int lane = threadIdx.x % kWarpSize;
  if (lane < kDigits) counts[warp][lane] = 0;
  __syncwarp();

  // A thread past the end comes after every real key, so its digit disturbs nobody's place.
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const unsigned key = i < n ? in[i] : 0;
  const int digit = (key >> shift) % kDigits;
  const unsigned peers = __match_any_sync(kAllLanes, digit);
  unsigned place = __popc(peers & earlier_lanes());
  if (place == 0) counts[warp][digit] = __popc(peers);
  __syncthreads();

  for (int earlier = 0; earlier < warp; ++earlier) place += counts[earlier][digit];
  if (cell_of(digit) > 0) place += scanned_table[cell_of(digit) - 1];
  if (i < n) out[place] = key;
}

void radix_sort(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  const unsigned tiles = blocks_for(n);
  unsigned* d_table = allocate<unsigned>(kDigits * tiles);
  unsigned* d_spare = allocate<unsigned>(n);

  const unsigned* d_from = d_in;
  unsigned* d_to = d_spare;  // The passes are even in number, so the last one fills d_out.
  for (int shift = 0; shift < kKeyBits; shift += kDigitBits) {
    count_digits_kernel<<<tiles, kThreads>>>(d_from, n, shift, d_table);
    CUDA_CHECK_LAUNCH();
    scan(d_table, d_table, kDigits * tiles);
    place_digits_kernel<<<tiles, kThreads>>>(d_from, d_to, n, shift, d_table);
    CUDA_CHECK_LAUNCH();
    d_from = d_to;
    d_to = d_to == d_spare ? d_out : d_spare;
  }
  CUDA_CHECK(cudaFreeAsync(d_spare, nullptr));
  CUDA_CHECK(cudaFreeAsync(d_table, nullptr));
}

// ---- tuned (optional) ----

// A digit is now a byte, and each of a block's threads does the books for one of its values.
constexpr int kByteBits = 8;
constexpr int kByteValues = 1 << kByteBits;
constexpr int kPasses = kKeyBits / kByteBits;
static_assert(kByteValues == kThreads);

constexpr int kRows = 32;                   // Keys in each thread's registers.
constexpr int kBlocksOnMultiprocessor = 4;  // The compiler leaves registers for so many.
constexpr int kLookBackSpan = 8;            // Statuses that a look-back loads at once.
constexpr unsigned kMostCountingBlocks = 1024;
constexpr int kTileSize = kThreads * kRows;

// What a tile has published of a digit: 0 for nothing, or else a count and one of these flags. One
// word arrives whole, so no fence is needed. Only the last tile's count, which nobody reads, can
// reach kMostKeys.
constexpr unsigned kMostKeys = 1U << 30;
constexpr unsigned kOwnCount = 1U << 30;   // The count in the tile alone.
constexpr unsigned kFromStart = 1U << 31;  // The count in the array up to the tile's end.
static_assert(kOwnCount >= kMostKeys, "a count must not run into the flags");

// One instruction picks byte number `pass`, and fills the other three from the 0.
__device__ unsigned byte_of(unsigned key, int pass) { return __byte_perm(key, 0, 0x4440 + pass); }

// No pass changes how often a digit occurs, so one reading of the keys counts for them all.
__global__ void count_bytes_kernel(const unsigned* in, int n, unsigned* totals) {
  __shared__ unsigned counts[kPasses][kByteValues];
  for (int pass = 0; pass < kPasses; ++pass) counts[pass][threadIdx.x] = 0;
  __syncthreads();
  const auto count = [&](unsigned key) {
    for (int pass = 0; pass < kPasses; ++pass) atomicAdd(&counts[pass][byte_of(key, pass)], 1);
  };
  const int first = blockIdx.x * kThreads + threadIdx.x;
  for (int i = first; i < n / 4; i += gridDim.x * kThreads) {
    const uint4 four = reinterpret_cast<const uint4*>(in)[i];
    count(four.x), count(four.y), count(four.z), count(four.w);
  }
  if (first < n % 4) count(in[n - 1 - first]);
  __syncthreads();
  for (int pass = 0; pass < kPasses; ++pass) {
    atomicAdd(&totals[pass * kByteValues + threadIdx.x], counts[pass][threadIdx.x]);
  }
}

// A block for each pass turns the digits' totals into the places at which their keys start.
__global__ void find_starts_kernel(unsigned* totals) {
  unsigned& total = totals[blockIdx.x * kByteValues + threadIdx.x];
  total = block_scan(total) - total;
}

// What __match_any_sync() gives, by a vote on each bit, which takes the same time however many
// different digits the lanes have. The PTX is `same = is_set ? ballot(is_set) : ~ballot(is_set)`.
// Written in C++, that takes nvcc twice the instructions.
__device__ unsigned lanes_with(unsigned digit) {
  unsigned peers = kAllLanes;
#pragma unroll
  for (int bit = 0; bit < kByteBits; ++bit) {
    unsigned same = 0;
    asm volatile(
        "{ .reg .pred is_set;"
        "  setp.ne.u32 is_set, %1, 0;"
        "  vote.sync.ballot.b32 %0, is_set, 0xffffffff;"
        "  @!is_set not.b32 %0, %0; }"
        : "=r"(same)
        : "r"(digit & 1U << bit));
    peers &= same;
  }
  return peers;
}

// How many keys with this thread's digit the tiles before `tile` have. Each load is a long wait, so
// several are under way at once.
__device__ unsigned look_back(const volatile unsigned* statuses, int tile) {
  unsigned count = 0;
  while (true) {
    unsigned seen[kLookBackSpan];
#pragma unroll
    for (int k = 0; k < kLookBackSpan; ++k) {
      const int other = tile - 1 - k;
      seen[k] = other >= 0 ? statuses[other * kByteValues + threadIdx.x] : kFromStart;
    }
#pragma unroll
    for (const unsigned status : seen) {
      if (status == 0) break;  // Look again, from this tile on.
      count += status % kOwnCount;
      if (status >= kFromStart) return count;
      --tile;
    }
  }
}

// One pass, which reads each key once and writes it once.
__global__ void __launch_bounds__(kThreads, kBlocksOnMultiprocessor)
    sort_pass_kernel(const unsigned* in, unsigned* out, int n, int pass, const unsigned* starts,
                     volatile unsigned* statuses, unsigned* next_tile) {
  __shared__ int tile;
  __shared__ unsigned slots[kWarps][kByteValues];  // First a count, then the next free slot.
  __shared__ unsigned sorted[kTileSize];
  __shared__ int slot_to_place[kByteValues];
  const int warp = threadIdx.x / kWarpSize;

  // Tiles go out in the order in which blocks start, so a block waits only for running ones.
  if (threadIdx.x == 0) tile = atomicAdd(next_tile, 1);
  for (int w = 0; w < kWarps; ++w) slots[w][threadIdx.x] = 0;
  __syncthreads();

  // 1. Each warp loads a run of the tile, and counts its digits. The padding sorts to the end.
  const int first = tile * kTileSize + warp * kRows * kWarpSize + threadIdx.x % kWarpSize;
  unsigned keys[kRows];
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    const int i = first + row * kWarpSize;
    keys[row] = i < n ? in[i] : ~0U;
  }
#pragma unroll
  for (const unsigned key : keys) {
    // With byte_of() here, the compiler would keep 32 addresses in registers for step 3.
    atomicAdd(&slots[warp][(key >> pass * kByteBits) % kByteValues], 1);
  }
  __syncthreads();

  // 2. Later tiles wait for the counts, so those go out first. Then they become slots in `sorted`.
  unsigned count = 0;
  for (int w = 0; w < kWarps; ++w) count += slots[w][threadIdx.x];
  statuses[tile * kByteValues + threadIdx.x] = kOwnCount | count;
  const unsigned first_slot = block_scan(count) - count;
  unsigned slot = first_slot;
  for (int w = 0; w < kWarps; ++w) {
    const unsigned in_warp = slots[w][threadIdx.x];
    slots[w][threadIdx.x] = slot;
    slot += in_warp;
  }
  __syncthreads();

  // 3. Sort the tile by its digit. Rows take their slots in order, and so do lanes: it is stable.
  if (__any_sync(kAllLanes, first < n)) {  // A warp with only padding has nothing to sort.
#pragma unroll
    for (const unsigned key : keys) {
      unsigned& next_slot = slots[warp][byte_of(key, pass)];
      const unsigned peers = lanes_with(byte_of(key, pass));
      const unsigned own_slot = next_slot + __popc(peers & earlier_lanes());
      sorted[own_slot] = key;
      __syncwarp();
      const bool is_last_peer = peers >> threadIdx.x % kWarpSize == 1;
      if (is_last_peer) next_slot = own_slot + 1;
      __syncwarp();
    }
  }

  // 4. By now, the tiles before this one have had time to publish.
  const unsigned before = look_back(statuses, tile);
  statuses[tile * kByteValues + threadIdx.x] = kFromStart | (before + count);
  slot_to_place[threadIdx.x] = starts[threadIdx.x] + before - first_slot;
  __syncthreads();

  // 5. Neighbours in `sorted` mostly share their digit, and so are neighbours in `out` too.
  const auto store = [&](int from) {
    const unsigned key = sorted[from];
    out[slot_to_place[byte_of(key, pass)] + from] = key;
  };
  const int keys_left = n - tile * kTileSize;
  if (keys_left >= kTileSize) {  // With no guard between them, the loads overlap.
#pragma unroll
    for (int row = 0; row < kRows; ++row) store(row * kThreads + threadIdx.x);
  } else {
    for (int from = threadIdx.x; from < keys_left; from += kThreads) store(from);
  }
}

void sort_tuned(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  const unsigned tiles = (n + kTileSize - 1) / kTileSize;
  // For each pass: the digits' starts, a status for each digit of each tile, and a tile counter.
  const std::size_t statuses = std::size_t{tiles} * kByteValues;
  const std::size_t words = kPasses * (kByteValues + statuses + 1);
  unsigned* d_starts = allocate<unsigned>(words);
  unsigned* d_statuses = d_starts + kPasses * kByteValues;
  unsigned* d_next_tile = d_statuses + kPasses * statuses;
  unsigned* d_spare = allocate<unsigned>(n);
  CUDA_CHECK(cudaMemsetAsync(d_starts, 0, words * sizeof(unsigned)));

  const unsigned blocks = tiles < kMostCountingBlocks ? tiles : kMostCountingBlocks;
  count_bytes_kernel<<<blocks, kThreads>>>(d_in, n, d_starts);
  find_starts_kernel<<<kPasses, kThreads>>>(d_starts);
  const unsigned* d_from = d_in;
  for (int pass = 0; pass < kPasses; ++pass) {
    unsigned* d_to = pass % 2 == 0 ? d_spare : d_out;
    sort_pass_kernel<<<tiles, kThreads>>>(d_from, d_to, n, pass, d_starts + pass * kByteValues,
                                          d_statuses + pass * statuses, d_next_tile + pass);
    d_from = d_to;
  }
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaFreeAsync(d_spare, nullptr));
  CUDA_CHECK(cudaFreeAsync(d_starts, nullptr));
}
