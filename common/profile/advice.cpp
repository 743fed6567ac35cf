#include "profile/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "profile/card.hpp"
#include "profile/facts.hpp"

namespace cudalab::profile {
namespace {

const Line* line_with_most(const Kernel& kernel, const auto& amount) {
  const auto most = std::ranges::max_element(kernel.lines, {}, [&](const Line& line) {
    return line.where.line == 0 ? -1.0 : amount(line.counts);
  });
  return most == kernel.lines.end() ? nullptr : &*most;
}

const char* question_on(Use use) {
  if (is_atomic(use)) return "could each lane or warp have counters of its own?";
  if (use == Use::constant_load)
    return "constant memory serves one address at a time: where else could this table lie?";
  return is_shared(use) ? "how far apart are the words that neighbouring lanes touch, and what "
                          "would padding change?"
                        : "how could neighbouring lanes touch neighbouring elements?";
}

/// The line that wastes most of these requests' cost, if the waste is a fifth of it all or more.
/// A cache may serve the waste for nothing, so it counts only up to the line's `traffic`.
std::optional<Advice> worst_pattern(const Kernel& kernel, std::initializer_list<Use> uses,
                                    double Counts::* traffic = nullptr) {
  const Counts total = kernel.total();
  const auto cost_of = [&](const Counts& counts, Use use) {
    return traffic == nullptr ? counts[use].cost : std::min(counts[use].cost, counts.*traffic);
  };
  double worst = 0;
  for (const Use use : uses) worst += cost_of(total, use) / 5;
  std::optional<Advice> advice;
  for (const Line& line : kernel.lines) {
    for (const Use use : uses) {
      const Requests& requests = line.counts[use];
      const double waste =
          cost_of(line.counts, use) - std::max(requests.least_cost, requests.count);
      if (!is_wasteful(requests) || waste <= worst) continue;
      worst = waste;
      const bool stores = use == Use::global_store || use == Use::shared_store;
      const char* what = is_atomic(use) ? "atomics" : stores ? "stores" : "loads";
      advice = {fmt::format("These {} take {}.", what, cost_text(use, requests)), question_on(use),
                &line};
    }
  }
  return advice;
}

std::optional<Advice> scattered_requests(const Kernel& kernel, double Counts::* traffic = nullptr) {
  return worst_pattern(kernel, {Use::global_load, Use::global_store}, traffic);
}

std::optional<Advice> idle_lanes(const Kernel& kernel) {
  const auto of_requests = [](const Counts& counts) {
    Requests all;
    for (const Requests& requests : counts.requests) all.add(requests);
    return all;
  };
  const Counts total = kernel.total();
  const Requests requests = of_requests(total);
  // The test that sends lanes away has them all active, so the requests behind it tell more.
  const bool by_requests = requests.lanes < 0.5 * card::kWarpSize * requests.count;
  const double lanes = by_requests ? requests.lanes / requests.count : active_lanes(total);
  if (lanes > 0.7 * card::kWarpSize) return std::nullopt;
  return Advice{
      fmt::format("Only {:.1f} of a warp's 32 lanes take part in an average {}.", lanes,
                  by_requests ? "access" : "instruction"),
      "how could the threads that have work be neighbours, and have the same amount?",
      line_with_most(kernel, [&](const Counts& counts) {
        return by_requests ? card::kWarpSize * of_requests(counts).count - of_requests(counts).lanes
                           : card::kWarpSize * counts.instructions - counts.lane_instructions;
      })};
}

Advice on_instructions(const Kernel& kernel, const Line* busiest) {
  const Counts total = kernel.total();
  if (total[Use::constant_load].cost > total.instructions / 4) {
    if (const auto advice = worst_pattern(kernel, {Use::constant_load})) return *advice;
  }
  return idle_lanes(kernel).value_or(Advice{"The schedulers are busy all the time.",
                                            total.double_operations > total.operations / 2
                                                ? "most of its arithmetic is in double: does it "
                                                  "have to be? A literal needs an f to be a float."
                                                : "which of these instructions does the problem "
                                                  "need? A division or a % takes about twenty.",
                                            busiest});
}

Advice on_l1(const Kernel& kernel, const Line* busiest) {
  const Counts total = kernel.total();
  const auto uses = {Use::shared_load, Use::shared_store, Use::shared_atomic};
  double shared = 0;
  for (const Use use : uses) shared += total[use].cost;
  if (shared + total.shuffles < total.l1_cycles / 2) {
    // Lanes that share a float leave its sector unused, but cost no more than a coalesced load.
    const bool is_scattered =
        std::ranges::any_of(std::array{Use::global_load, Use::global_store},
                            [&](Use use) { return total[use].cost > 4 * total[use].count; });
    return (is_scattered ? scattered_requests(kernel) : std::nullopt)
        .value_or(Advice{"The cache serves most of its loads, but it has to serve too many.",
                         "which values could a block load once, or a thread keep in a register?",
                         busiest});
  }
  return worst_pattern(kernel, uses)
      .value_or(idle_lanes(kernel).value_or(Advice{
          "It makes many accesses or shuffles for the arithmetic that it does.",
          "how could a thread do more with each value that it has in a register?", busiest}));
}

std::optional<Advice> too_few_threads(const Kernel& kernel) {
  const double room = card::kMultiprocessors * std::max(occupancy_of(kernel).blocks / 2, 1);
  if (blocks_on_model(kernel) >= room) return std::nullopt;
  const std::string blocks = whole(kernel.blocks / kernel.launches);
  if (!kernel.has_fixed_grid) {
    return Advice{fmt::format("A grid of {} is too small to fill the device.", blocks),
                  "is the case that small, or could the work go to more blocks?"};
  }
  return Advice{
      fmt::format("Its grid stays at {} when the problem grows, and an {} has {} multiprocessors.",
                  blocks, card::kName, card::kAllMultiprocessors),
      "how could the number of blocks follow the problem, or the device?"};
}

Advice on_latency(const Kernel& kernel) {
  if (const auto advice = too_few_threads(kernel)) return *advice;
  const Occupancy occupancy = occupancy_of(kernel);
  if (kernel.longest_cycles >
      2 * kernel.block_cycles / (card::kMultiprocessors * occupancy.blocks)) {
    return {"Its slowest block runs long after the others have ended.",
            "how could every thread get about the same amount of work?"};
  }
  const Line* slowest =
      line_with_most(kernel, [](const Counts& counts) { return counts.wait_cycles; });
  if (occupancy.warps <= card::kWarps / 2) {
    return {fmt::format("A multiprocessor holds only {} of its warps, because of {}. They are too "
                        "few to cover each other's waits.",
                        occupancy.warps, occupancy.bound),
            "could more warps fit, or each have more loads under way at once?", slowest};
  }
  return idle_lanes(kernel).value_or(Advice{
      "Its warps spend most of their time waiting, with few bytes under way.",
      "how could a thread ask for more at once, such as a float4 or several elements?", slowest});
}

Advice on_limiter(Limiter limiter, const Kernel& kernel) {
  const Line* busiest = line_with_most(
      kernel, [&](const Counts& counts) { return demand_on(limiter, kernel, counts); });
  switch (limiter) {
    case Limiter::dram:
      return scattered_requests(kernel, &Counts::dram_sectors)
          .value_or(Advice{
              "Little of what it fetches is wasted, so only fewer bytes can help.",
              "is anything read or written more than once? If not, there is nothing to mend."});
    case Limiter::l2:
      return scattered_requests(kernel, &Counts::l2_sectors)
          .value_or(Advice{"Many blocks fetch the same data.",
                           "how could a block make more use of what it has fetched?", busiest});
    case Limiter::l1:
      return on_l1(kernel, busiest);
    case Limiter::instructions:
      return on_instructions(kernel, busiest);
    case Limiter::tensor_cores:
      return {"There is nothing to mend."};
    case Limiter::atomics:
      return {
          fmt::format("{} of them queue at one line of the cache.", whole(kernel.hottest_turns)),
          "how could a block combine its updates first, and make fewer?",
          line_with_most(kernel,
                         [](const Counts& counts) { return counts[Use::global_atomic].lanes; })};
    case Limiter::latency:
      return on_latency(kernel);
    case Limiter::blocks:
      return {"A block ends sooner than the next can be started.",
              "how could a block get more threads, or a thread more work?"};
    case Limiter::launches:
      return {"A launch has too little work to pay for itself.",
              "is the case that small, or could fewer launches, or a graph, do the same?"};
  }
  return {};
}

}  // namespace

Advice advice_on(const Profile& profile) {
  if (profile.kernels.empty()) return {"No kernel ran."};
  const Kernel& kernel = costliest_kernel(profile);
  const Limiter limiter = limiters_of(kernel).front();
  const bool leaves_some_idle =
      blocks_on_model(kernel) < card::kMultiprocessors && limiter != Limiter::launches;
  Advice advice = leaves_some_idle ? on_latency(kernel) : on_limiter(limiter, kernel);
  advice.text =
      fmt::format("`{}` is limited by {}. {}", kernel.name, description_of(limiter), advice.text);
  if (kernel.local_bytes >= 32) {
    advice.text += fmt::format(" Each thread also has {} bytes that found no room in registers.",
                               kernel.local_bytes);
  }
  // A kernel's own faults come first: they are what its author can most often mend.
  const double others = cost_of(profile.transfers);
  if (limiter != Limiter::dram || advice.line != nullptr || others < cost_of(profile) / 2) {
    return advice;
  }
  const bool allocates =
      cost_of(Transfers{.allocations = profile.transfers.allocations}) > others / 2;
  return {fmt::format("{} cost more than the kernels, and `{}` is already limited by {}.",
                      allocates ? "`cudaMalloc` and `cudaFree`" : "Copies and fills", kernel.name,
                      description_of(limiter)),
          allocates ? "could the memory be kept, or come from `cudaMallocAsync`?"
                    : "could the data stay on the device, or be copied while kernels run?"};
}

}  // namespace cudalab::profile
