/// @file
/// Builds a whole CUDA program for the simulator and runs it, with all checks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/workspace.hpp"
#include "profile/profile.hpp"
#include "verdict/finding.hpp"

namespace cudalab::judge {

/// A program, and the machine to run it on.
struct Program {
  std::vector<fs::path> files;
  Arguments flags{};  ///< `-I` and `-D`, each with its value in the same word.
  std::vector<std::string> arguments{};
  int devices = 1;
  bool peer_access = true;
  bool keeps_going = false;  ///< Past an error, where it can.
  bool is_profiled = false;
  bool in_gdb = false;  ///< gdb then shows the findings of the run, and the verdict has none.
};

/// What came of it.
struct ProgramVerdict {
  std::vector<Finding> findings{};
  std::vector<std::string> notes{};           ///< What this machine could not do.
  int exit_status = 0;                        ///< The program's own.
  std::optional<profile::Profile> profile{};  ///< If it was wanted, and there was no error.
};

struct Answer;

/// Compiles and links it in the workspace's folder. nvcc is not asked.
Answer build_program(const Workspace& workspace, const Program& program);

/// Runs it in the current folder, with our standard streams. It needs no course, only the kit.
/// Throws UsageError if a file cannot be read.
ProgramVerdict simulate_program(const course::Kit& kit, const Program& program);

}  // namespace cudalab::judge
