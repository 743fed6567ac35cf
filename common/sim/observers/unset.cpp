#include "sim/observers/unset.hpp"

#include <fmt/core.h>

#include "sim/machine/debugger.hpp"
#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

bool is_whole_program() { return machine.session.settings.whole_program; }

/// Whether the last byte of an access had been written before it.
bool was_written(const Access& access) {
  const Notes& notes = notes_of(access.allocation);
  const std::size_t offset = access.offset + access.bytes - 1;
  return access.allocation.starts_set || notes.written.contains(offset) ||
         notes.touched[static_cast<std::size_t>(Effect::write)].contains(offset) ||
         (access.effect() != Effect::atomic &&
          notes.touched[static_cast<std::size_t>(Effect::atomic)].contains(offset));
}

std::string hint_for_global(Allocation& allocation) {
  const std::size_t filled = notes_of(allocation).written.first_gap({0, allocation.bytes});
  if (filled * 4 == allocation.bytes || filled * 8 == allocation.bytes) {
    return fmt::format(
        "only {} of its {} bytes have been filled: is a count of elements given "
        "where a size in bytes is wanted?",
        filled, allocation.bytes);
  }
  return "fresh memory holds garbage: which copy, fill or store should come first, and does it "
         "cover this element?";
}

Fault describe_read(const Access& access) {
  return {
      Kind::uninitialized_read, access.site,
      fmt::format("{} is read before it is written\n{} reads {}, where nothing has been stored.",
                  buffer_name(access.allocation), actor(),
                  element_name(access.allocation, access.offset, access.bytes)),
      access.is_shared
          ? "shared memory starts as garbage: which thread should fill this element, and does "
            "it, even if it has no data of its own?"
          : hint_for_global(access.allocation)};
}

/// Garbage whose site alone tells what it is.
Fault describe_site(Site site) {
  const char* name = abi::record_of(site).name;
  if (has_flag(site, abi::kAsyncCopy)) {
    return {
        Kind::race, site,
        fmt::format("what this copy brings is read before it has arrived\n{} uses it.", actor()),
        "is this copy committed, which wait covers its group, and does a barrier follow that for "
        "the other threads?"};
  }
  if (has_flag(site, abi::kDeadLocal)) {
    return {Kind::wrong_memory_space, site,
            fmt::format("`{}` is used after it has ended here\n{} reads it through a pointer.",
                        name, actor()),
            "how long does a local variable live, and how else could its value get out?"};
  }
  return {
      Kind::uninitialized_read, site,
      fmt::format("`{}` is used before it is given a value\nA local variable starts as garbage. "
                  "{} uses that.",
                  name, actor()),
      machine.running.thread != nullptr && machine.running.launch->kernel().barriers != 0
          ? "what should it start from, on every path? If other threads are to fill it, where "
            "must it live?"
          : "what should it start from, on every path?"};
}

void clear_origins(Allocation& allocation, Range range) {
  if (std::uint16_t* origins = notes_of(allocation).global_origins.get()) {
    std::fill(origins + range.begin / 4, origins + (range.end + 3) / 4, 0);
  }
}

}  // namespace

void Unset::on_call_start() {
  first_ = suspect_ = certain_ = std::nullopt;
  is_suspect_in_output_ = false;
  descriptions_.clear();
  unset_copies_.clear();
}

void Unset::on_call_end(const Leftovers& /*leftovers*/) {
  if (certain_) blame(*certain_);
  for (const auto& [serial, allocation] : machine.memory.live()) on_release(*allocation);
}

// What a kernel leaves in a buffer that no later work reads can only have been meant as a result.
void Unset::on_release(Allocation& allocation) {
  if (notes_of(allocation).has_unread_garbage) check_result(allocation, {0, allocation.bytes});
}

void Unset::check_result(Allocation& allocation, Range range) {
  const std::uint16_t* origins = notes_of(allocation).global_origins.get();
  if (origins == nullptr || !is_whole_program()) return;  // A lab's checker judges its results.
  for (std::size_t word = range.begin / 4; word * 4 < range.end; ++word) {
    if (origins[word] != 0) return blame(describe(machine.program.site_of(origins[word])));
  }
}

