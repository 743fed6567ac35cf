/// @file
/// Threads run here one at a time. This goes through the paths of a warp's lanes again, in step as
/// on a GPU, and counts what each line would cost there.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "profile/card.hpp"
#include "profile/profile.hpp"
#include "sim/abi.hpp"
#include "sim/observers/cache.hpp"

namespace cudalab::sim {

/// One thing that a thread has done.
struct Move {
  /// The first seven are profile::Use's.
  enum class Kind : std::uint8_t { shuffle = 7, matrix_product, stretch };

  Site site = 0;
  std::uint64_t value = 0;  ///< An address, a number of operations, or an abi::Stretch.
  std::uint8_t bytes = 0;
  Kind kind = Kind::stretch;
  bool adds_one = false;
  std::uint8_t depth = 0;  ///< Of calls that were not inlined.
};

using Path = std::vector<Move>;

/// What the warps of one launch have in common.
struct Replayed {
  std::unordered_map<Site, profile::Counts> by_site;
  std::unordered_map<std::uint64_t, double> atomic_turns;  ///< By line of the cache.
  Cache l2{static_cast<std::size_t>(profile::card::kL2Bytes * profile::card::kShare)};
};

/// Replays what a warp has done between two barriers. Returns the cycles that it would take alone.
double replay(std::span<const Path> lanes, Cache& l1, Replayed& launch);

}  // namespace cudalab::sim
