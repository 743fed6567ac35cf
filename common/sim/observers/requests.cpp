#include "sim/observers/requests.hpp"

#include <fmt/core.h>

#include "sim/machine/naming.hpp"
#include "sim/observers/notes.hpp"

namespace cudalab::sim {
namespace {

constexpr std::uint16_t kSamplesForEachLane = 256;

Requests cost_in_sectors(const Request& request) {
  return {1, request.pieces(kSectorBytes).count,
          (request.distinct_bytes() + kSectorBytes - 1) / kSectorBytes};
}

void operator+=(Requests& sum, const Requests& part) {
  sum.count += part.count;
  sum.cost += part.cost;
  sum.least_cost += part.least_cost;
}

}  // namespace

void RequestCosts::on_launch_start(Launch& launch) {
  // With no trace they serve only for advice, and a kernel's first launches are enough for that.
  constexpr unsigned kLaunchesForAdvice = 4;
  const bool is_wanted =
      machine.session.keeps_trace() || ++launches_[launch.work.kernel] <= kLaunchesForAdvice;
  warps_left_ = is_wanted ? machine.session.settings.profiled_warps : 0;
  verdicts_.clear();
}

void RequestCosts::on_block_start(const Block& block) {
  for (unsigned first = 0; first < block.size && warps_left_ > 0; first += kWarpSize) {
    std::fill_n(&wanted_[block.threads[first].slot], kWarpSize, kSamplesForEachLane);
    --warps_left_;
  }
}

void RequestCosts::sample(Access access) {
  if (access.allocation.space == Space::constant) return;
  const Thread& thread = *machine.running.thread;
  --wanted_[thread.slot];
  Executions& executions = warps_[thread.warp_slot()][{
      access.site, access.allocation.space == Space::shared, access.effect() == Effect::write}];
  const std::size_t nth = executions.by_lane[thread.lane()]++;
  if (nth == executions.requests.size()) executions.requests.push_back({{}, &access.allocation});
  executions.requests[nth].add(thread.lane(), address_of(access.data()), access.bytes);
}

void RequestCosts::on_block_end(const Block& block) {
  if (block.rank >= machine.session.settings.profiled_warps) return;
  for (unsigned first = 0; first < block.size; first += kWarpSize) {
    const Thread& leader = block.threads[first];
    std::fill_n(&wanted_[leader.slot], kWarpSize, 0);
    for (const auto& [instruction, executions] : std::exchange(warps_[leader.warp_slot()], {})) {
      for (const Sample& request : executions.requests) add(instruction, request);
    }
  }
}

void RequestCosts::add(const Instruction& instruction, const Sample& request) {
  Kernel& kernel = machine.running.launch->kernel();
  const Requests cost =
      instruction.is_shared ? request.passes(request.lanes_at_once()) : cost_in_sectors(request);
  if (instruction.is_shared) {
    (instruction.writes ? kernel.shared_stores : kernel.shared_loads) += cost;
  } else {
    (instruction.writes ? kernel.global_stores : kernel.global_loads) += cost;
  }
  if (!instruction.writes) notes_of(*request.allocation).traffic.loads += cost;
  if (std::popcount(request.lanes) < int{kWarpSize / 2})
    return;  // A few lanes say little about the pattern.
  Verdict& verdict = verdicts_[instruction];
  verdict.of_full_warps += cost;
  verdict.allocation = request.allocation;
}

void RequestCosts::on_launch_end(Launch& launch) {
  for (const auto& [instruction, verdict] : verdicts_) {
    const auto [count, cost, least] = verdict.of_full_warps;
    // Four neighbouring values, read one by one, are a single vector once the code is optimised.
    const bool is_costly = instruction.is_shared ? cost >= 2 * least : cost > 4 * least;
    const Kind kind = instruction.is_shared ? Kind::bank_conflict : Kind::uncoalesced;
    if (!is_costly || has_flag(instruction.site, abi::kInLibrary) ||
        !is_new_advice(kind, instruction.site))
      continue;
    const std::string detail =
        fmt::format("{}\nIn {}, a warp's {} here takes {:.3g} {}, where {:.3g} would do.",
                    buffer_name(*verdict.allocation), launch.execution.name,
                    instruction.writes ? "store" : "load", 1.0 * cost / count,
                    instruction.is_shared ? "passes" : "sectors of 32 bytes", 1.0 * least / count);
    if (instruction.is_shared) {
      advise({kind, instruction.site, "bank conflicts in " + detail,
              "words that lie a multiple of 32 apart share a bank: how far apart are the words "
              "that neighbouring threads touch?"});
    } else {
      advise({kind, instruction.site, "uncoalesced access to " + detail,
              "do threads with neighbouring threadIdx.x touch neighbouring elements?"});
    }
  }
}

}  // namespace cudalab::sim
