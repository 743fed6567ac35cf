/// @file
/// Lab 16, softmax and attention.
///
/// The softmax of a row `x` is `exp(x[j])` over the sum of `exp(x[i])` for all `i`. Matrices are
/// row-major. Scores lie between -10^5 and 10^5. softmax_rows() and softmax_online() also get
/// -infinity, whose true result is 0, though never a whole row of it. No float of a query, a key or
/// a value exceeds 1000 in size.
///
/// The tolerances follow from the arithmetic of `float`, which rounds by at most u = 2^-24. Any
/// order of summation passes, and so do `__expf`, `exp2f` and fast division, on a GPU too. Sums
/// that are kept in half do not, nor do factors that are rounded to half or TF32. NaN never passes.
/// - A softmax may be off by (16 L + 8 `cols` + 32) u of its true value, plus 10^-30. L is the
///   largest size of any finite score: an exponential's error grows with its argument. Each column
///   adds one term to the sum, and may rescale it once.
/// - An output of attention may be off by (80 L + 8 `length` + 32) u of the largest size in `d_v`.
///   L is |q| |k| / 8 for the longest rows of `d_q` and `d_k`, which no score exceeds. It weighs
///   more here, because a score is itself a sum of 64 rounded products.
///
/// These rules hold for every task:
/// - `rows`, `cols`, `heads` and `length` are each 0 to 32768. No array has over 2^30 elements.
/// - Outputs hold garbage on entry, and are written in full. Inputs stay unchanged.
/// - No access lies outside an array, and there are no races. Two threads that store to one
///   element with nothing to order them race, even if they store the same value.
/// - Your own kernels do the arithmetic, not the host or a library such as CUB, Thrust or cuBLAS.
/// - A function may take scratch memory. It frees what it allocates, lets no CUDA call fail, and
///   leaves no error pending.
/// - A thread's local variables and arrays never count as global memory.
/// - `d_` pointers are device memory, aligned as `cudaMalloc` aligns. A function enqueues its work
///   on the default stream and need not wait for it.
#pragma once

/// The number of floats in a query, a key or a value.
constexpr int kHeadSize = 64;

/// Task `softmax`: the softmax of each row of a `rows` x `cols` matrix.
///
/// Threads share a long row. At 2 rows of 32768 columns, no thread makes more than `cols / 2`
/// accesses to global and shared memory. A `float4` is one access.
void softmax_rows(const float* d_in, float* d_out, int rows, int cols);

/// Task `online`: the same, by the rules of softmax_rows(), and with fewer passes over a row.
///
/// At 2 rows of 32768 columns, kernels read at most 2.5 floats from global memory for each element.
/// Reads of `d_out` and of scratch memory count too.
void softmax_online(const float* d_in, float* d_out, int rows, int cols);

/// Task `fused`: softmax(Q K^T / 8) V for each head. Every query sees every key of its head.
///
/// Each array is `heads` x `length` x #kHeadSize. The scores never reach global memory: at one head
/// of length 321, kernels write at most 0.9 floats for each score to global memory other than
/// `d_out`. That leaves room for four partial outputs of each query. In that case too, no thread
/// makes more than an eighth of all the accesses to global memory. The simulator has time to
/// work each score out once for each of a query's outputs, and little more.
void attention_fused(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length);

/// Task `tuned`, optional: the same attention as fast as you can, by any technique. It passes when
/// it is safe and within the same tolerance, however long it takes.
void attention_tuned(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length);
