#include "sim/machine/budget.hpp"

#include <fmt/core.h>

#include "sim/machine/machine.hpp"
#include "sim/machine/naming.hpp"

namespace cudalab::sim {

void Budget::renew() {
  settled_ = spent();
  overtime_ = {};
  // The host does alone what a whole grid does, when it works out a result to compare with.
  const bool is_program = machine.session.settings.whole_program && !machine.running.launch;
  left_ = granted_ = machine.session.settings.max_steps_a_block * (is_program ? 4 : 1);
  if (machine.session.call == 0 || settled_ <= machine.session.settings.max_steps) return;
  constexpr std::size_t kManyOperations = 10'000;
  fail({.kind = Kind::timeout,
        .site = machine.running.launch != nullptr ? machine.running.launch->execution.operation.site
                                                  : 0,
        .message = fmt::format("your code does not finish\nIt is still at work after {} steps in "
                               "all, the simulator's limit.",
                               machine.session.settings.max_steps),
        .hint =
            machine.session.trace.operations.size() > kManyOperations
                ? "it launches kernel after kernel: what ends the host's loop, and who resets that?"
                : "does every loop end, and does each thread do only its own share of the work?"});
}

void Budget::restart() {
  settled_ = 0;
  left_ = granted_;
  renew();
}

void Budget::run_out(Site site) {
  // The endless loop is the outermost that still turns, and not one that it holds or calls.
  constexpr int kTurnsToWatch = 10'000;
  if (locate(site).line != 0) {
    const std::size_t depth = calls_leading_to(site).size();
    if (std::pair(depth, locate(site).line) <
        std::pair(overtime_.depth, locate(overtime_.site).line)) {
      overtime_ = {overtime_.turns, depth, site};
    }
  }
  if (++overtime_.turns < kTurnsToWatch) return;

  const bool is_waiting = machine.running.thread != nullptr && machine.running.thread->spun_at != 0;
  fail({.kind = Kind::timeout,
        .site = is_waiting ? machine.running.thread->spun_at : overtime_.site,
        .message = fmt::format("{}\n{} is still here after {} steps, the simulator's limit.",
                               is_waiting ? "this wait never ends" : "this loop does not end",
                               actor(), granted_),
        .hint = is_waiting
                    ? "who would change the value that it waits for, and can they get there?"
                    : "what makes the condition false, for every thread and at every size?"});
}

}  // namespace cudalab::sim
