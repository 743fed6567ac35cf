/// @file
/// Lab 11, histogram: `bins[v]` is how many of the `n` bytes equal `v`.
///
/// `d_bytes` holds `n` bytes, of any value from 0 to 255. `d_bins` holds #kBins counts, which have
/// to be exact. With no bytes, every count is 0.
///
/// These rules hold for every task:
/// - Any `n` from 0 to 2^30 is legal.
/// - `d_bins` holds garbage on entry, and is written in full. `d_bytes` stays unchanged.
/// - No access lies outside an array, and there are no races.
/// - Your own kernels do the counting, not the host or a library such as CUB or Thrust.
///   The host may add up the blocks' counts.
/// - No thread makes more than an eighth of all the accesses to global memory, except in `tuned`.
/// - A function may take scratch memory. It frees what it allocates, lets no CUDA call fail, and
///   leaves no error pending.
/// - A byte is read by one thread, or by a few. With one for each bin, the largest cases are too
///   slow to be simulated, and fail.
/// - Technique is judged on 2^18 or more random bytes, in which all values are equally likely.
/// - `d_` pointers are device memory, aligned as `cudaMalloc` aligns. A function enqueues its work
///   on the default stream and need not wait for it.
#pragma once

#include <cstddef>

/// One bin for each value of a byte.
constexpr int kBins = 256;

/// Task `atomic`: counts the bytes. Atomics on global memory are enough.
void histogram_atomic(const unsigned char* d_bytes, std::size_t n, unsigned* d_bins);

/// Task `private`: each block counts in shared memory, and the blocks' counts are then merged.
///
/// There is at least one atomic on shared memory for each 4 bytes. Counters there that are each
/// thread's own, and so need no atomics, pass too: then at least `n / 4` bytes are stored there,
/// and there are fewer than `n` atomics on global memory.
void histogram_private(const unsigned char* d_bytes, std::size_t n, unsigned* d_bins);

/// Task `coarsened`: counts by the rules of histogram_private(), and merges less often.
///
/// At 2^22 bytes, there is at most one atomic on global memory for each 4 bytes.
void histogram_coarsened(const unsigned char* d_bytes, std::size_t n, unsigned* d_bins);

/// Task `tuned`, optional: counts as fast as you can, by any technique. It passes when it is right
/// and safe, however long it takes.
void histogram_tuned(const unsigned char* d_bytes, std::size_t n, unsigned* d_bins);