void Unset::check_operand(const Execution& call, Allocation& allocation, Range range) {
  check_result(allocation, range);
  if (allocation.starts_set) return;
  for (std::size_t at = range.begin; at + 4 <= range.end; at += 4) {
    if (!holds_pattern(allocation.data() + at) || notes_of(allocation).written.contains(at + 3))
      continue;
    return blame(
        {Kind::uninitialized_read, call.operation.site,
         fmt::format("{} is read before it is written\n{} reads {}, where nothing has been stored.",
                     buffer_name(allocation), call.name, element_name(allocation, at, 4)),
         "which copy or fill should come first? A result is read too, unless beta is 0."});
  }
}

void Unset::on_work(const Execution& execution) {
  if (is_whole_program() && certain_) blame(*std::exchange(certain_, std::nullopt));
  const bool is_kernel = execution.operation.kernel.has_value();
  if (execution.operation.type == Operation::Type::copy) note_copy_to_host(execution);
  for (const auto& [allocation, effect, ranges] : execution.footprints) {
    if (allocation->address == 0) continue;
    Notes& notes = notes_of(*allocation);
    for (const Range& range : ranges) {
      if (effect != Effect::read) {
        notes.written.add(range, allocation->bytes);
        if (!is_kernel) clear_origins(*allocation, range);
      } else if (!is_kernel) {
        notes.has_unread_garbage = false;
        if (execution.is_library_call) check_operand(execution, *allocation, range);
      }
    }
  }
}

void Unset::note_copy_to_host(const Execution& copy) {
  constexpr std::size_t kMostKept = 64;
  const auto& [source, reading, from] = copy.footprints.front();
  const auto& [target, writing, to] = copy.footprints.back();
  if (!target->is_on_host() || source->is_on_host()) return;
  bool has_gap = false;
  for (const Range& range : from) {
    check_result(*source, range);
    has_gap |= notes_of(*source).written.first_gap(range) < range.end;
  }
  if (!has_gap || source->starts_set) return;
  if (unset_copies_.size() == kMostKept) unset_copies_.pop_back();
  unset_copies_.push_front({{target->address + to.front().begin, target->address + to.back().end},
                            buffer_name(*source),
                            copy.operation.site});
}

abi::Origin Unset::check_host_pattern(std::uintptr_t address, std::size_t bytes) {
  Allocation& allocation = machine.memory.at(address);
  const Site site = current_site();
  if (allocation.space == Space::managed) {
    return check_pattern({allocation, address - allocation.address, bytes, Op::read, site});
  }
  for (const auto& [addresses, source, copy] : unset_copies_) {
    if (address < addresses.begin || address >= addresses.end) continue;
    descriptions_.try_emplace(
        site, Fault{Kind::uninitialized_read, site,
                    fmt::format("a part of {} that was never written is used\nHost code reads what "
                                "the copy{} brought from byte {}, where nothing had been stored.",
                                source, at_line(copy), address - addresses.begin),
                    "which thread, copy or fill should write this element, and does it?"});
    return site;
  }
  return 0;
}

void Unset::check_host(Access access) {
  Allocation& allocation = access.allocation;
  const Range range{access.offset, access.offset + access.bytes};
  if (access.effect() != Effect::read) {
    notes_of(allocation).written.add(range, allocation.bytes);
    clear_origins(allocation, range);
    return;
  }
  notes_of(allocation).has_unread_garbage = false;
  check_result(allocation, range);
}

void Unset::on_first_access(const Access& access) {
  notes_of(access.allocation).has_unread_garbage = false;
}

void Unset::on_visit(const Access& access) {
  if (!access.is_shared) return;
  Notes& notes = notes_of(access.allocation);
  notes.origins = notes.shared_origins.of_running_block(
      access.allocation, [](auto* begin, auto* end) { std::fill(begin, end, kNeverWritten); });
}

abi::Origin Unset::check_pattern(Access access) {
  return was_written(access) ? 0 : blame_read(access);
}

abi::Origin Unset::blame_read(Access access) {
  if (!descriptions_.contains(access.site)) {
    const Fault& fault = descriptions_[access.site] = describe_read(access);
    if (is_sought(fault)) blame(fault);
    // CUB reads garbage for the threads that have no item, and knows to drop it.
    if (!first_ && !has_flag(access.site, abi::kInLibrary)) first_ = fault;
  }
  return access.site;
}

