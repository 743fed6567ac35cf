#include "profile/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "profile/card.hpp"

namespace cudalab::profile {
namespace {

constexpr double kDramShare = card::kDramBytesPerNs * card::kDramEfficiency * card::kShare;

int round_up(int number, int step) { return (number + step - 1) / step * step; }

}  // namespace

Occupancy occupancy_of(const Kernel& kernel) {
  constexpr int kReservedBytes = 1024;  // Of shared memory, for each block.
  const int warps = round_up(std::max(kernel.threads, 1), card::kWarpSize) / card::kWarpSize;
  Occupancy most{card::kWarps / warps, 0, "the number of warps"};
  const auto limit = [&](int blocks, const char* bound) {
    if (blocks < most.blocks) most = {std::max(blocks, 1), 0, bound};
  };
  limit(card::kBlocks, "the number of blocks");
  limit(card::kSharedBytes / round_up(kernel.shared_bytes + kReservedBytes, 128), "shared memory");
  if (kernel.registers != 0) {  // Each scheduler has a quarter, and hands them out in eights.
    const int of_warp = round_up(kernel.registers, 8) * card::kWarpSize;
    limit(card::kRegisters / card::kSchedulers / of_warp * card::kSchedulers / warps, "registers");
  }
  most.warps = most.blocks * warps;
  return most;
}

double blocks_on_model(const Kernel& kernel) {
  return kernel.blocks / kernel.launches * (kernel.has_fixed_grid ? card::kShare : 1);
}

double demand_on(Limiter limiter, const Kernel& kernel, const Counts& counts) {
  const double busy = std::min(card::kMultiprocessors, blocks_on_model(kernel));
  const double cycles_per_ns = busy * card::kCyclesPerNs;
  switch (limiter) {
    case Limiter::dram:
      return counts.dram_sectors * card::kSectorBytes / kDramShare;
    case Limiter::l2:
      return (counts.l2_sectors + card::kPartialWriteSectors * counts.l2_partial_writes) /
             card::kL2SectorsPerCycle / cycles_per_ns;
    case Limiter::l1:
      return counts.l1_cycles / cycles_per_ns;
    case Limiter::instructions:
      return counts.instructions / card::kSchedulers / cycles_per_ns;
    case Limiter::tensor_cores:
      return counts.matrix_operations / card::kMatrixOperationsPerCycle / card::kMatrixEfficiency /
             cycles_per_ns;
    case Limiter::atomics:  // More multiprocessors would all queue at the same line.
      return kernel.hottest_turns * card::kAtomicTurnNs / card::kShare;
    case Limiter::latency: {
      const double at_once =
          std::min(card::kMultiprocessors * occupancy_of(kernel).blocks, blocks_on_model(kernel));
      return std::max(kernel.longest_cycles, kernel.block_cycles / at_once) / card::kCyclesPerNs;
    }
    case Limiter::blocks:
      return kernel.launches * blocks_on_model(kernel) * card::kBlockStartNs / card::kShare;
    case Limiter::launches:
      return (kernel.launches - kernel.graph_launches) * card::kLaunchNs +
             kernel.graph_launches * card::kGraphLaunchNs;
  }
  return 0;
}

std::array<Limiter, kLimiters.size()> limiters_of(const Kernel& kernel) {
  const Counts total = kernel.total();
  std::array order = kLimiters;
  std::ranges::stable_sort(order, std::greater(),
                           [&](Limiter limiter) { return demand_on(limiter, kernel, total); });
  return order;
}

// The units work at the same time, so the busiest decides, but not quite alone.
double cost_of(const Kernel& kernel) {
  constexpr double kPower = 3;
  const Counts total = kernel.total();
  double sum = 0;
  for (const Limiter limiter : kLimiters) {
    if (limiter != Limiter::launches) sum += std::pow(demand_on(limiter, kernel, total), kPower);
  }
  return std::pow(sum, 1 / kPower) + demand_on(Limiter::launches, kernel, total);
}

const Kernel& costliest_kernel(const Profile& profile) {
  return *std::ranges::max_element(profile.kernels, {},
                                   [](const Kernel& one) { return cost_of(one); });
}

double cost_of(const Transfers& transfers) {
  return transfers.count * card::kLaunchNs + transfers.allocations * card::kAllocationNs +
         transfers.device_bytes / kDramShare +
         transfers.host_bytes / (card::kHostBytesPerNs * card::kShare);
}

double cost_of(const Profile& profile) {
  double cost = cost_of(profile.transfers);
  for (const Kernel& kernel : profile.kernels) cost += cost_of(kernel);
  return cost;
}

}  // namespace cudalab::profile
