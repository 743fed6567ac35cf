/// @file
/// Puts lanes' accesses back together into the warp-wide requests that a GPU would make, and counts
/// their sectors and bank conflicts.
#pragma once

#include <map>

#include "sim/observers/notes.hpp"
#include "sim/observers/request.hpp"

namespace cudalab::sim {

class RequestCosts final : public Observer {
 public:
  void on_launch_start(Launch& launch) override;
  void on_block_start(const Block& block) override;
  void on_block_end(const Block& block) override;
  void on_launch_end(Launch& launch) override;

  [[gnu::always_inline]] void on_access(const Access& access) override {
    const bool is_request = access.effect() != Effect::atomic && access.op != Op::arrival;
    if (is_request && wants_samples()) sample(access.copy());
  }

  [[nodiscard]] bool wants_samples() const { return wanted_[machine.running.thread->slot] != 0; }

 private:
  /// One load or store in the code, in one kind of memory.
  struct Instruction {
    Site site;
    bool is_shared;
    bool writes;

    auto operator<=>(const Instruction&) const = default;
  };

  struct Sample : Request {
    Allocation* allocation = nullptr;
  };

  /// A lane's nth execution of an instruction belongs to the warp's nth request.
  struct Executions {
    std::array<std::uint16_t, kWarpSize> by_lane{};
    std::vector<Sample> requests;
  };

  struct Verdict {
    Requests of_full_warps;
    const Allocation* allocation = nullptr;
  };

  [[gnu::cold]] void sample(Access access);
  void add(const Instruction& instruction, const Sample& request);

  std::uint64_t warps_left_ = 0;
  std::map<const KernelInfo*, unsigned> launches_;
  std::array<std::uint16_t, kThreadSlots> wanted_{};  // How many more samples.
  std::array<std::map<Instruction, Executions>, kWarpSlots> warps_;
  std::map<Instruction, Verdict> verdicts_;
};

}  // namespace cudalab::sim