void Unset::on_shuffle(const Shuffle& shuffle) {
  if (shuffle.source_took_part || descriptions_.contains(shuffle.site)) return;
  const bool is_named = (shuffle.mask >> shuffle.source & 1) != 0;
  const Fault& fault = descriptions_[shuffle.site] = {
      Kind::warp_mask, shuffle.site,
      fmt::format("a shuffle reads a lane that takes no part in it\n{} reads lane {}, {}.", actor(),
                  shuffle.source,
                  is_named ? "which has ended or never existed"
                           : fmt::format("which the mask {:#010x} leaves out", shuffle.mask)),
      "could every lane of the warp take part, the idle ones with a harmless value?"};
  if (is_sought(fault)) blame(fault);
  if (!first_ && !has_flag(shuffle.site, abi::kInLibrary)) first_ = fault;
}

const Fault& Unset::describe(abi::Origin origin) {
  const auto known = descriptions_.find(origin);
  if (known != descriptions_.end()) return known->second;
  const Fault& fault = descriptions_[origin] = describe_site(origin);
  if (is_sought(fault)) blame(fault);
  return fault;
}

void Unset::store_garbage(Access access, abi::Origin origin) {
  Notes& notes = notes_of(access.allocation);
  if (!access.is_shared) {
    // A thread that has gone its way by garbage is harmless only as long as it stores nothing.
    const abi::Origin relied_on = relied_on_[machine.running.thread->slot];
    if (relied_on != 0 && !certain_) certain_ = describe(relied_on);
  }
  if (!access.is_shared && origin != 0) {
    const Fault& fault = describe(origin);
    const bool is_output = access.allocation.role == Role::output;
    if (!suspect_ || (is_output && !is_suspect_in_output_)) suspect_ = fault;
    is_suspect_in_output_ |= is_output;
    if (!notes.global_origins) {
      notes.global_origins = zeroed<std::uint16_t>(access.allocation.bytes / 4 + 1);
      notes.origins = notes.global_origins.get();
    }
    notes.has_unread_garbage = !access.allocation.is_heap;
  }
  if (notes.origins == nullptr) return;
  // Garbage in a part of a word is forgotten, since the rest of the word may be fine.
  const bool is_kept = origin != 0 && (access.bytes >= 4 || has_flag(origin, abi::kAsyncCopy));
  std::fill_n(notes.origins + access.offset / 4, (access.bytes + 3) / 4,
              is_kept ? machine.program.number_of(origin) : 0);
}

void Unset::build_on(abi::Origin origin) {
  if (certain_) return;
  certain_ = describe(origin);
  if (certain_->site == current_site()) {
    certain_->hint = "an atomic builds on what is already there: who gives it its first value?";
  }
}

void Unset::rely_on(abi::Origin origin) {
  const Thread* thread = machine.running.thread;
  if (thread != nullptr && relied_on_[thread->slot] == 0) relied_on_[thread->slot] = origin;
  escape(origin);
  // A whole program has no checker to say whether its results are right.
  if ((thread == nullptr || is_whole_program()) && !certain_) certain_ = describe(origin);
}

void Unset::escape(abi::Origin origin) {
  if (!suspect_) suspect_ = describe(origin);
}

std::optional<Fault> Unset::cause_of(const Fault& fault) {
  const bool is_symptom = fault.kind == Kind::out_of_bounds || fault.kind == Kind::misaligned ||
                          fault.kind == Kind::wrong_memory_space || fault.kind == Kind::crash ||
                          fault.kind == Kind::timeout;
  if (!is_symptom) return std::nullopt;
  if (machine.running.thread == nullptr) return certain_;
  const abi::Origin origin = relied_on_[machine.running.thread->slot];
  return origin == 0 ? std::nullopt : std::optional(describe(origin));
}

void Unset::accept_results() {
  if (std::optional<Fault> fault = suspect_ ? suspect_ : first_) {
    fault->message += " Here the value does not reach the results.";
    if (is_new_advice(fault->kind, fault->site)) advise(*fault);
  }
  on_call_start();
}

}  // namespace cudalab::sim
