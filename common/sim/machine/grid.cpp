#include "sim/machine/grid.hpp"

#include <device_launch_parameters.h>
#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "sim/machine/barriers.hpp"
#include "sim/machine/machine.hpp"

namespace cudalab::sim {
namespace {

constexpr Schedule& schedule = machine.schedule;

unsigned padded_block_size() {
  return (machine.running.launch->kernel().block.count() + kWarpSize - 1) / kWarpSize * kWarpSize;
}

/// A free slot for a block, if the first `threads` slots have room for one more.
Block* vacant_block(std::size_t threads) {
  if (!schedule.vacant.empty()) {
    Block* block = schedule.vacant.back();
    schedule.vacant.pop_back();
    return block;
  }
  const unsigned first_thread = schedule.slots_used * padded_block_size();
  if (first_thread + padded_block_size() > threads) return nullptr;

  const Shape& shape = machine.running.launch->kernel().block;
  Block& block = schedule.blocks[schedule.slots_used];
  block.slot = schedule.slots_used++;
  block.threads = &schedule.threads[first_thread];
  block.size = shape.count();
  for (unsigned rank = 0; rank < block.size; ++rank) {
    block.threads[rank] = {.index = position(rank, shape),
                           .rank = static_cast<std::uint16_t>(rank),
                           .slot = static_cast<std::uint16_t>(first_thread + rank)};
  }
  return &block;
}

void report_progress(std::uint64_t blocks_done) {
  constexpr std::uint64_t kStepsBetweenReports = 1 << 28;
  const auto& on_progress = machine.session.settings.on_progress;
  if (!on_progress) return;
  const Kernel& kernel = machine.running.launch->kernel();
  const bool is_due = blocks_done == kernel.grid.count()
                          ? schedule.shows_progress
                          : machine.budget.spent() > schedule.progress_steps + kStepsBetweenReports;
  if (!is_due) return;
  schedule.progress_steps = machine.budget.spent();
  schedule.shows_progress = blocks_done != kernel.grid.count();
  on_progress(kernel, blocks_done);
}

bool is_reversed() { return machine.session.settings.reverses_order; }

/// The rank of the block that has this turn to start. A group fits on the device whatever its
/// blocks' size, so a block that waits for earlier ones gets its answer, as it does on a GPU.
std::uint64_t rank_in_turn(std::uint64_t turn) {
  constexpr std::uint64_t kGroup = kResidentThreads / kMaxBlockThreads;
  const std::uint64_t blocks = machine.running.launch->kernel().grid.count();
  if (is_sampled()) return turn == 0 ? blocks - 1 : 0;  // The last has the largest indices.
  if (!is_reversed()) return turn;
  const std::uint64_t first = turn - turn % kGroup;
  return std::min(first + kGroup, blocks) - 1 - turn % kGroup;
}

/// The 8 bytes of global memory around `address`.
std::optional<std::uint64_t> global_word_at(std::uintptr_t address) {
  const Allocation* allocation = machine.memory.find(address);
  if (allocation == nullptr || allocation->space != Space::device ||
      address - allocation->address >= allocation->bytes) {
    return std::nullopt;
  }
  std::uint64_t word = 0;
  std::memcpy(&word, reinterpret_cast<const void*>(address - address % sizeof word), sizeof word);
  return word;
}

void advise_on_start_order(Site site) {
  if (!is_new_advice(Kind::race, site)) return;
  advise({Kind::race, site,
          fmt::format("a block waits for one that may not have started\nIn {}, block {} started "
                      "first, and waited here. GPUs do start blocks in order, but CUDA does not "
                      "promise it.",
                      machine.running.launch->execution.name, machine.running.block->rank),
          "how could blocks be numbered in the order in which they really start?"});
}

void start_block(Block& block) {
  block.serial = ++schedule.blocks_ever;
  const std::uint64_t rank = rank_in_turn(schedule.started++);
  block.rank = rank;
  block.index = position(rank, machine.running.launch->kernel().grid);
  block.started = 0;
  block.live = block.size;
  block.was_overtaken = false;
  block.bound_copies.clear();
  start_warps(block);
  report_progress(schedule.started - 1);
  machine.budget.charge(Budget::kBlock);
  machine.budget.renew();
  machine.observer->on_block_start(block);
}

/// Turns to a new block if there is room, or else to the one that has waited longest.
bool enter_next_block(std::size_t room = kResidentThreads) {
  Block* block = schedule.started < schedule.to_start ? vacant_block(room) : nullptr;
  if (block != nullptr) {
    start_block(*block);
  } else if (schedule.suspended.empty()) {
    return false;
  } else {
    block = schedule.suspended.front();
    schedule.suspended.pop_front();
  }
  machine.running.block = block;
  ++machine.running.visit;
  blockIdx = block->index;
  machine.observer->on_block_entry(*block);
  return true;
}

/// Finds more to do when no thread of the block is ready. False once the launch has ended.
[[gnu::noinline]] bool unblock(Block& block) {
  if (block.live == 0) {
    machine.observer->on_block_end(block);
    schedule.vacant.push_back(&block);
  } else if (answer_active_masks(block)) {
    return true;
  } else if (block.spinning.empty()) {
    fail_warp_deadlock(block);  // A barrier alone always lets go: it counts only live threads.
  } else {
    for (const unsigned rank : block.spinning) block.make_ready(rank);
    block.spinning.clear();
    schedule.suspended.push_back(&block);
  }
  return enter_next_block();
}

/// Makes another thread, or none, the running one. It has no fiber yet if it is new.
inline Thread* choose_thread() {
  machine.budget.charge(Budget::kSwitch);
  Thread* thread = nullptr;
  do {
    Block& block = *machine.running.block;
    if (block.ready_head != block.ready_tail) {
      const unsigned next = is_reversed() ? --block.ready_tail : block.ready_head++;
      thread = &block.threads[block.ready[next % kMaxBlockThreads]];
    } else if (block.started < block.size) {
      const unsigned turn = block.started++;
      thread = &block.threads[is_reversed() ? block.size - 1 - turn : turn];
    }
  } while (thread == nullptr && unblock(*machine.running.block));
  if (thread != nullptr) {
    threadIdx = thread->index;
    __cudalab_cursor.frame = thread->frame;
  }
  return machine.running.thread = thread;
}

void end_thread(Thread& thread) {
  machine.observer->on_thread_end(thread);

  if (schedule.has_async_copies) schedule.async_copies[thread.slot].open.clear();
  thread.frame = nullptr;
  thread.fiber = nullptr;
  --machine.running.block->live;
  leave_warp(thread);
  open_barrier_if_full(*machine.running.block);
}

void run_thread(Thread& thread, void (*kernel)(const void*), const void* arguments) {
  thread.returned_at = 0;
  thread.polls = 0;
  thread.spun_at = 0;
  kernel(arguments);
  end_thread(thread);
}

/// A fiber's job. Threads that never wait run one after another on it, with no switch.
[[gnu::flatten]] Fiber& run_new_threads(Fiber& fiber) {
  const auto kernel = machine.running.launch->work.kernel->run;
  const void* arguments = machine.running.launch->work.arguments.data();
  for (Thread* thread = machine.running.thread; thread != nullptr; thread = choose_thread()) {
    if (thread->fiber != nullptr) return *thread->fiber;
    thread->fiber = &fiber;
    run_thread(*thread, kernel, arguments);
  }
  return machine.fibers.host();
}

}  // namespace

uint3 position(std::uint64_t rank, const Shape& shape) {
  if (rank < shape.x) return {static_cast<unsigned>(rank), 0, 0};
  return {static_cast<unsigned>(rank % shape.x), static_cast<unsigned>(rank / shape.x % shape.y),
          static_cast<unsigned>(rank / shape.x / shape.y)};
}

void run_grid(Launch& launch) {
  const Kernel& kernel = launch.kernel();
  gridDim = {kernel.grid.x, kernel.grid.y, kernel.grid.z};
  blockDim = {kernel.block.x, kernel.block.y, kernel.block.z};
  machine.running.launch = &launch;
  Allocation& dynamic = machine.memory.dynamic_shared();
  dynamic.bytes = launch.work.shared_bytes;
  dynamic.name = launch.work.kernel->dynamic_shared_name;
  const std::uint64_t blocks = kernel.grid.count();
  schedule.to_start = is_sampled() ? machine.sampling.blocks_to_run(blocks) : blocks;
  schedule.started = schedule.slots_used = 0;
  schedule.vacant.clear();
  schedule.latest_poll = 0;
  schedule.has_async_copies = false;
  const abi::Cursor host = __cudalab_cursor;
  machine.observer->on_launch_start(launch);

  if (schedule.to_start != 0) {
    enter_next_block();
    choose_thread();
    machine.fibers.start(run_new_threads);
  }
  if (schedule.to_start != blocks) machine.sampling.forget_contents();

  machine.running.block = nullptr;
  __cudalab_cursor = host;
  report_progress(blocks);
  machine.observer->on_launch_end(launch);
  machine.running.launch = nullptr;
}

void exit_thread() {
  __cudalab_return();
  end_thread(*machine.running.thread);
  choose_thread();
  std::longjmp(machine.fibers.current().bottom, 1);
}

void wait() {
  Thread& self = *machine.running.thread;
  self.frame = __cudalab_cursor.frame;
  const Thread& next = *choose_thread();
  if (next.fiber == nullptr) {
    machine.fibers.start(run_new_threads);
  } else if (&next != &self) {
    machine.fibers.switch_to(*next.fiber);
  }
}

void spin(Site site) {
  machine.budget.charge(Budget::kSpin);
  machine.running.thread->spun_at = site;
  machine.running.block->spinning.push_back(machine.running.thread->rank);
  if (!is_reversed() || schedule.started > 1 || machine.running.launch->work.is_cooperative) {
    return wait();
  }
  const std::uintptr_t awaited = schedule.latest_poll;
  const auto before = global_word_at(awaited);
  wait();
  if (global_word_at(awaited) != before) advise_on_start_order(site);
}

void let_later_blocks_overtake() {
  Block& block = *machine.running.block;
  if (!is_reversed() || std::exchange(block.was_overtaken, true)) return;
  block.make_ready(machine.running.thread->rank);
  schedule.suspended.push_front(&block);
  enter_next_block(kThreadSlots);
  wait();
}

void poll(std::uintptr_t address, Site site) {
  // Looking at one place again and again is surely a wait. Looking at many only may be.
  constexpr std::uint32_t kPatience = 1024;
  Thread& thread = *machine.running.thread;
  thread.polls += std::exchange(schedule.latest_poll, address) == address ? kPatience / 16 : 1;
  if (thread.polls < kPatience) return;
  thread.polls = 0;
  spin(site);
}

}  // namespace cudalab::sim
