/// @file
/// Runs a launch's threads, one at a time. A thread runs until it ends or has to wait, and a block
/// until it ends or can only spin.
#pragma once

#include <vector_types.h>

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "sim/machine/fibers.hpp"
#include "sim/machine/limits.hpp"
#include "sim/machine/work.hpp"

namespace cudalab::sim {

constexpr std::size_t kResidentThreads = std::size_t{kMultiprocessors} * kThreadsPerMultiprocessor;

/// Threads, warps and blocks that are under way at once each have a slot. Observers keep their
/// notes in arrays of these sizes. The spare ones are for blocks that overtake, so that a look-back
/// can meet more unfinished tiles than a warp has lanes, as it does on a GPU.
constexpr std::size_t kThreadSlots = kResidentThreads * 3 / 2;
constexpr std::size_t kWarpSlots = kThreadSlots / kWarpSize;
constexpr std::size_t kBlockSlots = kWarpSlots;

/// A copy to shared memory that has started, and has yet to arrive.
struct AsyncCopy {
  void* to;
  std::array<char, 16> data;
  std::array<abi::Origin, 4> origins;
  std::size_t bytes;
  Site site;
  std::uint64_t group;
  unsigned rank;  ///< Of the thread that started it.
};

struct Thread {
  uint3 index{};
  std::uint16_t rank = 0;  ///< Its number within the block.
  std::uint16_t slot = 0;
  Fiber* fiber = nullptr;
  Site barrier = 0;      ///< Where it waits for its block, if it does.
  Site returned_at = 0;  ///< A `return` that it has taken since its last barrier.
  std::uint32_t polls = 0;
  Site spun_at = 0;
  const abi::Frame* frame = nullptr;  ///< While it waits.

  [[nodiscard]] unsigned lane() const { return rank % kWarpSize; }
  [[nodiscard]] unsigned warp_slot() const { return slot / kWarpSize; }
};

struct Block {
  uint3 index{};
  std::uint32_t rank = 0;
  std::uint32_t slot = 0;
  std::uint64_t serial = 0;  ///< Unique among all launches' blocks.
  Thread* threads = nullptr;
  unsigned size = 0;
  unsigned started = 0;
  unsigned live = 0;  ///< Threads that have not ended, whether started or not.
  bool was_overtaken = false;

  unsigned at_barrier = 0;
  bool is_barrier_unaligned = false;  ///< Then the threads may wait at different lines.
  int votes = 0;  ///< For `__syncthreads_count`: so far, and at the last barrier.
  int tally = 0;

  std::array<std::uint16_t, kMaxBlockThreads> ready{};  ///< A ring of ranks.
  unsigned ready_head = 0;
  unsigned ready_tail = 0;
  std::vector<std::uint16_t> spinning;

  /// Copies that were handed to a barrier in memory, by its address plus the parity of its phase.
  std::map<std::uintptr_t, std::vector<AsyncCopy>> bound_copies;

  void make_ready(unsigned thread_rank) { ready[ready_tail++ % kMaxBlockThreads] = thread_rank; }
};

struct Launch {
  const KernelWork& work;
  Execution execution;
  std::uint64_t serial = 0;
  const abi::Frame* host_frame = __cudalab_cursor.frame;
  std::vector<Allocation*> allocations{};  ///< Those that it has reached, in that order.

  [[nodiscard]] Kernel& kernel() { return *execution.operation.kernel; }
};

/// All null while host code runs.
struct Running {
  Thread* thread = nullptr;
  Block* block = nullptr;
  Launch* launch = nullptr;
  std::uint64_t visit = 0;  ///< Changes whenever another block starts to run.
  std::uintptr_t stack_begin = kNoStack;

  [[nodiscard]] bool is_local(std::uintptr_t address) const {
    return address - stack_begin < kStackBytes;
  }
};

/// A thread's asynchronous copies, oldest first.
struct AsyncCopies {
  std::vector<AsyncCopy> open;
  std::uint64_t groups = 0;  ///< How many it has committed.
};

/// Which blocks of the launch have started, and which are put aside.
struct Schedule {
  std::uint64_t launches = 0;
  std::uint64_t blocks_ever = 0;

  std::uint64_t to_start = 0;  ///< All of the grid, unless the run is sampled.
  std::uint64_t started = 0;
  unsigned slots_used = 0;
  std::vector<Block*> vacant;
  std::deque<Block*> suspended;
  std::uint64_t at_grid_barrier = 0;
  std::uint64_t grid_barriers = 0;
  std::uintptr_t latest_poll = 0;
  bool has_async_copies = false;
  bool shows_progress = false;
  std::uint64_t progress_steps = 0;  ///< Budget::spent() at the latest report.

  std::array<Thread, kThreadSlots> threads;
  std::array<Block, kBlockSlots> blocks;
  std::array<AsyncCopies, kThreadSlots> async_copies;
};

void run_grid(Launch& launch);

/// Lets other threads run until something makes this one ready.
void wait();

/// Ends the running thread, however deep in calls it is.
[[noreturn]] void exit_thread();

/// Lets every other thread that can run do so.
void spin(Site site);

/// Notes a look at memory that changed nothing. After many, the thread spins.
void poll(std::uintptr_t address, Site site);

/// Under Settings::reverses_order, puts the running block aside for later ones, once.
void let_later_blocks_overtake();

/// The position in a grid or a block of the thread or block with this rank.
uint3 position(std::uint64_t rank, const Shape& shape);

}  // namespace cudalab::sim
