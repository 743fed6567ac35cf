/// @file
/// Where answers are compiled and run.
#pragma once

#include <cstdint>
#include <string_view>

#include "course/course.hpp"
#include "support/process.hpp"

namespace cudalab::judge {

/// Who runs an answer.
enum class Backend : std::uint8_t { sim, gpu };

constexpr std::string_view name_of(Backend backend) {
  return backend == Backend::sim ? "sim" : "gpu";
}

/// The setting for building and running answers.
struct Workspace {
  course::Course course;
  fs::path folder;       ///< Absolute. Holds builds, which are found again by content, and runs.
  int jobs = 1;          ///< Commands at once.
  bool for_gdb = false;  ///< Whether builds for the simulator describe their variables.
  bool for_profile = false;  ///< Whether those of answers count their instructions.
};

/// All cores, and a folder in the course's build folder that keeps the last day's builds.
Workspace default_workspace(const course::Course& course);

}  // namespace cudalab::judge
