/// @file
/// Runs a module under gdb, which stops in the thread that is at fault.
#pragma once

#include "judge/module.hpp"

namespace cudalab::judge {

/// gdb's commands to set up a run, as an editor needs them too. The answer has to have been built
/// with Workspace::for_gdb. If `sought` is about garbage, gdb stops where that is read.
std::string gdb_setup(const Answer& answer, const Run& run, const Finding& sought);

/// Starts the run in gdb, which then reads our standard input. If the run ends with no thread to
/// blame, it starts again and stops at `fallback`, a breakpoint's place, unless that is empty.
void debug_module(const Workspace& workspace, const Answer& answer, const Run& run,
                  const Finding& sought = {}, const std::string& fallback = "");

}  // namespace cudalab::judge
