/// @file
/// Records the paths of a launch's threads, has them replayed, and adds up the profile. It also
/// keeps the clock that events read, by each piece of work's estimated cost.
#pragma once

#include "sim/machine/machine.hpp"
#include "sim/observers/replay.hpp"

namespace cudalab::sim {

class Profiler final : public Observer {
 public:
  void on_call_start() override { profile_ = {}; }
  void on_launch_start(Launch& launch) override;
  void on_block_start(const Block& block) override;
  void on_block_entry(const Block& block) override;
  void on_barrier(const Block& block) override;
  void on_block_end(const Block& block) override;
  void on_launch_end(Launch& launch) override;
  void on_release(Allocation& allocation) override;
  void on_work(const Execution& execution) override;

  [[gnu::always_inline]] void on_access(const Access& access) override {
    if (__cudalab_is_profiled) record_access(access.copy());
  }
  void on_shuffle(const Shuffle& shuffle) override {
    if (__cudalab_is_profiled) record({shuffle.site, 0, 0, Move::Kind::shuffle});
  }
  void on_matrix_product(unsigned operations) override {
    if (__cudalab_is_profiled) record({current_site(), operations, 0, Move::Kind::matrix_product});
  }

  /// Adds to the running thread's path.
  void record(Move move);

  [[nodiscard]] const profile::Profile& profile() const { return profile_; }

 private:
  struct TracedBlock {
    std::vector<Path> paths;  // Since the last barrier.
    Cache l1{profile::card::kL1Bytes};
    double cycles = 0;
    bool is_traced = false;
  };

  /// A launch's first blocks are traced, until they have made so many moves. The rest is scaled up.
  struct Sample {
    std::uint64_t most_moves = 0;
    std::uint64_t moves = 0;
    std::uint64_t dropped_moves = 0;  // From paths that were too long to keep.
    std::uint64_t steps = 0;
    std::uint64_t untraced_steps = 0;
    double blocks = 0;
    double block_cycles = 0;
    double longest_cycles = 0;
  };

  [[gnu::cold]] void record_access(Access access);
  void replay_block(const Block& block);
  void count_steps();
  void add(const profile::Transfers& transfers);
  profile::Kernel summary_of(Launch& launch);

  std::vector<TracedBlock> blocks_;
  Sample sample_;
  std::uint64_t counted_steps_ = 0;
  Replayed replayed_;
  profile::Profile profile_;
};

}  // namespace cudalab::sim
