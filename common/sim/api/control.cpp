#include "sim/control.hpp"

#include "sim/api/access.hpp"
#include "sim/machine/signals.hpp"

namespace cudalab::sim {

Settings& settings() { return machine.session.settings; }

void set_reporter(std::function<void(const Finding&)> reporter) {
  machine.reporter.send = std::move(reporter);
}

void use_machine(const Machine& spec) {
  machine.spec = spec;
  machine.current_device = 0;
  machine.reaches = machine.reaches_pool = {};
  for (auto& [id, pool] : machine.pools.all) pool.is_open_to = {};
}

void describe(const void* pointer, std::string name, std::size_t element_bytes, Role role) {
  Allocation* allocation = machine.memory.find(address_of(pointer));
  if (allocation == nullptr) return;
  allocation->name = std::move(name);
  allocation->element_bytes = element_bytes;
  allocation->role = role;
}

void* allocate_pageable(std::size_t bytes) {
  return machine.memory.allocate(Space::pageable, bytes, "").data();
}

void free_pageable(void* pointer) {
  machine.memory.release(*machine.memory.find(address_of(pointer)), 0);
}

bool was_written(const void* pointer, std::size_t offset) {
  Allocation& allocation = machine.memory.at(address_of(pointer));
  return allocation.starts_set || notes_of(allocation).written.contains(offset);
}

void begin_call() {
  machine.streams.await_all();
  machine.session.call = ++machine.session.calls;
  machine.session.trace = {};
  machine.errors = {};
  __cudalab_cursor = {};
  machine.budget.restart();
  catch_crashes();
  observers.on_call_start();
}

Trace end_call(const Leftovers& leftovers) {
  __cudalab_cursor = {};  // What is found now has a line of its own, or none.
  if (const std::optional<Fault> fault = machine.errors.unheeded()) blame(*fault);
  observers.on_call_end(leftovers);
  machine.streams.await_all();
  machine.session.call = 0;
  return std::move(machine.session.trace);
}

const profile::Profile& latest_profile() { return observers.profiler.profile(); }

std::optional<Finding> likely_cause() {
  std::optional<Fault> cause = machine.errors.any_cause();
  if (!cause) cause = observers.unset.suspect();
  if (!cause) return std::nullopt;
  return finding_of(*cause, Severity::error);
}

void accept_results() { observers.unset.accept_results(); }

bool has_failed() { return !machine.reporter.error_lines.empty(); }

void host_reads(const void* pointer, std::size_t bytes) {
  host_access(pointer, bytes, Op::read, current_site(), Means::bulk);
}

}  // namespace cudalab::sim
