/// @file
/// What gdb needs of the machine. The commands in `judge/debugger.cpp` are the other half.
#pragma once

#include "sim/machine/report.hpp"

namespace cudalab::sim {

bool is_debugged();

/// Whether gdb is to show this fault, which a run without it found only by its effects.
bool is_sought(const Fault& fault);

/// Under gdb, stops for it to show the student's innermost function, if one is running.
void stop_in_debugger();

}  // namespace cudalab::sim
