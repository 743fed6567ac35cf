/// @file
/// The list of observers, as one.
#pragma once

#include "sim/observers/barrier_rules.hpp"
#include "sim/observers/bounds.hpp"
#include "sim/observers/counts.hpp"
#include "sim/observers/footprints.hpp"
#include "sim/observers/leaks.hpp"
#include "sim/observers/locals.hpp"
#include "sim/observers/profiler.hpp"
#include "sim/observers/races.hpp"
#include "sim/observers/requests.hpp"
#include "sim/observers/spaces.hpp"
#include "sim/observers/stream_races.hpp"
#include "sim/observers/unset.hpp"

namespace cudalab::sim {

/// Shows an event to every observer, causes before their symptoms. Each call is to a known class,
/// so the compiler inlines it, and an observer costs nothing for an event that it ignores.
#define CUDALAB_TELL_ALL(event) \
  spaces.event;                 \
  bounds.event;                 \
  barrier_rules.event;          \
  races.event;                  \
  races.ordering.event;         \
  footprints.event;             \
  stream_races.event;           \
  unset.event;                  \
  counts.event;                 \
  requests.event;               \
  profiler.event;               \
  leaks.event

class Observers final : public Observer {
 public:
  Observers() { machine.observer = this; }

  std::unique_ptr<Allocation> new_allocation() override {
    return std::make_unique<NotedAllocation>();
  }
  void on_release(Allocation& allocation) override {
    CUDALAB_TELL_ALL(on_release(allocation));
    notes_of(allocation) = {};
  }
  std::optional<Fault> cause_of(const Fault& fault) override { return unset.cause_of(fault); }

  void on_call_start() override { CUDALAB_TELL_ALL(on_call_start()); }
  void on_call_end(const Leftovers& left) override { CUDALAB_TELL_ALL(on_call_end(left)); }
  void on_work(const Execution& work) override { CUDALAB_TELL_ALL(on_work(work)); }
  void on_lifetime(const Execution& work) override { CUDALAB_TELL_ALL(on_lifetime(work)); }
  void on_launch_start(Launch& launch) override { CUDALAB_TELL_ALL(on_launch_start(launch)); }
  void on_launch_end(Launch& launch) override { CUDALAB_TELL_ALL(on_launch_end(launch)); }
  void on_block_start(const Block& block) override { CUDALAB_TELL_ALL(on_block_start(block)); }
  void on_block_entry(const Block& block) override { CUDALAB_TELL_ALL(on_block_entry(block)); }
  void on_block_end(const Block& block) override { CUDALAB_TELL_ALL(on_block_end(block)); }
  void on_thread_end(const Thread& thread) override { CUDALAB_TELL_ALL(on_thread_end(thread)); }
  void on_first_access(const Access& access) override { CUDALAB_TELL_ALL(on_first_access(access)); }
  void on_visit(const Access& access) override { CUDALAB_TELL_ALL(on_visit(access)); }
  void on_barrier(const Block& block) override { CUDALAB_TELL_ALL(on_barrier(block)); }
  void on_grid_barrier() override { CUDALAB_TELL_ALL(on_grid_barrier()); }
  void on_meeting(const Meeting& meeting) override { CUDALAB_TELL_ALL(on_meeting(meeting)); }
  void on_shuffle(const Shuffle& shuffle) override { CUDALAB_TELL_ALL(on_shuffle(shuffle)); }
  void on_fence(Scope scope) override { CUDALAB_TELL_ALL(on_fence(scope)); }
  void on_activity(Activity activity) override { CUDALAB_TELL_ALL(on_activity(activity)); }
  void on_matrix_product(unsigned operations) override {
    CUDALAB_TELL_ALL(on_matrix_product(operations));
  }

  [[gnu::always_inline]] void on_access(const Access& access) override {
    CUDALAB_TELL_ALL(on_access(access));
  }
  [[gnu::always_inline]] void on_host_access(const Access& access, Means means) override {
    CUDALAB_TELL_ALL(on_host_access(access, means));
  }

  /// Most of a tiled kernel's accesses read a shared word that is set, and concern two observers.
  /// This shows them such a read with no call, so that its hook has no registers to save. For any
  /// other read it does nothing, and is false.
  [[gnu::always_inline]] bool on_routine_read(const Access& read) {
    if (!read.allocation.holds(read.offset, read.bytes) || !races.would_defer(read) ||
        notes_of(read.allocation).origins[read.offset / 4] != 0 || requests.wants_samples() ||
        __cudalab_is_profiled || machine.session.settings.record_touches) {
      return false;
    }
    races.on_access(read);
    counts.on_access(read);
    return true;
  }

  Spaces spaces;
  Bounds bounds;
  BarrierRules barrier_rules;
  Footprints footprints;
  StreamRaces stream_races;
  Leaks leaks;
  Unset unset;
  Counts counts;
  RequestCosts requests;
  Profiler profiler;
  Races races;
};

#undef CUDALAB_TELL_ALL

inline Immortal<Observers> immortal_observers;

/// Machine::observer, by its own type.
inline constexpr Observers& observers = immortal_observers.value;

}  // namespace cudalab::sim
