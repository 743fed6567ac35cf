/// @file
/// Tells real CUDA that the simulator lacks from a student's error.
#pragma once

#include <string>
#include <string_view>

#include "verdict/finding.hpp"

namespace cudalab::judge {

/// Whether a header's path or a function's name starts as those of the CUDA Toolkit do.
bool is_of_the_toolkit(std::string_view name);

Finding not_simulated(Location where, std::string message, std::string_view hint);

/// Turns a compiler's or a linker's refusal into `not_simulated`, if it is about real CUDA that the
/// simulator lacks.
Finding excuse_if_unsupported(Finding refusal);

}  // namespace cudalab::judge
