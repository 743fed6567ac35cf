#include "sim/observers/counts.hpp"

namespace cudalab::sim {
namespace {

bool is_copying(const Thread& thread) {
  return !machine.schedule.async_copies[thread.slot].open.empty();
}

}  // namespace

void Counts::on_launch_start(Launch& launch) {
  is_on_ = machine.session.keeps_trace();
  kernel_ = &launch.kernel();
  barriers_of_first_block_ = 0;
}

void Counts::on_barrier(const Block& block) {
  recent_reads_ = {};
  ++kernel_->barriers;
  if (block.rank == 0) ++barriers_of_first_block_;
  phases_[block.slot] = {.has_copies =
                             kernel_->async_copies != 0 &&
                             std::any_of(block.threads, block.threads + block.size, is_copying)};
}

void Counts::on_first_access(const Access& access) {
  if (!is_on_) return;
  Notes& notes = notes_of(access.allocation);
  notes.traffic = {.buffer = static_cast<const Buffer&>(access.allocation)};
  notes.traffic_index = machine.running.launch->allocations.size();
}

void Counts::on_visit(const Access& access) {
  if (!is_on_ || !access.is_shared) return;
  Notes& notes = notes_of(access.allocation);
  notes.writers = notes.shared_writers.of_running_block(
      access.allocation, [](auto* begin, auto* end) { std::fill(begin, end, 0); });
}

// A thread that copies overlaps only its own copies, or a mere wait would pass for a pipeline. One
// that leaves the copying to others overlaps all that they do between the same two barriers,
// whichever happens to run first here.
void Counts::on_activity(Activity activity) {
  if (!is_on_) return;
  const Thread& thread = *machine.running.thread;
  Phase& phase = phases_[machine.running.block->slot];
  bool& has_copied = threads_[thread.slot].has_copied;
  if (activity == Activity::async_copy) {
    ++kernel_->async_copies;
    has_copied = phase.has_copies = true;
    kernel_->matrix_instructions_during_copies += std::exchange(phase.uncounted, 0);
    return;
  }
  ++kernel_->matrix_instructions;
  if (is_copying(thread) || !machine.running.block->bound_copies.empty() ||
      (!has_copied && phase.has_copies)) {
    ++kernel_->matrix_instructions_during_copies;
  } else if (!has_copied) {
    ++phase.uncounted;
  }
}

void Counts::record_touch(Access access) {
  constexpr std::size_t kMaxTouches = 1 << 18;
  constexpr std::size_t kMaxOperations = 32;
  if (access.is_shared && machine.running.block->rank != 0) return;
  // A busy tile must leave room for global memory.
  if (kernel_->touches.size() >= (access.is_shared ? kMaxTouches / 2 : kMaxTouches) ||
      machine.session.trace.operations.size() > kMaxOperations) {
    kernel_->has_more_touches = true;
    return;
  }
  kernel_->touches.push_back({notes_of(access.allocation).traffic_index,
                              machine.running.block->rank, machine.running.thread->rank,
                              static_cast<std::uint32_t>(access.bytes), access.offset,
                              access.effect() != Effect::read, access.effect() == Effect::atomic,
                              barriers_of_first_block_, access.site});
}

void Counts::on_launch_end(Launch& launch) {
  if (!is_on_) return;
  std::vector<Traffic>& all = launch.execution.operation.traffic;
  for (Allocation* allocation : launch.allocations) all.push_back(notes_of(*allocation).traffic);
  for (const auto& [allocation, effect, ranges] : launch.execution.footprints) {
    Traffic& traffic = all.at(notes_of(*allocation).traffic_index);
    if (effect == Effect::read) traffic.distinct_bytes_read = total_bytes(ranges);
    if (effect == Effect::write) traffic.distinct_bytes_written = total_bytes(ranges);
  }
}

void Counts::count_host(Access access, Means means) {
  Allocation& allocation = access.allocation;
  Trace& trace = machine.session.trace;
  std::vector<Traffic>& all = means == Means::bulk ? trace.host_copies : trace.host_accesses;
  std::size_t& index = notes_of(allocation).host_traffic_index.at(static_cast<std::size_t>(means));
  if (index >= all.size() || all[index].buffer.address != allocation.address) {
    index = all.size();
    all.push_back({.buffer = static_cast<const Buffer&>(allocation)});
  }
  add(all[index], access);
}

}  // namespace cudalab::sim
