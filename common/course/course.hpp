/// @file
/// A folder of labs, the kit that checks them, and the folder where they are built.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/kit.hpp"
#include "course/lab.hpp"

namespace cudalab::course {

/// All paths are absolute.
struct Course {
  Kit kit;
  fs::path root;   ///< Holds `labs/` and `CMakeLists.txt`.
  fs::path build;  ///< Modules are in its `labs/`.
};

/// The root is $CUDALAB_COURSE, or else the course that the kit was built with, or else the nearest
/// folder above the current one that has labs. The build folder is the kit's own for the course it
/// was built with, or else $CUDALAB_BUILD_DIR or `build`. Throws UsageError if there is no course.
Course find_course();

/// The labs as their folders' names give them, so that one faulty manifest stops no other lab.
std::vector<Lab> labs_under(const fs::path& root);

/// Every lab, in order.
std::vector<Lab> load_labs(const Course& course);

/// The lab called "lab04", "4", "lab04_conv1d" or "conv1d". Throws UsageError with a suggestion.
Lab find_lab(const Course& course, std::string_view name);

/// Brings CMake targets up to date under a lock, with progress on standard error. It takes
/// milliseconds when nothing has changed. Throws SetupError.
void build_targets(const Course& course, const std::vector<std::string>& targets);

/// What to type to start the tool from the current folder, such as "./cudalab".
std::string tool_command(const Course& course);

/// How to compile and start an answer that uses MPI.
struct Mpi {
  std::string mpiexec;
  std::vector<std::string> compile_flags;
  std::vector<std::string> link_flags;
};

/// What CMake found. Throws SetupError, saying what to install, if it found no MPI.
Mpi find_mpi(const Course& course);

}  // namespace cudalab::course
