/// @file
/// A load, a store or an atomic on its way from the student's code to the observers.
#pragma once

#include <cudalab_hooks.h>

#include <cstddef>
#include <cstdint>

#include "sim/machine/allocation.hpp"

namespace cudalab::sim {

using cudalab::device::Order;
using cudalab::device::Scope;

enum class Op : std::uint8_t {
  read,
  volatile_read,  ///< Also an atomic load.
  write,
  volatile_write,
  arrival,  ///< The end of an asynchronous copy, whose start was the write.
  atomic,
  ticket,        ///< Counts with integers, and its result tells the thread its turn.
  atomic_store,  ///< Does not depend on the old value.
  atomic_test,   ///< Compares with the old value, so a plain read may serve as its first guess.
};

constexpr Effect effect_of(Op op) {
  if (op >= Op::atomic) return Effect::atomic;
  return op >= Op::write ? Effect::write : Effect::read;
}

/// How host code touches memory: itself, or through `memcpy` and its kin.
enum class Means : std::uint8_t { instruction, bulk };

/// A kernel's access is at most 16 bytes.
struct Access {
  Allocation& allocation;
  std::size_t offset;  ///< Wraps around if the access is before the allocation.
  std::size_t bytes;
  Op op;
  Site site;
  std::size_t alignment = 1;
  bool is_shared = false;
  const void* value = nullptr;  ///< What a plain store is about to write, if that is known.
  Order order = Order::classic;
  Scope scope = Scope::device;
  bool adds_one = false;  ///< An atomic that does no more than count.

  /// For a function that is not inlined. Handed the access itself, it would keep all of it in
  /// memory.
  [[nodiscard, gnu::always_inline]] Access copy() const {
    return {allocation, offset, bytes, op,    site,    alignment,
            is_shared,  value,  order, scope, adds_one};
  }

  [[nodiscard]] Effect effect() const { return effect_of(op); }
  [[nodiscard]] char* data() const { return reinterpret_cast<char*>(allocation.address + offset); }
};

}  // namespace cudalab::sim
