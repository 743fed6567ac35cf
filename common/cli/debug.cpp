/// @file
/// `cudalab debug`: gdb on the case that a task fails.

#include <fmt/core.h>

#include <algorithm>

#include "cli/check.hpp"
#include "judge/debugger.hpp"
#include "judge/task.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::cli {
namespace {

struct {
  CheckOptions check;
  std::string setup_file;
} debug_options;

/// The first that fails, or else the first.
const TaskVerdict& task_to_debug(const Verdict& verdict) {
  const auto failed = std::find_if(verdict.tasks.begin(), verdict.tasks.end(),
                                   [](const auto& task) { return task.status == Status::failed; });
  return failed != verdict.tasks.end() ? *failed : verdict.tasks.at(0);
}

bool fails_alone(judge::TaskRun task_run, const judge::Answer& answer, const std::string& inputs) {
  task_run.chosen_case = inputs;
  const judge::Run run = judge::check_run(task_run, judge::Backend::sim, 0);
  return status_of(judge::run_module(task_run.workspace, answer, run).findings) == Status::failed;
}

int debug_lab() {
  CheckOptions& options = debug_options.check;
  if (options.backend == "gpu") throw UsageError("`debug` runs on the simulator. Try cuda-gdb.");
  options.backend = "sim";
  const course::Course course = course::find_course();
  const course::Lab lab = course::find_lab(course, options.lab);
  if (!lab.mpi_ranks.empty()) throw UsageError("`debug` cannot follow the ranks of an MPI lab");

  const Verdict verdict = check_lab(course, options);
  const TaskVerdict& judged = task_to_debug(verdict);
  const course::Task& task = course::find_task(lab, judged.name);
  judge::Workspace workspace = judge::default_workspace(course);
  workspace.for_gdb = true;
  const judge::Answer answer = judge::build_answer(
      workspace, lab, judge::read_source(file_to_check(lab, options)), judge::Backend::sim);
  const bool has_failed = judged.status == Status::failed;
  if (answer.library.empty() || judged.status == Status::not_started ||
      (has_failed && judged.findings.at(0).kind == Kind::missing_function)) {
    return print_verdict(course, options, verdict);
  }

  // Some faults show only after earlier cases, and some checkers take no case of ours.
  judge::TaskRun task_run{workspace, lab, task, verdict.seed, options.chosen_case};
  const Finding fault = has_failed ? judged.findings.at(0) : Finding{};
  const std::string& inputs = fault.inputs;
  if (!inputs.empty() && fails_alone(task_run, answer, inputs)) task_run.chosen_case = inputs;
  const judge::Run run = judge::check_run(task_run, judge::Backend::sim, 0);
  fmt::print("{}.{} {}{}, with seed {}\n", lab.id, task.name, has_failed ? "fails" : "has no error",
             inputs.empty() ? "" : " (" + inputs + ")", verdict.seed);
  if (debug_options.setup_file.empty()) {
    judge::debug_module(workspace, answer, run, fault, task.functions.back());
  } else {
    write_file(debug_options.setup_file, judge::gdb_setup(answer, run, fault));
  }
  return kExitSuccess;
}

const Registration kDebug({
    .name = "debug",
    .summary = "Open gdb on the case that a task fails, in the thread at fault",
    .example = "debug lab04 --task shared",
    .options = options_to_check(debug_options.check,
                                {task_option(debug_options.check),
                                 case_option(debug_options.check),
                                 {"--setup", &debug_options.setup_file,
                                  "Only write gdb's commands, for an editor", "FILE"}}),
    .run = debug_lab,
});

}  // namespace
}  // namespace cudalab::cli
