/// @file
/// The events that the machine publishes. It only executes; observers judge and count.
#pragma once

#include <memory>

#include "sim/machine/access.hpp"
#include "sim/machine/grid.hpp"
#include "sim/machine/report.hpp"

namespace cudalab::sim {

/// Lanes of one warp have met.
struct Meeting {
  unsigned warp_slot;
  unsigned lanes;
  bool is_whole_warp;
  bool orders_memory;
};

/// The running thread has taken part in a shuffle.
struct Shuffle {
  Site site;
  unsigned mask;
  unsigned source;
  bool source_took_part;
};

/// What the running thread does beside loads and stores, as far as a lab may ask about it.
enum class Activity : std::uint8_t { matrix_instruction, async_copy };

class Observer {
 public:
  virtual std::unique_ptr<Allocation> new_allocation() { return std::make_unique<Allocation>(); }
  virtual void on_release(Allocation& /*allocation*/) {}

  /// An earlier fault that explains the one which is about to be reported.
  virtual std::optional<Fault> cause_of(const Fault& /*fault*/) { return std::nullopt; }

  virtual void on_call_start() {}
  virtual void on_call_end(const Leftovers& /*leftovers*/) {}

  /// A kernel, a copy or a fill has run, and its footprints are known.
  virtual void on_work(const Execution& /*execution*/) {}
  /// A stream has come to where an allocation begins or ends. Its footprint is a write.
  virtual void on_lifetime(const Execution& /*execution*/) {}
  virtual void on_host_access(const Access& /*access*/, Means /*means*/) {}

  virtual void on_launch_start(Launch& /*launch*/) {}
  virtual void on_launch_end(Launch& /*launch*/) {}
  virtual void on_block_start(const Block& /*block*/) {}
  /// A block runs, for the first time or after it was put aside.
  virtual void on_block_entry(const Block& /*block*/) {}
  virtual void on_block_end(const Block& /*block*/) {}
  virtual void on_thread_end(const Thread& /*thread*/) {}

  /// The launch reaches an allocation for the first time. on_visit() follows.
  virtual void on_first_access(const Access& /*access*/) {}
  /// The block reaches an allocation for the first time since its entry. on_access() follows.
  virtual void on_visit(const Access& /*access*/) {}
  /// The running thread is about to make an access.
  virtual void on_access(const Access& /*access*/) {}

  /// Every live thread of the block waits at a barrier.
  virtual void on_barrier(const Block& /*block*/) {}
  virtual void on_grid_barrier() {}
  virtual void on_meeting(const Meeting& /*meeting*/) {}
  virtual void on_shuffle(const Shuffle& /*shuffle*/) {}
  virtual void on_fence(Scope /*scope*/) {}
  virtual void on_activity(Activity /*activity*/) {}
  /// The running thread has this share of a matrix instruction's arithmetic.
  virtual void on_matrix_product(unsigned /*operations*/) {}

 protected:
  ~Observer() = default;
};

}  // namespace cudalab::sim
