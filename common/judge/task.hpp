/// @file
/// Judges one task of an answer that has been built.
#pragma once

#include "judge/gpu.hpp"
#include "judge/module.hpp"
#include "verdict/verdict.hpp"

namespace cudalab::judge {

/// One task, and the seed of its inputs.
struct TaskRun {
  const Workspace& workspace;
  const course::Lab& lab;
  course::Task task;
  std::uint64_t seed = 0;
  std::string chosen_case{};
  fs::path profile_file{};  ///< Where to save a profile, if anywhere.
};

/// The counts of ranks that a lab is checked with: only 0 for a lab with no MPI.
std::vector<int> rank_counts(const course::Lab& lab);

/// How to run the task's checker once, with one of those.
Run check_run(const TaskRun& task_run, Backend backend, int ranks);

/// Runs the task's checker, with each count of ranks, until one finds a fault. Fills in the
/// findings and the output alone. Throws UsageError for a chosen case that is not legal.
TaskVerdict run_checker(const TaskRun& task_run, const Answer& answer);

/// Whether a GPU can add to what the simulator found: the task passed, or it is an optional one,
/// which has no technique to check, and reached code that the simulator cannot run.
bool is_worth_a_gpu(const course::Task& task, const std::vector<Finding>& by_simulator);

/// Adds the GPU's say to the simulator's. Unless it is `required`, a GPU that cannot judge takes
/// nothing from a pass.
void add_gpu_findings(const TaskRun& task_run, const Gpu& gpu, const Answer& answer, bool required,
                      std::vector<Finding>& findings);

/// Sets the status and the points, keeps each finding once with advice last, and points
/// findings that have no line at the task's function.
void conclude(const course::Task& task, const Source& source, TaskVerdict& verdict);

}  // namespace cudalab::judge
