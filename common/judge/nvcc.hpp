/// @file
/// NVIDIA's compiler: it builds for the GPU, and has the last word on what is valid CUDA.
#pragma once

#include <optional>

#include "judge/unit.hpp"

namespace cudalab::judge {

/// Whether to compile for the GPU in this machine, for a common one just to hear the errors, or
/// for the one that the profiler models.
enum class Target : std::uint8_t { this_gpu, any_gpu, modelled_gpu };

/// Tells apart the builds for this machine's GPU from those of another that shares its disk.
std::string this_gpu_purpose();

/// A `quick` look, at the device's side and with no optimising, takes a third of the time. It finds
/// what clang lets pass.
enum class Depth : std::uint8_t { quick, whole };

/// Compiles the copy of the source in `folder` to kObjectName. The reason why it cannot is `setup`
/// if nvcc cannot compile a right file either.
Compiled compile_with_nvcc(const Workspace& workspace, const Unit& unit, const fs::path& folder,
                           Target target, Depth depth = Depth::whole);

/// The program that is known to be right, as the answer's library; or the `setup` finding.
Answer build_probe(const Workspace& workspace, Target target);

/// What nvcc has against a file. It needs no GPU, and the answer has no library.
Answer ask_nvcc(const Workspace& workspace, const Unit& unit, Depth depth);

/// What ptxas says of each kernel's registers on the profiler's card. Empty if it has no say.
std::string ask_ptxas(const Workspace& workspace, const Unit& unit);

/// Whether clang has refused a file that nvcc accepts, as far as it has looked.
bool needs_whole_opinion(const Answer& simulated, const std::optional<Answer>& by_nvcc);

/// Why a file cannot be run on the simulator, given its build and what nvcc said, if it was asked.
/// Empty if it can.
std::vector<Finding> build_faults(const Answer& simulated, const std::optional<Answer>& by_nvcc);

/// Whether nvcc was there, and in working order.
bool has_opinion(const std::optional<Answer>& by_nvcc);

/// A sentence that says why nvcc had no say.
std::string why_no_opinion(const std::optional<Answer>& by_nvcc);

/// What a `compile_error` of the simulator's becomes when nvcc accepts the file.
Finding overruled(Finding finding);

}  // namespace cudalab::judge
