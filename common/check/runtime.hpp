/// @file
/// The kit's use of the CUDA runtime, under the checker's own names.
#pragma once

#include "check/region.hpp"
#include "problem/runtime.hpp"

namespace cudalab::check {

using problem::cuda_allocate;
using problem::cuda_release;
using problem::require_cuda;

}  // namespace cudalab::check
