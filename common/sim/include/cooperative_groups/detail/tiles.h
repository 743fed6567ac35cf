/// @file
/// Tiles whose size is a constant: a part of a warp, or several warps.
#pragma once

#include "../../cudalab_barrier.h"
#include "lanes.h"

namespace cooperative_groups {
namespace detail {

template <unsigned kSize>
class LaneTile : public coalesced_group {
 public:
  template <class Parent>
  CUDALAB_DEVICE explicit LaneTile(const Parent& parent)
      : coalesced_group(~0U >> (32 - kSize) << own_lane() / kSize * kSize,
                        parent.thread_rank() / kSize, (parent.size() + kSize - 1) / kSize) {}

  template <class T>
  CUDALAB_DEVICE T shfl_xor(T value, unsigned mask) const {
    // A lane that would read a later tile reads itself.
    const bool is_later = (own_lane() ^ mask) % 32 / kSize > own_lane() / kSize;
    return shfl(value, is_later ? thread_rank() : thread_rank() ^ mask);
  }
};

/// Its warps meet at a barrier in shared memory, and pass values through there.
template <unsigned kSize>
class WarpsTile {
 public:
  static constexpr unsigned kWarps = kSize / 32;

  template <class Parent>
  CUDALAB_DEVICE explicit WarpsTile(const Parent& parent)
      : index_(parent.thread_rank() / kSize), siblings_((parent.size() + kSize - 1) / kSize) {
    parent.sync();  // An earlier tile may still be using the barrier.
    if (thread_rank() == 0) barrier().start(kWarps);
    parent.sync();
  }

  CUDALAB_DEVICE static unsigned thread_rank() { return thread_block::thread_rank() % kSize; }
  CUDALAB_DEVICE unsigned meta_group_rank() const { return index_; }
  CUDALAB_DEVICE unsigned meta_group_size() const { return siblings_; }

  CUDALAB_DEVICE void sync() const {
    __syncwarp();
    if (own_lane() == 0) barrier().wait(barrier().arrive());
    __syncwarp();
  }

  /// Combines the values that the last lanes of the warps from `first` to `last` give.
  template <class T, class Combine>
  CUDALAB_DEVICE T combine_warps(T value, unsigned first, unsigned last, Combine&& combine) const {
    // Bytes, since a type with a constructor cannot be __shared__.
    alignas(T) __shared__ char warp_values[32 * sizeof(T)];
    T* values = reinterpret_cast<T*>(warp_values) + thread_block::thread_rank() / kSize * kWarps;
    if (own_lane() == 31)
      memcpy(static_cast<void*>(values + thread_rank() / 32), &value, sizeof(T));
    sync();
    T result = values[first];
    for (unsigned warp = first + 1; warp <= last; ++warp) result = combine(result, values[warp]);
    sync();
    return result;
  }

  /// All threads have to name the same rank.
  template <class T>
  CUDALAB_DEVICE T shfl(T value, unsigned rank) const {
    const unsigned warp = rank % kSize / 32;
    return combine_warps(shuffle(~0U, value, rank), warp, warp, [](T only, T) { return only; });
  }
  CUDALAB_DEVICE int any(int predicate) const {
    return combine_warps(__any_sync(~0U, predicate), 0, kWarps - 1,
                         [](int a, int b) { return a | b; });
  }
  CUDALAB_DEVICE int all(int predicate) const { return !any(!predicate); }

 private:
  CUDALAB_DEVICE static cudalab::device::BlockBarrier& barrier() {
    __shared__ cudalab::device::BlockBarrier tile_barriers[1024 / kSize];
    return tile_barriers[thread_block::thread_rank() / kSize];
  }

  unsigned index_;
  unsigned siblings_;
};

template <unsigned kSize>
using Tile = std::conditional_t<kSize <= 32, LaneTile<kSize>, WarpsTile<kSize>>;

}  // namespace detail

template <unsigned kSize, class Parent = void>
class thread_block_tile : public detail::Tile<kSize> {
  static_assert(kSize != 0 && kSize <= 1024 && (kSize & (kSize - 1)) == 0,
                "the size of a tile must be a power of two");

 public:
  CUDALAB_DEVICE thread_block_tile(const detail::Tile<kSize>& tile) : detail::Tile<kSize>(tile) {}
  template <class Other>
  CUDALAB_DEVICE thread_block_tile(const thread_block_tile<kSize, Other>& other)
      : detail::Tile<kSize>(static_cast<const detail::Tile<kSize>&>(other)) {}

  CUDALAB_DEVICE static constexpr unsigned size() { return kSize; }
  CUDALAB_DEVICE static constexpr unsigned num_threads() { return kSize; }
  CUDALAB_DEVICE static unsigned thread_rank() { return thread_block::thread_rank() % kSize; }
};

template <unsigned kSize, class Parent>
CUDALAB_DEVICE thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  return detail::Tile<kSize>(parent);
}

CUDALAB_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(thread_block()); }

}  // namespace cooperative_groups
