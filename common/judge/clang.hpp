/// @file
/// Compiles one file for the simulator: clang once for each side, then our pass.
#pragma once

#include "course/kit.hpp"
#include "judge/compiler.hpp"

namespace cudalab::judge {

/// One source file, and how to read it.
struct Compilation {
  fs::path directory;  ///< The current one, for `file` and `flags`.
  std::string file;
  Arguments flags{};       ///< `-I`, `-D` and their kin.
  std::string language{};  ///< "cuda", "c++" or "c". If empty, the file's ending tells.
  std::string standard{};  ///< Such as "c++20".
  bool is_answer = false;  ///< In a lab, where a library's algorithm is no answer.
  bool for_gdb = false;
  bool for_profile = true;  ///< A whole program's event times rest on the profiler too.
};

/// Whether a file's ending is that of a source file.
bool is_source_file(const fs::path& file);

/// Makes kObjectName in `folder`. Throws SetupError if there is no clang.
Compiled compile_for_simulator(const course::Kit& kit, const Compilation& compilation,
                               const fs::path& folder);

/// Changes whenever the kit would compile a file in another way.
std::string stamp_of_front_end(const course::Kit& kit);

}  // namespace cudalab::judge
