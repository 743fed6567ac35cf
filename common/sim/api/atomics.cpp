/// @file
/// Atomics and fences.

#include <bit>
#include <cstring>

#include "sim/api/access.hpp"
#include "sim/api/arithmetic.hpp"
#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

using cudalab::device::Atomic;

Op op_of(const Atomic& atomic, Site site) {
  switch (atomic.update) {
    case Update::load:
      return Op::volatile_read;
    case Update::store:
    case Update::exchange:
      return Op::atomic_store;
    case Update::compare_exchange:
    case Update::min:
    case Update::max:
      return Op::atomic_test;
    case Update::add:
    case Update::increment:
    case Update::decrement:
      return atomic.number >= Number::floating || has_flag(site, abi::kResultUnused) ? Op::atomic
                                                                                     : Op::ticket;
    default:
      return Op::atomic;
  }
}

/// The adder of global memory takes a subnormal `float` for a zero. That of shared memory does not.
Bits flushed_sum(Bits a, Bits b) {
  const auto flushed = [](Bits x) { return (x & 0x7f800000) == 0 ? x & 0x80000000 : x; };
  return flushed(updated(Update::add, Number::floating, 4, flushed(a), flushed(b)));
}

/// Makes the update, and notes what becomes of garbage in it.
[[gnu::always_inline]] inline Bits apply(const Access& access, const Atomic& atomic, Bits value,
                                         Bits expected) {
  show(access);
  const abi::Origin found = atomic.update == Update::store ? 0 : observers.unset.origin_of(access);
  const abi::Origin given = std::exchange(__cudalab_cursor.origin, found);
  Bits old = 0;
  std::memcpy(&old, access.data(), access.bytes);
  if (access.op == Op::volatile_read) return old;

  if (found != 0 && access.op != Op::atomic_store) observers.unset.build_on(found);
  observers.unset.store(access, given);
  if (atomic.update != Update::compare_exchange || old == expected) {
    const bool flushes = atomic.update == Update::add && atomic.number == Number::floating &&
                         access.bytes == 4 && !access.is_shared;
    const Bits result = flushes ? flushed_sum(old, value)
                                : updated(atomic.update, atomic.number, access.bytes, old, value);
    std::memcpy(access.data(), &result, access.bytes);
    if (result != old) return old;
  }
  const abi::Origin origin = __cudalab_cursor.origin;
  poll(address_of(access.data()), access.site);
  __cudalab_cursor.origin = origin;
  return old;
}

/// An atomic by the host, on a thread's own variable, or in a sampled run. It orders nothing.
Bits lone_atomic(void* address, const Atomic& atomic, Bits value, Bits expected, Site site) {
  const auto bytes = static_cast<std::size_t>(atomic.bytes);
  if (machine.running.thread == nullptr) {
    if (atomic.update != Update::store) {
      host_access(address, bytes, Op::volatile_read, site, Means::instruction);
    }
    if (atomic.update != Update::load) {
      host_access(address, bytes, Op::atomic, site, Means::instruction);
    }
  } else if (!machine.running.is_local(address_of(address))) {
    __cudalab_cursor.origin = 0;
  } else if (atomic.update == Update::store) {
    locals::store(address_of(address), bytes, __cudalab_cursor.origin, site);
  } else {
    __cudalab_cursor.origin = locals::origin_at(address_of(address), site);
  }
  Bits old = 0;
  std::memcpy(&old, address, bytes);
  const Bits result = updated(atomic.update, atomic.number, bytes, old, value);
  if (result != old && (atomic.update != Update::compare_exchange || old == expected)) {
    std::memcpy(address, &result, bytes);
  }
  return old;
}

[[gnu::noinline]] Bits any_atomic(std::uintptr_t address, const Atomic& atomic, Bits value,
                                  Bits expected, Site site) {
  // Unlike `atomicAdd`, a `cuda::atomic` may be a local variable.
  if (machine.running.thread == nullptr ||
      (atomic.order != Order::classic && machine.running.is_local(address))) {
    return lone_atomic(reinterpret_cast<void*>(address), atomic, value, expected, site);
  }
  const Op op = op_of(atomic, site);
  if (op == Op::volatile_read) poll(address, site);
  Allocation* allocation =
      machine.running.is_local(address) ? nullptr : reach(address, atomic.bytes, op, site);
  if (allocation == nullptr && is_sampled()) {
    return lone_atomic(reinterpret_cast<void*>(address), atomic, value, expected, site);
  }
  if (allocation == nullptr) {
    fail({Kind::wrong_memory_space, site,
          "an atomic is used on a local variable\n" + actor() + " has that variable to itself.",
          "in which kinds of memory can several threads meet?"});
  }
  if (op != Op::volatile_read &&
      (atomic.order == Order::release || atomic.order == Order::acquire_release)) {
    __cudalab_fence(atomic.scope);
  }
  const auto bytes = static_cast<std::size_t>(atomic.bytes);
  const bool is_shared = allocation->space == Space::shared;
  const Bits old = apply({*allocation, address - allocation->address, bytes, op, site, bytes,
                          is_shared, nullptr, atomic.order, atomic.scope},
                         atomic, value, expected);
  if (op == Op::ticket && !is_shared && value != 0) {
    const abi::Origin origin = __cudalab_cursor.origin;
    let_later_blocks_overtake();
    __cudalab_cursor.origin = origin;
  }
  return old;
}

}  // namespace
}  // namespace cudalab::sim

using namespace cudalab::sim;

Bits __cudalab_atomic(const volatile void* pointer, Bits value, Bits expected, unsigned how) try {
  const auto atomic = std::bit_cast<Atomic>(how);
  const std::uintptr_t address = address_of(pointer);
  const Site site = current_site();
  // By far the commonest is an `atomicAdd` of 4 bytes whose result nobody wants.
  Allocation* allocation = machine.memory.find(address);
  if (atomic.update != Update::add || atomic.bytes != 4 || atomic.order != Order::classic ||
      atomic.scope != Scope::device || !has_flag(site, cudalab::sim::abi::kResultUnused) ||
      allocation == nullptr || allocation->visit != machine.running.visit) {
    return any_atomic(address, atomic, value, expected, site);
  }
  const Atomic add{Update::add, atomic.number, Order::classic, Scope::device, 4};
  const std::size_t offset = address - allocation->address;
  return allocation->space == Space::shared
             ? apply({.allocation = *allocation,
                      .offset = offset,
                      .bytes = 4,
                      .op = Op::atomic,
                      .site = site,
                      .alignment = 4,
                      .is_shared = true,
                      .adds_one = value == 1},
                     add, value, 0)
             : apply({*allocation, offset, 4, Op::atomic, site, 4, false}, add, value, 0);
} catch (const Abandoned&) {
  return 0;
}

void __cudalab_fence(Scope scope) {
  machine.budget.charge(Budget::kSwitch);
  observers.on_fence(scope);
}
