/// @file
/// The hooks that are neither accesses nor meetings of threads.

#include <fmt/core.h>

#include "sim/machine/naming.hpp"
#include "sim/observers/all.hpp"

using namespace cudalab::sim;

void __cudalab_register(const cudalab::sim::abi::ModuleRecord* module) {
  machine.program.add(*module);
}

void __cudalab_step(Site site) { machine.budget.step(site); }
void __cudalab_rely(Site origin, Site /*site*/) { observers.unset.rely_on(origin); }
void __cudalab_escape(Site origin, Site /*site*/) { observers.unset.escape(origin); }
void __cudalab_return() { machine.running.thread->returned_at = current_site(); }

void __cudalab_stretch(Site site, std::uint64_t bits) {
  observers.profiler.record({site, bits, 0, Move::Kind::stretch});
}

void __cudalab_bad_index(std::int64_t index, std::int64_t count, Site site) {
  Bounds::blame_index(index, count, site);
}

void __cudalab_bad_divisor(std::uint64_t /*divisor*/, Site site) {
  fail({cudalab::Kind::crash, site, "an integer is divided by zero\n" + actor() + " stops here.",
        "when is the divisor 0?"});
}

void __cudalab_check_callee(const void* function) {
  if (!machine.program.is_device_function(function)) Spaces::fail_callee();
}

void __cudalab_library_algorithm(const char* name) {
  fail({cudalab::Kind::technique, current_site(),
        fmt::format("{} does the work\nHere a library is a yardstick, not an answer.", name),
        "what does that call do, and how would kernels of your own do it?"});
}

void __cudalab_not_simulated(const char* feature) { not_simulated(current_site(), feature); }

void __cudalab_sleep() { spin(current_site()); }

// Steps stand in for cycles, so that a loop that waits for the clock ends.
long long __cudalab_clock() { return static_cast<long long>(machine.budget.spent()); }

void __cudalab_trap() {
  fail({cudalab::Kind::crash, current_site(),
        "the kernel stops itself\n" + actor() + " calls __trap().",
        "what sent it down that path?"});
}

unsigned __cudalab_to_shared(const void* pointer) {
  return machine.memory.shared_address(address_of(pointer));
}

void* __cudalab_from_shared(unsigned address) {
  return reinterpret_cast<void*>(machine.memory.from_shared_address(address));
}

int __cudalab_space(const void* pointer) {
  if (machine.running.is_local(address_of(pointer))) return 'l';
  const Space space = machine.memory.at(address_of(pointer)).space;
  return space == Space::shared ? 's' : space == Space::constant ? 'c' : 'g';
}
