#include "profile/facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "profile/card.hpp"
#include "support/text.hpp"

namespace cudalab::profile {
namespace {

std::string counted(double number, const std::string& one, const std::string& several) {
  return whole(number) + " " + (whole(number) == "1" ? one : several);
}

Fact fact_of(Use use, const Requests& requests) {
  constexpr std::array kLabels{"global loads",  "global stores",  "global atomics", "shared loads",
                               "shared stores", "shared atomics", "constant loads"};
  const double lanes = requests.lanes / requests.count;
  const bool is_partial = !is_atomic(use) && lanes < 0.9 * card::kWarpSize;
  return {kLabels.at(static_cast<std::size_t>(use)),
          counted(requests.count, "request", "requests") +
              (is_partial ? fmt::format(" of {:.1f} lanes, ", lanes) : ", ") +
              cost_text(use, requests)};
}

Fact lanes_fact(const Counts& counts) {
  return {"active lanes", fmt::format("{:.1f} of 32", active_lanes(counts))};
}

Fact barriers_fact(const Counts& counts, const Kernel& kernel) {
  return {"barriers", fmt::format("{:.4g} in each block", counts.barriers / kernel.blocks)};
}

Fact operations_fact(const Counts& total) {
  const double operations = total.operations + total.matrix_operations;
  if (operations == 0) return {"operations", "none in floating point"};
  std::string number = whole(operations);
  if (total.double_operations > 0) {
    number += fmt::format(", {:.0f}% in double", 100 * total.double_operations / operations);
  }
  if (intensity_of(total) == 0) return {"operations", number};
  return {"operations",
          fmt::format("{}: {:.3g} for each byte requested, {:.3g} for each that misses the caches",
                      number, intensity_of(total),
                      operations / total.dram_sectors / card::kSectorBytes)};
}

Fact occupancy_fact(const Kernel& kernel) {
  const Occupancy occupancy = occupancy_of(kernel);
  return {"occupancy", fmt::format("at most {}%, set by {}: {} on a multiprocessor",
                                   100 * occupancy.warps / card::kWarps, occupancy.bound,
                                   counted(occupancy.blocks, "block", "blocks"))};
}

Fact resources_fact(const Kernel& kernel) {
  std::string text = kernel.registers == 0 ? "registers not known (nvcc counts them)"
                                           : fmt::format("{} registers", kernel.registers);
  if (kernel.local_bytes != 0)
    text += fmt::format(", {} bytes of local memory", kernel.local_bytes);
  return {"resources",
          fmt::format("{}, {} bytes of shared memory", text, whole(kernel.shared_bytes))};
}

Fact limiter_fact(const Kernel& kernel) {
  const auto order = limiters_of(kernel);
  const Counts total = kernel.total();
  return {"limiter",
          fmt::format("{} (an estimate); next, at {:.0f}% of that, {}", description_of(order[0]),
                      100 * demand_on(order[1], kernel, total) / demand_on(order[0], kernel, total),
                      description_of(order[1]))};
}

}  // namespace

std::string whole(double number) { return with_commas(fmt::format("{:.0f}", number)); }

const char* description_of(Limiter limiter) {
  constexpr std::array kDescriptions{"the memory's bandwidth",
                                     "the L2 cache",
                                     "shared memory and the L1 cache",
                                     "instructions",
                                     "the tensor cores",
                                     "contended atomics",
                                     "latency",
                                     "starting blocks",
                                     "the cost of a launch"};
  return kDescriptions.at(static_cast<std::size_t>(limiter));
}

std::string shape_of(const Kernel& kernel) {
  return fmt::format("{}, {} of {}", counted(kernel.launches, "launch", "launches"),
                     counted(kernel.blocks, "block", "blocks"),
                     counted(kernel.threads, "thread", "threads"));
}

std::string cost_text(Use use, const Requests& requests) {
  const auto [count, lanes, cost, least] = requests;
  if (is_atomic(use)) {
    return fmt::format("{:.1f} lanes each, up to {:.1f} at one {}", lanes / count, cost / count,
                       is_shared(use) ? "bank" : "address");
  }
  if (use == Use::constant_load) return fmt::format("{:.1f} addresses each", cost / count);
  if (!is_shared(use)) {
    return fmt::format("{:.1f} sectors each, {:.0f}% of their bytes used", cost / count,
                       100 * least / cost);
  }
  return fmt::format(
      "{:.1f} wavefronts each, {}", cost / count,
      cost < 1.02 * least ? "no conflicts" : fmt::format("where {:.1f} would do", least / count));
}

bool is_wasteful(const Requests& requests) {
  return requests.cost >= 1.5 * std::max(requests.least_cost, requests.count) && requests.count > 0;
}

double active_lanes(const Counts& counts) {
  return counts.instructions > 0 ? counts.lane_instructions / counts.instructions : card::kWarpSize;
}

double intensity_of(const Counts& counts) {
  const double sectors = counts[Use::global_load].cost + counts[Use::global_store].cost;
  if (sectors == 0) return 0;
  return (counts.operations + counts.matrix_operations) / sectors / card::kSectorBytes;
}

std::vector<Fact> facts_of(const Kernel& kernel) {
  const Counts total = kernel.total();
  std::vector<Fact> facts;
  for (const Use use : kUses) {
    if (total[use].count > 0) facts.push_back(fact_of(use, total[use]));
  }
  if (kernel.hottest_turns > 0) {
    facts.push_back({"contention", counted(kernel.hottest_turns, "atomic queues", "atomics queue") +
                                       " at the busiest line of the cache"});
  }
  facts.push_back(lanes_fact(total));
  if (total.barriers > 0) facts.push_back(barriers_fact(total, kernel));
  facts.insert(facts.end(), {operations_fact(total), resources_fact(kernel), occupancy_fact(kernel),
                             limiter_fact(kernel)});
  return facts;
}

std::vector<Fact> facts_of(const Line& line, const Kernel& kernel) {
  constexpr double kLeastShare = 0.02;
  const Counts total = kernel.total();
  const Counts& counts = line.counts;
  std::vector<Fact> facts;
  for (const Use use : kUses) {
    const bool matters = use == Use::global_atomic || use == Use::constant_load ||
                         counts.l1_cycles >= kLeastShare * total.l1_cycles ||
                         counts.dram_sectors > kLeastShare * total.dram_sectors;
    if (counts[use].count > 0 && matters) facts.push_back(fact_of(use, counts[use]));
  }
  const bool is_busy = counts.instructions >= 5 * kLeastShare * total.instructions;
  if (is_busy && facts.empty() && active_lanes(counts) < 0.9 * card::kWarpSize) {
    facts.push_back(lanes_fact(counts));
  }
  if (counts.barriers > 0) facts.push_back(barriers_fact(counts, kernel));
  return facts;
}

std::string caveat() {
  return fmt::format(
      "Counts are the simulator's. Limiters and costs are estimates, from a model of {} of an {}'s "
      "{} multiprocessors with their share of its memory. No GPU was timed.",
      card::kMultiprocessors, card::kName, card::kAllMultiprocessors);
}

}  // namespace cudalab::profile
