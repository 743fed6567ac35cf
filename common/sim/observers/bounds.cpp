#include "sim/observers/bounds.hpp"

#include <fmt/core.h>

#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

/// In a block that is not square, a tile is likelier to lie the wrong way round than to be too
/// small.
std::string tile_hint(const char* otherwise) {
  if (machine.running.thread == nullptr) return otherwise;
  const Shape& block = machine.running.launch->kernel().block;
  if (block.y == 1 || block.x == block.y) return otherwise;
  return fmt::format(
      "the block has {} threads in x and {} in y: which does each subscript take, "
      "and are the array's sizes declared in that order?",
      block.x, block.y);
}

std::string bounds_hint(const Access& access, bool is_before) {
  const Allocation& allocation = access.allocation;
  if (is_before) return "what is the smallest value that this index can take?";
  if (&allocation == &machine.memory.dynamic_shared()) {
    return "its size is the third value between <<< and >>>: is that there, in bytes, and enough "
           "for the largest index?";
  }
  constexpr const char* kTooSmall = "is it declared large enough for the largest index?";
  if (allocation.space == Space::shared) return tile_hint(kTooSmall);
  if (!allocation.is_global() || allocation.is_symbol) return kTooSmall;
  if (allocation.created.site != 0 && allocation.role == Role::scratch &&
      allocation.element_bytes == 0) {
    return fmt::format(
        "is the index too large, or the allocation{} too small? Its size is given in bytes.",
        at_line(allocation.created.site));
  }
  if (access.offset < allocation.bytes && access.bytes > allocation.element_bytes)
    return "what if fewer elements are left than this takes?";
  return machine.running.thread == nullptr ? "what is the largest value that this index can take?"
                                           : "which threads have no element, and what keeps them "
                                             "out? If this one has, is its index right?";
}

}  // namespace

void Bounds::fail_outside(Access access) {
  const Allocation& allocation = access.allocation;
  const auto offset = static_cast<std::ptrdiff_t>(access.offset);
  const bool is_empty = allocation.bytes < allocation.element_bytes || allocation.bytes == 0;
  const bool has_wrapped = offset >= std::ptrdiff_t{1} << 32;
  fail({Kind::out_of_bounds, access.site,
        fmt::format("{} {} of {}\n{}, but the array {}.{}",
                    access.effect() == Effect::read ? "read" : "write",
                    offset < 0 ? "before the start" : "past the end", buffer_name(allocation),
                    sentence_of(access),
                    is_empty ? "is empty" : "has " + extent_of(allocation, access.bytes),
                    has_wrapped ? " An unsigned index that goes below 0 becomes this large." : ""),
        bounds_hint(access, offset < 0 || has_wrapped)});
}

void Bounds::fail_misaligned(Access access) {
  fail({Kind::misaligned, access.site,
        fmt::format("misaligned access to {}\n{}. That is byte {} of the array, and this type "
                    "must start at a multiple of {}.",
                    buffer_name(access.allocation), sentence_of(access), access.offset,
                    access.alignment),
        "at which elements can a value of this type start?"});
}

void Bounds::blame_index(std::int64_t index, std::int64_t count, Site site) {
  blame({Kind::out_of_bounds, site,
         fmt::format(
             "subscript {} of array `{}`\n{} uses the subscript {}, in a dimension whose size "
             "is {}.",
             index < 0 ? "before the start" : "past the end", abi::record_of(site).name, actor(),
             index, count),
         tile_hint(
             "which values can this subscript take, and how large is that dimension declared?")});
}

void Bounds::check_heap(const Access& access) {
  const auto* block =
      machine.memory.device_heaps.at(access.allocation.device).block_before(access.offset);
  if (block != nullptr && access.offset + access.bytes <= block->offset + block->bytes) return;
  constexpr std::size_t kNear = 32;
  if (block != nullptr && access.offset < block->offset + block->bytes + kNear) {
    fail({Kind::out_of_bounds, access.site,
          fmt::format("access past the end of a block from malloc or new\n{} {} byte {} of the {} "
                      "that were allocated{}.",
                      actor(), verb_of(access.effect()), access.offset - block->offset,
                      block->bytes, at_line(block->site)),
          "is the index too large, or the allocation too small? malloc takes bytes."});
  }
  fail({Kind::wrong_memory_space, access.site,
        fmt::format("memory from a kernel's malloc or new is used, but is not allocated\n{} {} it.",
                    actor(), verb_of(access.effect())),
        "has the block been freed by now, or is the index far outside it?"});
}

}  // namespace cudalab::sim
