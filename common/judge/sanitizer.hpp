/// @file
/// NVIDIA's compute-sanitizer, which stands in for the simulator on code that it cannot run.
#pragma once

#include <optional>

#include "judge/module.hpp"

namespace cudalab::judge {

/// Repeats a check that passed on the GPU under each of the sanitizer's four tools. Returns the
/// first fault, or the `setup` finding that says why the sanitizer could not run.
std::optional<Finding> sanitize(const Workspace& workspace, const Answer& answer, Run run);

}  // namespace cudalab::judge
