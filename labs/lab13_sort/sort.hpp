/// @file
/// Lab 13, merge and sort. A key is any `unsigned`, 0 and 0xffffffff too, and equal keys occur.
///
/// These rules hold for every task:
/// - Any size from 0 to 2^30 keys is legal. An output overlaps no input.
/// - Outputs hold garbage on entry, and are written in full. Inputs stay unchanged.
/// - No access lies outside an array, and there are no races. No two threads of a launch write one
///   element of an output, even with the same value.
/// - The result is the same in whatever order threads and blocks run, and so does not rest on which
///   atomic came first. More than one order is tried.
/// - A block may wait for another. The word that it watches is `volatile` or atomic, and any other
///   data that it then takes was stored before a fence or a release. Waiting for a block that may
///   not have started gets advice.
/// - Your own kernels put the keys in order, not the host or a library such as CUB or Thrust. The
///   host may scan the blocks' counts, and copy keys from one device array to another.
/// - From 20,000 keys on, no thread makes more than an eighth of all the accesses to global memory,
///   except in `tuned`.
/// - A function may take scratch memory, and frees it. It lets no CUDA call fail, and leaves no
///   error pending.
/// - `d_` pointers are device memory, aligned as `cudaMalloc` aligns. A function enqueues its work
///   on the default stream and need not wait for it. No launch is owed for no keys.
#pragma once

#include <cstddef>

/// Task `merge`: merges two ascending arrays into one of `a_count + b_count` keys, which is at most
/// 2^30. Either may be empty.
void merge_sorted(const unsigned* d_a, std::size_t a_count, const unsigned* d_b,
                  std::size_t b_count, unsigned* d_out);

/// Task `split`: puts the keys in which bit number `bit` is clear before those in which it is set.
/// `bit` is 0, the lowest, to 31. The split is stable: each group keeps the order that it had.
void split_by_bit(const unsigned* d_in, unsigned* d_out, std::size_t n, int bit);

/// Task `radix`: sorts `n` keys into ascending order, by all 32 bits. A pass may take any number of
/// bits. The checker cannot tell a radix sort from another parallel sort, and passes either. One
/// that compares every pair of keys is too slow to be simulated, and fails.
void radix_sort(const unsigned* d_in, unsigned* d_out, std::size_t n);

/// Task `tuned`, optional: sorts as fast as you can, by any technique. It passes when it is right
/// and safe, however long it takes.
void sort_tuned(const unsigned* d_in, unsigned* d_out, std::size_t n);
