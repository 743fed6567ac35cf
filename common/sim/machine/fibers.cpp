#include "sim/machine/fibers.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <utility>

#include "sim/machine/machine.hpp"

namespace cudalab::sim {

// These are what boost::context::fiber is made of. It leaves work to do after each switch, and a
// return from there is always mispredicted. Here a switch can be a barrier's last act.
using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::ontop_fcontext;
using boost::context::detail::transfer_t;

namespace {

void begin_fiber(transfer_t creator) {
  jump_fcontext(creator.fctx, nullptr);
  setjmp(machine.fibers.current().bottom);
  machine.fibers.serve();
}

/// Runs on the next fiber's stack, just before that goes on.
transfer_t park(transfer_t previous) {
  static_cast<Fiber*>(previous.data)->context = previous.fctx;
  return previous;
}

}  // namespace

void Fibers::serve() {
  for (Fiber& self = *current_;;) {
    Fiber& next = self.job(self);
    idle_.push_back(&self);
    switch_to(next);
  }
}

[[gnu::noinline]] Fiber* Fibers::create() {
  constexpr std::size_t kGuardBytes = 64 << 10;
  constexpr std::size_t kUsedBytes = kStackBytes + kStackBytes / 2;
  // Mapped as a stack, memory does not count against the limit on the process's data. Linux leaves
  // a gap below each such mapping and searches them all for the next, so stacks come in batches.
  constexpr std::size_t kBatch = 256;
  if (all_.size() % kBatch == 0) {
    batch_ = mmap(nullptr, kBatch * (kGuardBytes + kUsedBytes), PROT_NONE,
                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_GROWSDOWN, -1, 0);
    if (batch_ == MAP_FAILED) fail_out_of_memory();
  }
  char* stack =
      static_cast<char*>(batch_) + all_.size() % kBatch * (kGuardBytes + kUsedBytes) + kGuardBytes;
  if (mprotect(stack, kUsedBytes, PROT_READ | PROT_WRITE) != 0) fail_out_of_memory();
  // Stacks that all began at the same offset in a page would evict each other from the cache.
  const std::size_t bytes = kStackBytes - all_.size() % 8 * 512;
  void* fresh = jump_fcontext(make_fcontext(stack + bytes, bytes, begin_fiber), nullptr).fctx;
  return all_.emplace_back(new Fiber{fresh, address_of(stack)});
}

void Fibers::start(Fiber& (*job)(Fiber& self)) {
  if (idle_.empty()) idle_.push_back(create());
  Fiber& fiber = *idle_.back();
  idle_.pop_back();
  fiber.job = job;
  switch_to(fiber);
}

void Fibers::switch_to(Fiber& next) {
  machine.running.stack_begin = next.stack_begin;
  ontop_fcontext(next.context, std::exchange(current_, &next), park);
}

bool Fibers::holds(std::uintptr_t address) const {
  return std::any_of(all_.begin(), all_.end(), [&](const Fiber* fiber) {
    return address - fiber->stack_begin < kStackBytes;
  });
}

}  // namespace cudalab::sim
