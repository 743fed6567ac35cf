/// @file
/// The group that any other converts to, and those of a whole block and a whole grid.
#pragma once

#include "../../cuda_runtime.h"

namespace cooperative_groups {

namespace detail {
struct Inside;
}

class thread_group {
 public:
  using Count = unsigned long long;

  CUDALAB_DEVICE void sync() const {
    if (kind_ == Kind::lanes) return __syncwarp(lanes_);
    kind_ == Kind::block ? __cudalab_unaligned_barrier() : __cudalab_grid_barrier();
  }
  CUDALAB_DEVICE Count thread_rank() const { return rank_; }
  CUDALAB_DEVICE Count size() const { return count_; }
  CUDALAB_DEVICE Count num_threads() const { return count_; }

 protected:
  friend detail::Inside;
  enum class Kind { lanes, block, grid };

  CUDALAB_DEVICE thread_group(Kind kind, Count rank, Count count, unsigned lanes = ~0U)
      : kind_(kind), lanes_(lanes), rank_(rank), count_(count) {}

  Kind kind_;
  unsigned lanes_;  // Those of the thread's own warp that belong to the group.
  Count rank_;
  Count count_;
};

struct detail::Inside {
  CUDALAB_DEVICE static unsigned lanes_of(const thread_group& group) { return group.lanes_; }
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  CUDALAB_DEVICE thread_block() : thread_group(Kind::block, thread_rank(), size()) {}
  CUDALAB_DEVICE static void sync() { __cudalab_unaligned_barrier(); }
  CUDALAB_DEVICE static arrival_token barrier_arrive() { return {}; }
  CUDALAB_DEVICE static void barrier_wait(arrival_token&&) { sync(); }
  CUDALAB_DEVICE static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  CUDALAB_DEVICE static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  CUDALAB_DEVICE static unsigned num_threads() { return size(); }
  CUDALAB_DEVICE static dim3 group_index() { return blockIdx; }
  CUDALAB_DEVICE static dim3 thread_index() { return threadIdx; }
  CUDALAB_DEVICE static dim3 group_dim() { return blockDim; }
  CUDALAB_DEVICE static dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  struct arrival_token {};

  CUDALAB_DEVICE grid_group() : thread_group(Kind::grid, thread_rank(), size()) {}
  CUDALAB_DEVICE static bool is_valid() { return __cudalab_is_cooperative(); }
  CUDALAB_DEVICE static void sync() { __cudalab_grid_barrier(); }
  CUDALAB_DEVICE static arrival_token barrier_arrive() { return __syncthreads(), arrival_token{}; }
  CUDALAB_DEVICE static void barrier_wait(arrival_token&&) { sync(); }
  CUDALAB_DEVICE static Count block_rank() {
    return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  CUDALAB_DEVICE static Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
  CUDALAB_DEVICE static Count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  CUDALAB_DEVICE static Count size() { return num_blocks() * thread_block::size(); }
  CUDALAB_DEVICE static Count num_threads() { return size(); }
  CUDALAB_DEVICE static dim3 block_index() { return blockIdx; }
  CUDALAB_DEVICE static dim3 dim_blocks() { return gridDim; }
  CUDALAB_DEVICE static dim3 group_dim() { return gridDim; }
  CUDALAB_DEVICE static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  CUDALAB_DEVICE static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
};

/// Older GPUs need this for tiles of several warps. The simulator does not.
template <unsigned kMaxBlockSize = 1024>
struct block_tile_memory {};

CUDALAB_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned kMaxBlockSize>
CUDALAB_DEVICE thread_block this_thread_block(block_tile_memory<kMaxBlockSize>&) {
  return {};
}
CUDALAB_DEVICE grid_group this_grid() { return {}; }

}  // namespace cooperative_groups
