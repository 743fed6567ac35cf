/// @file
/// Fills in the trace: who touched how much of each buffer.
#pragma once

#include "sim/observers/notes.hpp"

namespace cudalab::sim {

class Counts final : public Observer {
 public:
  void on_launch_start(Launch& launch) override;
  void on_first_access(const Access& access) override;
  void on_visit(const Access& access) override;
  void on_launch_end(Launch& launch) override;
  void on_activity(Activity activity) override;
  void on_barrier(const Block& block) override;

  [[gnu::always_inline]] void on_host_access(const Access& access, Means means) override {
    if (machine.session.keeps_trace() && access.allocation.address != 0)
      count_host(access.copy(), means);
  }

  void on_shuffle(const Shuffle& shuffle) override {
    const Thread& thread = *machine.running.thread;
    recent_reads_ = {};
    if (is_on_ && shuffle.source != thread.lane()) ++threads_[thread.slot].shuffles;
  }

  [[gnu::always_inline]] void on_access(const Access& access) override {
    if (!is_on_ || access.op == Op::arrival) return;
    Notes& notes = notes_of(access.allocation);
    const Thread& thread = *machine.running.thread;
    ThreadCounts& counts = threads_[thread.slot];
    if (!access.is_shared && access.allocation.space != Space::constant &&
        repeats_a_read(access, thread))
      return;
    add(notes.traffic, access);
    if (access.is_shared) {
      ++counts.accesses;
      if (access.effect() == Effect::read) counts.shared_bytes_read += access.bytes;
      std::uint16_t& writer = notes.writers[access.offset / 4];
      if (access.effect() != Effect::write) {
        kernel_->shared_exchanges += writer != 0 && writer != thread.rank + 1 ? 1 : 0;
      }
      if (access.effect() != Effect::read) {
        std::fill_n(&writer, (access.bytes + 3) / 4, thread.rank + 1);
      }
    } else if (access.allocation.space != Space::constant) {
      ++counts.accesses;
      counts.bytes[static_cast<std::size_t>(access.effect())] += access.bytes;
      if (access.op == Op::ticket) ++kernel_->tickets;
    }
    if (machine.session.settings.record_touches) record_touch(access.copy());
  }

  void on_thread_end(const Thread& thread) override {
    if (!is_on_) return;
    recent_reads_ = {};
    const ThreadCounts counts = std::exchange(threads_[thread.slot], {});
    const auto& [read, written, updated] = counts.bytes;
    Kernel& kernel = *kernel_;
    kernel.threads_reading += read != 0 ? 1 : 0;
    kernel.threads_writing += written != 0 ? 1 : 0;
    kernel.threads_with_atomic += updated != 0 ? 1 : 0;
    kernel.most_bytes_by_a_thread =
        std::max(kernel.most_bytes_by_a_thread, read + written + updated);
    kernel.most_accesses_by_a_thread = std::max(kernel.most_accesses_by_a_thread, counts.accesses);
    std::uint64_t& most_in_block = most_shared_bytes_[machine.running.block->slot];
    most_in_block = std::max(most_in_block, counts.shared_bytes_read);
    kernel.shuffles += counts.shuffles;
    kernel.most_shuffles_by_a_thread = std::max(kernel.most_shuffles_by_a_thread, counts.shuffles);
  }

  void on_block_end(const Block& block) override {
    phases_[block.slot] = {};
    if (is_on_) kernel_->serial_shared_bytes += std::exchange(most_shared_bytes_[block.slot], 0);
  }

 private:
  struct ThreadCounts {
    std::array<std::uint64_t, 3> bytes{};  // Of global memory, for each Effect.
    std::uint64_t accesses = 0;
    std::uint64_t shared_bytes_read = 0;
    std::uint64_t shuffles = 0;
    bool has_copied = false;
  };

  /// What a block has done since its last barrier.
  struct Phase {
    bool has_copies = false;      // One was under way at some time.
    std::uint64_t uncounted = 0;  // Matrix instructions that overlap any copy that is yet to start.
  };

  struct Read {
    const void* address = nullptr;
    std::uint32_t bytes = 0;
    std::uint32_t thread_slot = 0;

    bool operator==(const Read&) const = default;
  };

  /// A compiler keeps what it has just loaded, so code that names `x[i]` twice reads it once.
  [[gnu::always_inline]] bool repeats_a_read(const Access& access, const Thread& thread) {
    if (access.op != Op::read) {
      recent_reads_ = {};
      return false;
    }
    const Read read{access.data(), static_cast<std::uint32_t>(access.bytes), thread.slot};
    if (read == recent_reads_[0] || read == recent_reads_[1]) return true;
    recent_reads_ = {read, recent_reads_[0]};
    return false;
  }

  [[gnu::always_inline]] static void add(Traffic& traffic, const Access& access) {
    const bool reads = access.effect() == Effect::read;
    if (access.effect() == Effect::atomic) {
      ++traffic.atomics;
      traffic.atomic_bytes += access.bytes;
    } else {
      (reads ? traffic.bytes_read : traffic.bytes_written) += access.bytes;
    }
    Site& first = reads ? traffic.first_read : traffic.first_write;
    if (first == 0) first = access.site;
  }

  static void count_host(Access access, Means means);
  [[gnu::cold]] void record_touch(Access access);

  bool is_on_ = false;
  Kernel* kernel_ = nullptr;
  std::array<Read, 2> recent_reads_{};  // Of global memory, since a store or a wait.
  std::uint32_t barriers_of_first_block_ = 0;
  std::array<ThreadCounts, kThreadSlots> threads_{};
  std::array<std::uint64_t, kBlockSlots> most_shared_bytes_{};
  std::array<Phase, kBlockSlots> phases_{};
};

}  // namespace cudalab::sim
