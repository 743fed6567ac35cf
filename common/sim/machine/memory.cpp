#include "sim/machine/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cwchar>

#include "sim/machine/machine.hpp"

void* __cudalab_dynamic_shared;

namespace cudalab::sim {
namespace {

// A wide slot reaches 32 GiB each way, farther than a 32-bit index that has wrapped around. Only
// when all of those are taken does a buffer get a narrow one.
constexpr std::size_t kWideSlots = 512;
constexpr std::size_t kWideGranules = 16;

// Where in its granule a buffer starts. The second part spreads buffers over the processor's cache.
constexpr std::uintptr_t kOffset = 0x3a60'0000;
constexpr std::size_t kStagger = 1024;

// Each shared variable lies in the middle of a window of its own.
constexpr unsigned kWindowBytes = 1 << 20;

char* mapping_of(const Allocation& allocation) {
  return reinterpret_cast<char*>(allocation.address & ~std::uintptr_t{0xfff});
}

/// Whole words are read and filled, so the last one has to be there.
std::size_t mapped_bytes(const Allocation& allocation) {
  return allocation.data() - mapping_of(allocation) + allocation.bytes + sizeof kUnsetWord;
}

}  // namespace

void fill_unset(void* begin, std::size_t bytes) {
  auto* words = static_cast<wchar_t*>(begin);  // The C library has a quick fill for these.
  static_assert(sizeof *words == sizeof kUnsetWord);
  wmemset(words, kUnsetWord, (bytes + 3) / 4);
}

Memory::Memory() {
  std::size_t first = 0;
  for (; wide_slots_.size() < kWideSlots; first += kWideGranules) {
    wide_slots_.push_back({first, kWideGranules});
  }
  for (; first < kGranules; ++first) narrow_slots_.push_back({first, 1});
}

Memory::Slot Memory::take_slot() {
  std::deque<Slot>& slots = wide_slots_.empty() ? narrow_slots_ : wide_slots_;
  if (slots.empty()) {
    fail({.kind = Kind::limit,
          .message =
              fmt::format("there are {} allocations at once, the simulator's limit", live_.size()),
          .hint = "does a loop, or a recursion with no end, allocate and never free?"});
  }
  Slot slot = std::move(slots.front());
  slots.pop_front();
  return slot;
}

Allocation& Memory::at(std::uintptr_t address) {
  Allocation* allocation = find(address);
  if (allocation == nullptr) allocation = registered_ranges.find(address);
  if (allocation == nullptr) allocation = heap_blocks.find(address);
  if (allocation != nullptr) return *allocation;
  if (!unknown_) {
    unknown_ = machine.observer->new_allocation();
    unknown_->name = "host memory";
    unknown_->bytes = SIZE_MAX;
  }
  return *unknown_;
}

Allocation& Memory::allocate(Space space, std::size_t bytes, std::string name, bool is_filled) {
  Slot slot = take_slot();
  slot.record = machine.observer->new_allocation();
  Allocation& allocation = *slot.record;
  std::fill_n(owners_.begin() + slot.first, slot.count, &allocation);
  const std::size_t middle = slot.first + slot.count / 2;
  const std::size_t stagger = slot.first / slot.count % 4 * kStagger;
  static_cast<Buffer&>(allocation) = {std::move(name), space, machine.current_device,
                                      kBegin + (middle << kGranuleBits) + kOffset + stagger, bytes};

  void* wanted = mapping_of(allocation);
  // Shared pages do not count against the process's limit while they are untouched.
  const int kind = is_sampled() ? MAP_SHARED | MAP_NORESERVE : MAP_PRIVATE;
  if (mmap(wanted, mapped_bytes(allocation), PROT_READ | PROT_WRITE,
           kind | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != wanted) {
    fail_out_of_memory();
  }
  allocation.serial = ++serial_;
  if (is_sampled()) {
    if (slot.count != kWideGranules) end_sampling();
    machine.sampling.note_fresh(allocation);
  } else if (is_filled) {
    prefer_huge_pages(wanted, bytes);
    if (space != Space::pinned) fill_unset(allocation.data(), bytes);
  }
  live_.emplace_hint(live_.end(), serial_, &allocation);
  taken_slots_.emplace_hint(taken_slots_.end(), serial_, std::move(slot));
  return allocation;
}

void Memory::release(Allocation& allocation, Site site) {
  machine.observer->on_release(allocation);
  if (allocation.must_be_freed && !allocation.is_on_host()) {
    used_bytes.at(allocation.device) -= allocation.bytes;
  }
  if (allocation.is_stream_ordered) machine.pools.take_back(allocation);
  allocation.is_freed = true;
  allocation.must_be_freed = false;
  allocation.freed_at = site;
  if (const auto calls = calls_leading_to(site); !calls.empty()) allocation.freed_in = calls[0];
  allocation.pending = {};

  if (!allocation.of_graph.expired()) return;
  munmap(mapping_of(allocation), mapped_bytes(allocation));
  live_.erase(allocation.serial);
  Slot slot = std::move(taken_slots_.extract(allocation.serial).mapped());
  (slot.count == 1 ? narrow_slots_ : wide_slots_).push_back(std::move(slot));
}

Allocation& Memory::dynamic_shared() {
  if (dynamic_shared_ == nullptr) {
    dynamic_shared_ = &allocate(Space::shared, kSharedBytesOnRequest, "", false);
    __cudalab_dynamic_shared = dynamic_shared_->data();
  }
  return *dynamic_shared_;
}

unsigned Memory::shared_address(std::uintptr_t address) {
  Allocation* variable = find(address);
  if (variable == nullptr || variable->space != Space::shared) return 0;
  if (variable->shared_address == 0) {
    variable->shared_address = shared_windows_.size() * kWindowBytes + kWindowBytes / 2;
    shared_windows_.push_back(variable->address - kWindowBytes / 2);
  }
  return variable->shared_address + (address - variable->address);
}

std::uintptr_t Memory::from_shared_address(unsigned address) const {
  const std::size_t window = address / kWindowBytes;
  return (window < shared_windows_.size() ? shared_windows_[window] : 0) + address % kWindowBytes;
}

}  // namespace cudalab::sim
