/// @file
/// A pool of stacks, so that a simulated thread can stop in the middle of its kernel.
#pragma once

#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cudalab::sim {

constexpr std::size_t kStackBytes = 256 << 10;
constexpr std::uintptr_t kNoStack = std::uintptr_t{1} << 62;

/// Above each stack lie 16 bits for each of its words, for the observers' use.
inline std::uint16_t* stack_notes(std::uintptr_t stack_begin, std::uintptr_t address) {
  return reinterpret_cast<std::uint16_t*>(stack_begin + kStackBytes) + (address - stack_begin) / 4;
}

struct Fiber {
  void* context = nullptr;
  std::uintptr_t stack_begin = kNoStack;
  Fiber& (*job)(Fiber&) = nullptr;
  std::jmp_buf bottom{};  ///< A jump here drops all that is on its stack, and starts its job anew.
};

class Fibers {
 public:
  /// The stack that the program started on.
  Fiber& host() { return host_; }
  Fiber& current() { return *current_; }

  /// Runs `job` on a fiber from the pool. The job returns the fiber that is to run after it.
  void start(Fiber& (*job)(Fiber& self));

  void switch_to(Fiber& next);

  /// Whether an address is in the stack of any fiber but the host's.
  [[nodiscard]] bool holds(std::uintptr_t address) const;

  /// A fiber's life: one job after another.
  [[noreturn]] void serve();

 private:
  Fiber* create();

  Fiber host_;
  Fiber* current_ = &host_;
  void* batch_ = nullptr;  // The mapping from which the latest stack came.
  std::vector<Fiber*> all_;
  std::vector<Fiber*> idle_;
};

}  // namespace cudalab::sim
