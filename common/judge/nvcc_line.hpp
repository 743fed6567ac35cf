/// @file
/// Reads a command line that was written for nvcc. Its syntax is not the usual one: a flag may have
/// one dash or two, and its value may follow at once, after `=`, or as the next word.
#pragma once

#include <string>
#include <vector>

#include "support/process.hpp"

namespace cudalab::judge {

/// What a call of nvcc is to make.
enum class Goal : std::uint8_t {
  program,
  object,
  shared_library,
  static_library,
  device_link,
  rule
};

struct NvccLine {
  Goal goal = Goal::program;
  Arguments inputs{};  ///< Sources, objects and libraries, `-l` too, in their order.
  std::string output{};
  std::string output_folder{};  ///< For what `output` does not name.
  std::string language{};
  std::string standard{};
  Arguments compile_flags{};
  Arguments link_flags{};
  bool lists_dependencies = false;
  std::string dependency_file{};
  std::string dependency_target{};
  bool runs = false;
  Arguments run_arguments{};
  bool asks_version = false;
  bool asks_help = false;
  std::vector<std::string> notes{};  ///< One for each flag that cannot be honoured.
};

/// Throws UsageError, naming it, for a flag that is unknown or asks for what cannot be made.
NvccLine parse_nvcc_line(const Arguments& words);

}  // namespace cudalab::judge
