/// @file
/// One memory instruction of a warp, and what it costs a GPU.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "profile/card.hpp"
#include "sim/machine/limits.hpp"

namespace cudalab::sim {

constexpr unsigned kSectorBytes = profile::card::kSectorBytes;

struct Request {
  /// The different pieces of memory that some lanes touch, by number and in order.
  struct Pieces {
    std::array<std::uint64_t, kWarpSize> numbers;
    std::array<std::uint8_t, kWarpSize> lanes;  ///< How many touch each.
    unsigned count = 0;

    [[nodiscard]] const std::uint64_t* begin() const { return numbers.data(); }
    [[nodiscard]] const std::uint64_t* end() const { return begin() + count; }
  };

  std::array<std::uint64_t, kWarpSize> addresses{};
  unsigned lanes = 0;  ///< A mask of those that take part.
  unsigned bytes = 0;  ///< For each: a power of two, to which its address is aligned.

  void add(unsigned lane, std::uint64_t address, unsigned size) {
    addresses[lane] = address;
    lanes |= 1U << lane;
    bytes = size;
  }

  template <class Test>
  [[nodiscard]] bool all_lanes(const Test& holds) const {
    for (unsigned rest = lanes; rest != 0; rest &= rest - 1) {
      if (!holds(std::countr_zero(rest))) return false;
    }
    return true;
  }

  /// `size` is a power of two, and no less than #bytes.
  [[nodiscard]] Pieces pieces(unsigned size, unsigned among = ~0U) const {
    Pieces found;
    unsigned touched = 0;
    for (unsigned rest = lanes & among; rest != 0; rest &= rest - 1) {
      found.numbers[touched++] = addresses[std::countr_zero(rest)] >> std::countr_zero(size);
    }
    std::sort(found.numbers.begin(), found.numbers.begin() + touched);
    for (unsigned i = 0; i < touched; ++i) {
      if (i == 0 || found.numbers[i] != found.numbers[found.count - 1]) {
        found.numbers[found.count] = found.numbers[i];
        found.lanes[found.count++] = 0;
      }
      ++found.lanes[found.count - 1];
    }
    return found;
  }

  [[nodiscard]] unsigned distinct_bytes() const { return pieces(bytes).count * bytes; }

  /// The banks serve 128 bytes at a time, so wide values go by half or quarter warps.
  [[nodiscard]] unsigned lanes_at_once() const { return kWarpSize / std::max(bytes / 4, 1U); }

  /// Its passes through the banks of shared memory. Lanes that read or write one word share a pass,
  /// but those that update it take turns.
  [[nodiscard]] Requests passes(unsigned at_once, bool takes_turns = false) const {
    const unsigned size = std::max(bytes, 4U);
    Requests sum{.count = 1};
    for (unsigned first = 0; first < kWarpSize; first += at_once) {
      const Pieces words = pieces(size, ~0U >> (kWarpSize - at_once) << first);
      std::array<unsigned, kWarpSize> load{};
      for (unsigned i = 0; i < words.count; ++i) {
        load[words.numbers[i] * size / 4 % kWarpSize] += takes_turns ? words.lanes[i] : 1;
      }
      sum.cost += std::ranges::max(load);
      sum.least_cost += words.count != 0 ? 1 : 0;
    }
    return sum;
  }
};

}  // namespace cudalab::sim
