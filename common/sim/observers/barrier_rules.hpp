/// @file
/// Finds barriers that some of a block's threads go around.
#pragma once

#include "sim/observers/notes.hpp"

namespace cudalab::sim {

class BarrierRules final : public Observer {
 public:
  void on_block_start(const Block& block) override { absent_[block.slot] = {}; }
  void on_barrier(const Block& block) override;

  void on_thread_end(const Thread& thread) override {
    Absent& absent = absent_[machine.running.block->slot];
    const Thread*& first = thread.returned_at != 0 ? absent.returned : absent.ran_to_the_end;
    if (first == nullptr) first = &thread;
  }

 private:
  struct Absent {
    const Thread* returned = nullptr;
    const Thread* ran_to_the_end = nullptr;
    /// Where threads first met at two lines. That is a fault only if some then have barriers left.
    std::optional<Fault> first_parting{};
  };

  std::array<Absent, kBlockSlots> absent_{};
};

}  // namespace cudalab::sim
