#include "sim/observers/barrier_rules.hpp"

#include <fmt/core.h>

#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

Fault skipped_barrier(const Thread& waiting, const Thread& other, const std::string& what) {
  const std::uint32_t block = machine.running.block->rank;
  return {Kind::barrier, waiting.barrier,
          fmt::format("some threads of the block never reach this barrier\nIn {}, {} waits here, "
                      "while {} {}.",
                      machine.running.launch->execution.name, thread_name(waiting.rank, block),
                      thread_name(other.rank, block), what),
          "is the barrier inside an `if` or a loop whose condition differs between threads?"};
}

/// Inlining makes several sites of one barrier.
std::pair<unsigned, unsigned> place_of(Site barrier) {
  return {abi::record_of(barrier).line, abi::record_of(barrier).column};
}

}  // namespace

void BarrierRules::on_barrier(const Block& block) {
  Absent& absent = absent_[block.slot];
  const Thread* first = nullptr;
  for (const Thread* thread = block.threads; thread != block.threads + block.size; ++thread) {
    if (thread->barrier == 0) continue;
    if (first == nullptr) first = thread;
    if (thread->barrier == first->barrier ||
        place_of(thread->barrier) == place_of(first->barrier)) {
      continue;
    }
    if (block.is_barrier_unaligned && absent.first_parting) break;
    // Of two barriers, the one that comes first in the code is the one that was skipped.
    const bool is_skipped = place_of(thread->barrier) < place_of(first->barrier);
    const Thread& ahead = is_skipped ? *first : *thread;
    const Fault fault = skipped_barrier(is_skipped ? *thread : *first, ahead,
                                        "waits at another barrier" + at_line(ahead.barrier));
    if (block.is_barrier_unaligned) {
      absent.first_parting = fault;
    } else {
      blame(fault);
    }
  }

  if (absent.ran_to_the_end != nullptr) {
    blame(absent.first_parting.value_or(
        skipped_barrier(*first, *absent.ran_to_the_end, "goes past it to the end of the kernel")));
  }
  const Thread* returned = std::exchange(absent.returned, nullptr);
  if (returned != nullptr && !machine.reporter.held &&
      is_new_advice(Kind::barrier, returned->returned_at)) {
    advise({Kind::barrier, returned->returned_at,
            fmt::format("a thread returns before a barrier\nIn {}, {} leaves here, and others then "
                        "wait{}. That is legal, but easy to get wrong.",
                        machine.running.launch->execution.name,
                        thread_name(returned->rank, block.rank), at_line(first->barrier)),
            "do the others rely on anything that this thread would have stored?"});
  }
}

}  // namespace cudalab::sim
