/// @file
/// Lab 17, tensor cores: C = A · B, with inputs in half precision and sums in `float`.
///
/// The matrices are row-major: A is `m` × `k`, B is `k` × `n`, and C is `m` × `n`. Each of `m`, `n`
/// and `k` is a multiple of 16, from 0 to 32768. With `k` = 0, C is all zeros.
///
/// The tolerance follows from the arithmetic. The product of two halves is exact in a float. Inputs
/// are at most 2 in size, so an element's products add up to at most 4k. A tensor core does not
/// round: it cuts short each term and each sum, by up to 2^-23 of that. So an element may be off by
/// 2k · 2^-23 · 4k. Any order of summation passes, and sums that are kept in half fail. Where the
/// inputs are small whole numbers, the result is exact.
///
/// These rules hold for every task:
/// - C holds garbage on entry, and is written in full. A and B stay unchanged.
/// - No access lies outside an array, and there are no races. No two threads write one element of
///   C, even with the same value, but they may add to it with atomics.
/// - Your own kernels do the arithmetic, not the host or a library such as CUB, Thrust or cuBLAS.
/// - Where C has 4096 elements or more, no thread makes more than an eighth of the accesses to
///   global memory, except in `tuned`.
/// - A function may take scratch memory, and frees it. It lets no CUDA call fail, and leaves no
///   error pending.
/// - `d_` pointers are device memory, aligned as `cudaMalloc` aligns. A function enqueues its work
///   on the default stream and need not wait for it.
///
/// Instructions and reads are counted at `m` = `n` = 128 and `k` = 256.
///
/// You may use all that an sm_80 has. If this machine's GPU is too old for your file, the simulator
/// judges alone, and the verdict says so.
#pragma once

#include <cuda_fp16.h>

/// Task `fragments`: matrix instructions do the arithmetic, by `wmma` or by PTX's `mma.sync`, in
/// any shape but the `m8n8k4` of sm_70. There is at least one for each 16 × 16 × 16 multiply-adds.
void hgemm_fragments(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k);

/// Task `staged`: multiplies by the rules of hgemm_fragments(), from tiles in shared memory that a
/// block's warps share.
///
/// At least 1.2 halves are read from shared memory for each that is read from global memory. A
/// fragment counts as the elements of its matrix, and an asynchronous copy as a read of global
/// memory.
void hgemm_staged(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k);

/// Task `pipelined`: multiplies by the rules of hgemm_staged(), and the tiles arrive by
/// asynchronous copies while earlier ones are in use.
///
/// At least a quarter of the matrix instructions are issued while such a copy is under way: after
/// its start, and before the wait for it. Some warps may do the copying for the others.
void hgemm_pipelined(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k);

/// Task `tuned`, optional: multiplies as fast as you can, by any technique. It passes when it is
/// right and safe, however long it takes.
void hgemm_tuned(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k);
