/// @file
/// What the device's functions in these headers come down to. No student writes these names.
#pragma once

#include <stddef.h>

#include "host_defines.h"

namespace cudalab::device {

using Bits = unsigned long long;

/// What an atomic or a reduction does with the value that it finds.
enum class Update : int {
  load,
  store,
  exchange,
  compare_exchange,
  add,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  increment,
  decrement,
};

/// How bits are to be read. The size is given apart, and may hold one half or bfloat, or two.
enum class Number : int { signed_integer, unsigned_integer, floating, halves, bfloats };

/// `classic` is for `atomicAdd` and its kin. They are relaxed, but NVIDIA's own samples read a flag
/// with one and no fence.
enum class Order : int { classic, relaxed, acquire, release, acquire_release };

/// Whom an atomic or a fence speaks to.
enum class Scope : int { block, device };

enum class Shuffle : int { indexed, up, down, butterfly };

template <class T>
CUDALAB_INLINE Bits to_bits(T value) {
  static_assert(sizeof(T) <= sizeof(Bits));
  if constexpr (sizeof(T) == 1) return __builtin_bit_cast(unsigned char, value);
  if constexpr (sizeof(T) == 2) return __builtin_bit_cast(unsigned short, value);
  if constexpr (sizeof(T) == 4) return __builtin_bit_cast(unsigned, value);
  if constexpr (sizeof(T) == 8) return __builtin_bit_cast(Bits, value);
}

template <class T>
CUDALAB_INLINE T from_bits(Bits bits) {
  if constexpr (sizeof(T) == 1) return __builtin_bit_cast(T, static_cast<unsigned char>(bits));
  if constexpr (sizeof(T) == 2) return __builtin_bit_cast(T, static_cast<unsigned short>(bits));
  if constexpr (sizeof(T) == 4) return __builtin_bit_cast(T, static_cast<unsigned>(bits));
  if constexpr (sizeof(T) == 8) return __builtin_bit_cast(T, bits);
}

template <class T>
inline constexpr Number kNumber = T(-1) < T(0) ? Number::signed_integer : Number::unsigned_integer;
template <>
inline constexpr Number kNumber<float> = Number::floating;
template <>
inline constexpr Number kNumber<double> = Number::floating;

/// All about an atomic but its operands, in one word.
struct Atomic {
  Update update : 8;
  Number number : 8;
  Order order : 4;
  Scope scope : 4;
  int bytes : 8;
};

}  // namespace cudalab::device

#pragma GCC visibility push(default)
extern "C" {

__device__ void __cudalab_barrier();

/// The same, but the threads may wait at different lines, as with PTX's plain `barrier.sync`.
__device__ void __cudalab_unaligned_barrier();

/// Returns how many of the block's threads voted.
__device__ int __cudalab_count_at_barrier(bool vote);
__device__ void __cudalab_grid_barrier();
__device__ bool __cudalab_is_cooperative();
__device__ void __cudalab_sync_warp(unsigned mask);
__device__ unsigned __cudalab_active_mask();
__device__ cudalab::device::Bits __cudalab_shuffle(unsigned mask, cudalab::device::Bits value,
                                                   cudalab::device::Shuffle how, unsigned operand,
                                                   int width);

/// The lanes that offer the same value, and in the upper half those that took part.
__device__ cudalab::device::Bits __cudalab_match(unsigned mask, cudalab::device::Bits value);
__device__ unsigned __cudalab_reduce(unsigned mask, unsigned value, cudalab::device::Update update,
                                     cudalab::device::Number number);

/// Returns what memory held. `how` is the bits of an Atomic.
__host__ __device__ cudalab::device::Bits __cudalab_atomic(const volatile void* address,
                                                           cudalab::device::Bits value,
                                                           cudalab::device::Bits expected,
                                                           unsigned how);
__device__ void __cudalab_fence(cudalab::device::Scope scope);

/// Starts a copy to shared memory, with zeros after `source_bytes`. It arrives at the wait that
/// leaves fewer groups open than have been committed since.
__device__ void __cudalab_async_copy(void* to, const void* from, size_t bytes, size_t source_bytes);
__device__ void __cudalab_async_commit();
__device__ void __cudalab_async_wait(size_t groups_left_open);

/// Hands the thread's open copies to a phase of a barrier. They then also arrive when any thread of
/// the block asks for that phase's delivery.
__device__ void __cudalab_async_bind(const void* barrier, bool phase);
__device__ void __cudalab_async_deliver(const void* barrier, bool phase);

/// Shared memory has addresses of 32 bits too. Anything else has the address 0 there.
__device__ unsigned __cudalab_to_shared(const void* pointer);
__device__ void* __cudalab_from_shared(unsigned address);

/// Where a pointer leads: 'g'lobal, 's'hared, 'c'onstant or 'l'ocal.
__device__ int __cudalab_space(const void* pointer);

/// Lets every other thread run.
__device__ void __cudalab_sleep();
__device__ long long __cudalab_clock();
[[noreturn]] __device__ void __cudalab_trap();
[[noreturn]] __host__ __device__ void __cudalab_not_simulated(const char* feature);
}
#pragma GCC visibility pop

namespace cudalab::device {

template <class T>
CUDALAB_INLINE T atomic(const volatile T* address, Update update, Number number, Order order,
                        Scope scope, T value, T expected) {
  const unsigned how = unsigned(update) | unsigned(number) << 8 | unsigned(order) << 16 |
                       unsigned(scope) << 20 | sizeof(T) << 24;
  return from_bits<T>(__cudalab_atomic(address, to_bits(value), to_bits(expected), how));
}

}  // namespace cudalab::device
