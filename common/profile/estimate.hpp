/// @file
/// Estimates from a profile's counts what limits a kernel, and what it costs. A cost is for
/// comparing with another: it is never shown as a time.
#pragma once

#include <array>

#include "profile/profile.hpp"

namespace cudalab::profile {

/// What a kernel can run short of.
enum class Limiter : std::uint8_t {
  dram,
  l2,
  l1,
  instructions,
  tensor_cores,
  atomics,
  latency,
  blocks,
  launches
};

constexpr std::array kLimiters{Limiter::dram,         Limiter::l2,           Limiter::l1,
                               Limiter::instructions, Limiter::tensor_cores, Limiter::atomics,
                               Limiter::latency,      Limiter::blocks,       Limiter::launches};

/// How many of a kernel's blocks a multiprocessor holds at once.
struct Occupancy {
  int blocks = 0;
  int warps = 0;
  const char* bound = "";  ///< What keeps one more out, such as "registers".
};

Occupancy occupancy_of(const Kernel& kernel);

/// The blocks of one launch that fall to the model's multiprocessors. A fixed grid has to serve
/// the whole card, so they get only their share of it.
double blocks_on_model(const Kernel& kernel);

/// The cost of some of a kernel's work, or of all, if this limiter were the only one.
double demand_on(Limiter limiter, const Kernel& kernel, const Counts& counts);

/// All limiters, the tightest first.
std::array<Limiter, kLimiters.size()> limiters_of(const Kernel& kernel);

/// The profile must have a kernel.
const Kernel& costliest_kernel(const Profile& profile);

/// In nanoseconds of the model's card.
double cost_of(const Kernel& kernel);
double cost_of(const Transfers& transfers);
double cost_of(const Profile& profile);

}  // namespace cudalab::profile
