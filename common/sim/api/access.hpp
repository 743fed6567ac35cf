/// @file
/// Takes an access by the student's code to its allocation, and shows it to the observers.
#pragma once

#include "sim/abi.hpp"
#include "sim/observers/all.hpp"

namespace cudalab::sim {

/// The allocation that the running thread is about to touch, made ready for its block. Null for
/// the kernel's arguments and the code's own constants, which need no watching, and for all but
/// shared memory in a sampled run.
Allocation* reach_slowly(std::uintptr_t address, std::size_t bytes, Op op, Site site);

[[gnu::always_inline]] inline Allocation* reach(std::uintptr_t address, std::size_t bytes, Op op,
                                                Site site) {
  Allocation* allocation = machine.memory.find(address);
  const bool is_ready = allocation != nullptr && allocation->visit == machine.running.visit;
  return is_ready ? allocation : reach_slowly(address, bytes, op, site);
}

[[gnu::always_inline]] inline void show(const Access& access) {
  machine.budget.charge(Budget::kAccess);
  observers.on_access(access);
}

/// Up to 16 bytes, with the origin of each word.
struct Piece {
  alignas(16) std::array<char, 16> data{};
  std::array<abi::Origin, 4> origins{};
};

/// One load or store by the running thread, of any memory and with every check. `bytes` is a power
/// of two, and the address must be a multiple of `alignment`, which is no less. The words
/// that have a bit in `padding` are not taken for garbage.
Piece load_piece(const void* address, std::size_t bytes, std::size_t alignment, Site site,
                 Op op = Op::read, unsigned padding = 0);
void store_piece(void* address, const Piece& piece, std::size_t bytes, std::size_t alignment,
                 Site site, Op op = Op::write);

void host_access(const void* address, std::size_t bytes, Op op, Site site, Means means);

}  // namespace cudalab::sim
