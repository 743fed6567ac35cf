/// @file
/// Barriers, and the shuffles, votes and reductions among the lanes of a warp.

#include <fmt/core.h>

#include <bit>

#include "sim/api/arithmetic.hpp"
#include "sim/machine/barriers.hpp"
#include "sim/observers/all.hpp"

namespace cudalab::sim {
namespace {

using Direction = cudalab::device::Shuffle;

abi::Loaded take_from_source(const Warp& warp, unsigned group, unsigned lane) {
  const unsigned source = warp.lanes[lane].source;
  if ((group >> source & 1) != 0) return {warp.lanes[source].offer, warp.lanes[source].origin};
  return {std::uint64_t{kUnsetWord} << 32 | kUnsetWord, warp.lanes[lane].site};
}

abi::Loaded lanes_alike(const Warp& warp, unsigned group, unsigned lane) {
  std::uint64_t alike = 0;
  for_each_lane(group, [&](unsigned other) {
    if (warp.lanes[other].offer == warp.lanes[lane].offer) alike |= 1U << other;
  });
  return {std::uint64_t{group} << 32 | alike, 0};
}

/// A reduction says in Lane::source what it does.
abi::Loaded combine_lanes(const Warp& warp, unsigned group, unsigned lane) {
  const Lane& first = warp.lanes[std::countr_zero(group)];
  if (&first != &warp.lanes[lane]) return {first.result, first.result_origin};
  abi::Loaded result{first.offer, first.origin};
  for_each_lane(group & (group - 1), [&](unsigned other) {
    result = {updated(Update(first.source % 256), Number(first.source / 256), 4, result.bits,
                      warp.lanes[other].offer),
              std::max(result.origin, warp.lanes[other].origin)};
  });
  return result;
}

/// A lane that would read outside its group of `width` lanes reads itself.
unsigned source_lane(unsigned lane, Direction direction, unsigned operand, unsigned width) {
  operand %= kWarpSize;
  const unsigned first = lane & -width;
  const unsigned last = lane | ((width - 1) % kWarpSize);
  if (direction == Direction::indexed) return first | (operand & (width - 1));
  if (direction == Direction::up) return lane >= first + operand ? lane - operand : lane;
  const unsigned source = direction == Direction::down ? lane + operand : lane ^ operand;
  return source <= last ? source : lane;
}

}  // namespace
}  // namespace cudalab::sim

using namespace cudalab::sim;

// One function that ends in the switch of stacks, so that no return has to follow it.
[[gnu::flatten]] void __cudalab_barrier() { meet_block(current_site()); }

[[gnu::flatten]] void __cudalab_unaligned_barrier() {
  machine.running.block->is_barrier_unaligned = true;
  meet_block(current_site());
}

int __cudalab_count_at_barrier(bool vote) {
  machine.running.block->votes += vote ? 1 : 0;
  meet_block(current_site());
  return machine.running.block->tally;
}

void __cudalab_grid_barrier() { meet_grid(current_site()); }
bool __cudalab_is_cooperative() { return machine.running.launch->work.is_cooperative; }
void __cudalab_sync_warp(unsigned mask) { meet_warp({synchronize_lanes, current_site(), mask}); }
unsigned __cudalab_active_mask() { return active_mask(current_site()); }

Bits __cudalab_shuffle(unsigned mask, Bits value, Direction how, unsigned operand, int width) {
  const Site site = current_site();
  if (width > static_cast<int>(kWarpSize) || !std::has_single_bit(static_cast<unsigned>(width))) {
    fail({cudalab::Kind::warp_mask, site,
          fmt::format("a shuffle has the width {}\nIt must be 1, 2, 4, 8, 16 or 32.", width),
          "into which groups of equal size can a warp be split?"});
  }
  const unsigned source = source_lane(machine.running.thread->lane(), how, operand, width);
  const Lane lane =
      meet_warp({take_from_source, site, mask, source, value, __cudalab_cursor.origin});
  observers.on_shuffle({site, mask, source, (lane.group >> source & 1) != 0});
  __cudalab_cursor.origin = lane.result_origin;
  return lane.result;
}

Bits __cudalab_match(unsigned mask, Bits value) {
  return meet_warp({lanes_alike, current_site(), mask, 0, value}).result;
}

unsigned __cudalab_reduce(unsigned mask, unsigned value, Update update, Number number) {
  const unsigned how = static_cast<unsigned>(number) * 256 + static_cast<unsigned>(update);
  const Lane lane =
      meet_warp({combine_lanes, current_site(), mask, how, value, __cudalab_cursor.origin});
  __cudalab_cursor.origin = lane.result_origin;
  return lane.result;
}
