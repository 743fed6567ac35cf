/// @file
/// Which sectors a cache of a given size would hold.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/observers/request.hpp"

namespace cudalab::sim {

/// Sets of eight, each of which drops the sector that it has not seen for longest.
class Cache {
 public:
  explicit Cache(std::size_t bytes) : set_count_(bytes / kSectorBytes / kWays) {}

  void clear() { ++era_; }

  /// Whether it held the sector, as it does afterwards.
  bool touch(std::uint64_t sector) {
    sets_.resize(set_count_);
    Set& set = sets_[(sector * 0x9e3779b97f4a7c15 >> 32) % set_count_];
    if (set.era != era_) set = {era_};
    const auto way = std::find(set.tags.begin(), set.tags.end() - 1, sector + 1);
    const bool was_held = *way == sector + 1;
    std::copy_backward(set.tags.begin(), way, way + 1);
    set.tags[0] = sector + 1;
    return was_held;
  }

 private:
  static constexpr std::size_t kWays = 8;

  struct Set {
    std::uint64_t era = 0;
    std::array<std::uint64_t, kWays> tags{};  // 0 for none.
  };

  std::size_t set_count_;
  std::vector<Set> sets_;
  std::uint64_t era_ = 1;
};

}  // namespace cudalab::sim
