/// @file
/// Calls the student's code, and turns every way in which that can go wrong into a finding.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "sim/control.hpp"

namespace cudalab::check {

using sim::Trace;

/// Runs `call` and waits for its work. The task ends here if the call reaches a placeholder,
/// throws, exits, does something unsafe, or changes an input. On a GPU the trace is empty.
Trace observe(const std::function<void()>& call, const sim::Leftovers& leftovers = {});

/// For the rest of the task, threads may store the same value in a word of global memory with
/// nothing to order them, while others test that word. A breadth-first search does so.
void allow_equal_stores();

/// For the rest of the task, a call may take so many times the usual steps before it counts as a
/// hang.
void allow_more_steps(unsigned times);

/// For a library that the student's code hands memory to during observe(), and whose own accesses
/// the simulator cannot see: the host may read these bytes now.
void expect_ready_for_host(const void* pointer, std::size_t bytes);

/// Whether observe() is running the student's code now.
bool is_observing();

/// What the latest observe() returned.
const Trace& latest_trace();

/// Whether a trace can be asked how `n` elements were launched. No launch is owed for none.
bool judges_launches(std::size_t n);

/// Whether a trace can be asked about counts, shares and overlap, which take 4096 elements. A
/// bound is fair only on the cases that its author chose, so any other `--case` is not asked.
bool judges_technique(std::size_t n);

/// Has observe() write which thread touched which element, for one small case, to `file` as JSON.
/// The process ends once it has that case, so such a run passes no task.
void request_picture(std::string file);

}  // namespace cudalab::check
