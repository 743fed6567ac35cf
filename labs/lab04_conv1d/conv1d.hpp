/// @file
/// Lab 4, 1D convolution: `out[i]` is the sum over j of `in[i - taps / 2 + j] * filter[j]`.
///
/// `taps` is odd, 1 to #kMaxTaps, and may exceed `n`. The filter is not flipped. Outside the
/// signal, samples are zero. `d_in` and `d_out` hold `n` floats each, and a filter holds `taps`.
/// Any order of summation passes.
///
/// These rules hold for every task:
/// - Any size from 0 to 2^30 elements is legal, unless the task says otherwise.
/// - Outputs hold garbage on entry, and are written in full. Inputs stay unchanged.
/// - No access lies outside an array, and there are no races. No two threads write one element of
///   an output, even with the same value.
/// - Your own kernels do the arithmetic, not the host or a library such as CUB, Thrust or cuBLAS.
/// - No thread does more than an eighth of the work, except in `tuned`.
/// - A function frees what it allocates, lets no CUDA call fail, and leaves no error pending.
/// - Counts, shares and overlap are judged at 4096 elements or more. No launch is owed for none.
/// - `d_` pointers are device memory, aligned as `cudaMalloc` aligns. A function with only `d_`
///   arrays enqueues its work on the default stream and need not wait for it.
#pragma once

#include <cstddef>

/// The length of the longest filter.
constexpr int kMaxTaps = 63;

/// Task `global`: convolves, with the signal and the filter in global memory.
void conv1d_global(const float* d_in, float* d_out, std::size_t n, const float* d_filter, int taps);

/// Stores the filter for conv1d_constant(), conv1d_constant_shared() and conv1d_tuned(), which are
/// then called with the same `taps`, any number of times.
///
/// Each upload replaces the one before. `h_filter` is pageable host memory, which the caller may
/// free as soon as this function returns.
void upload_filter(const float* h_filter, int taps);

/// Task `constant`: convolves with the uploaded filter, every tap of which the kernel reads from
/// a `__constant__` array, and not from a copy in global memory or among its arguments.
void conv1d_constant(const float* d_in, float* d_out, std::size_t n, int taps);

/// Task `shared`: convolves from a tile of the signal in shared memory.
///
/// At 63 taps, at least three quarters of the samples are stored in shared memory and read back,
/// and the signal is read from global memory at most 21 times for each output.
void conv1d_shared(const float* d_in, float* d_out, std::size_t n, const float* d_filter, int taps);

/// Task `constant_shared`: convolves by the rules of both conv1d_constant() and conv1d_shared().
void conv1d_constant_shared(const float* d_in, float* d_out, std::size_t n, int taps);

/// Task `tuned`, optional: convolves with the uploaded filter as fast as you can, by any technique.
/// It passes when it is right and safe at every odd `taps`, however long it takes.
void conv1d_tuned(const float* d_in, float* d_out, std::size_t n, int taps);
