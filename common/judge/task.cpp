#include "judge/task.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/old_gpu.hpp"
#include "judge/sanitizer.hpp"
#include "runner/protocol.hpp"
#include "support/error.hpp"

namespace cudalab::judge {
namespace {

constexpr std::size_t kKeptOutputBytes = 4096;

/// The simulator's step budget ends an endless loop long before these do.
constexpr Limits kCheckLimits{.cpu_seconds = 60,
                              .wall_seconds = 900,
                              .memory_bytes = 4 * kGiB,
                              .file_bytes = 256 * kMiB,
                              .output_bytes = kMaxOutputBytes,
                              .idle_seconds = 10};

bool is_not_simulated(const Finding& finding) { return finding.kind == Kind::not_simulated; }

bool is_refusal(const Outcome& outcome) {
  return outcome.exit.status == kExitUsage && !outcome.findings.empty() &&
         outcome.findings.back().kind == Kind::setup;
}

/// After a fault, it is what the failing case printed.
std::string output_to_keep(const Outcome& outcome) {
  const std::string& all = outcome.exit.output;
  const bool has_failed = status_of(outcome.findings) == Status::failed;
  std::string kept = all.substr(has_failed ? all.rfind(runner::kCaseSeparator) + 1 : 0);
  std::erase(kept, runner::kCaseSeparator);
  return kept.substr(0, kKeptOutputBytes);
}

}  // namespace

std::vector<int> rank_counts(const course::Lab& lab) {
  return lab.mpi_ranks.empty() ? std::vector{0} : lab.mpi_ranks;
}

Run check_run(const TaskRun& task_run, Backend backend, int ranks) {
  Run run{.module = module_path(task_run.workspace.course, task_run.lab, Module::check, backend),
          .arguments = {"--task", task_run.task.name, "--seed", std::to_string(task_run.seed)},
          .limits = kCheckLimits,
          .mpi_ranks = ranks};
  if (!task_run.chosen_case.empty()) run.arguments.push_back("--case=" + task_run.chosen_case);
  if (!task_run.profile_file.empty())
    run.arguments.push_back("--profile=" + task_run.profile_file.string());
  if (task_run.task.results_only) run.arguments.emplace_back("--results-only");
  if (backend == Backend::gpu) {
    // The driver maps far more memory than it uses, and may sleep while the GPU serves others.
    run.limits.memory_bytes = 0;
    run.limits.idle_seconds = kCheckLimits.cpu_seconds;
  }
  return run;
}

TaskVerdict run_checker(const TaskRun& task_run, const Answer& answer) {
  TaskVerdict verdict;
  for (const std::string& function : task_run.task.functions) {
    if (answer.missing.contains(function)) verdict.findings.push_back(answer.missing.at(function));
  }
  for (const int ranks : rank_counts(task_run.lab)) {
    if (status_of(verdict.findings) != Status::passed) break;
    Outcome outcome =
        run_module(task_run.workspace, answer, check_run(task_run, answer.backend, ranks));
    if (!task_run.chosen_case.empty() && is_refusal(outcome)) {
      throw UsageError(fmt::format("--case, for the task `{}`: {}", task_run.task.name,
                                   outcome.findings.back().message));
    }
    for (Finding& finding : outcome.findings) {
      if (ranks != 0 && finding.inputs.empty()) finding.inputs = fmt::format("ranks = {}", ranks);
      verdict.findings.push_back(finding);
    }
    verdict.output = output_to_keep(outcome);
    if (!task_run.profile_file.empty()) break;  // One count of ranks is enough.
  }
  return verdict;
}

bool is_worth_a_gpu(const course::Task& task, const std::vector<Finding>& by_simulator) {
  const Status status = status_of(by_simulator);
  return status == Status::passed ||
         (task.optional && status == Status::not_checked &&
          std::any_of(by_simulator.begin(), by_simulator.end(), is_not_simulated));
}

void add_gpu_findings(const TaskRun& task_run, const Gpu& gpu, const Answer& answer, bool required,
                      std::vector<Finding>& findings) {
  const bool simulated = status_of(findings) == Status::passed;
  std::vector<Finding> on_gpu = run_checker(task_run, answer).findings;
  for (Finding& finding : on_gpu) {
    finding = excuse_for(finding, gpu, answer.source).value_or(finding);
  }
  if (!simulated && status_of(on_gpu) == Status::passed) {
    const Run run = check_run(task_run, Backend::gpu, rank_counts(task_run.lab).back());
    if (const auto fault = sanitize(task_run.workspace, answer, run)) on_gpu.push_back(*fault);
  }

  if (status_of(on_gpu) != Status::not_checked) {
    for (Finding& finding : findings) {
      if (!is_not_simulated(finding)) continue;
      finding.severity = Severity::advice;
      finding.hint = "the GPU judged this task instead, by its results and compute-sanitizer.";
    }
  } else if (simulated && !required) {
    for (Finding& finding : on_gpu) finding.severity = Severity::advice;
  }
  findings.insert(findings.end(), on_gpu.begin(), on_gpu.end());
}

void conclude(const course::Task& task, const Source& source, TaskVerdict& verdict) {
  verdict.name = task.name;
  verdict.optional = task.optional;
  verdict.status = status_of(verdict.findings);
  verdict.max_points = task.points;
  verdict.points = verdict.status == Status::passed ? task.points : 0;

  // Errors go first, so that advice on the same line is what gets dropped.
  std::stable_partition(
      verdict.findings.begin(), verdict.findings.end(),
      [](const Finding& finding) { return finding.severity != Severity::advice; });
  std::vector<Finding> kept;
  for (Finding& finding : verdict.findings) {
    const bool of_whole_file = finding.kind == Kind::compile_error || finding.kind == Kind::setup ||
                               finding.kind == Kind::missing_function;
    if (finding.where.line == 0 && !of_whole_file) {
      finding.where = {source.name, line_of_function(source, task.functions.back())};
      annotate(finding, source);
    }
    // Several ranks or machines meet the same fault.
    const bool repeats = std::any_of(kept.begin(), kept.end(), [&](const Finding& earlier) {
      return earlier.kind == finding.kind && earlier.where.line == finding.where.line &&
             (finding.where.line != 0 || earlier.message == finding.message);
    });
    if (!repeats) kept.push_back(std::move(finding));
  }
  verdict.findings = std::move(kept);
}

}  // namespace cudalab::judge
