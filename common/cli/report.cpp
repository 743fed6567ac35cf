/// @file
/// `cudalab report`: a lab's verdict, pictures, profile and experiment as one HTML file.

#include "report/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/check.hpp"
#include "cli/run.hpp"
#include "cli/subcommand.hpp"
#include "judge/profiler.hpp"
#include "judge/task.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

namespace cudalab::cli {
namespace {

struct ReportOptions {
  CheckOptions check;
  std::string out;
  std::vector<std::string> experiment;
} report_options;

std::optional<report::Picture> picture_of(const judge::TaskRun& task_run,
                                          const judge::Answer& answer) {
  constexpr std::uint64_t kMostBytes = 64 * kMiB;
  for (const std::string& function : task_run.task.functions) {
    if (answer.missing.contains(function)) return std::nullopt;
  }
  const ScratchFolder scratch;
  const fs::path file = scratch.path() / "picture.json";
  judge::Run run =
      judge::check_run(task_run, judge::Backend::sim, judge::rank_counts(task_run.lab).front());
  run.arguments.insert(run.arguments.end(), {"--picture", file});
  judge::run_module(task_run.workspace, answer, run);
  if (!fs::exists(file) || fs::file_size(file) > kMostBytes) return std::nullopt;
  return report::read_picture(task_run.task.name, read_file(file));
}

/// The case of a task's error, if it has one.
std::string failed_case(const TaskVerdict& task) {
  for (const Finding& finding : task.findings) {
    if (finding.severity == Severity::error) return finding.inputs;
  }
  return "";
}

/// One for each task that gets as far as finishing a kernel: in the case that failed, if it can.
std::vector<report::Picture> pictures_of(const course::Course& course, const course::Lab& lab,
                                         const judge::Source& source, const Verdict& verdict) {
  const judge::Workspace workspace = judge::default_workspace(course);
  const judge::Answer answer = judge::build_answer(workspace, lab, source, judge::Backend::sim);
  if (answer.library.empty()) return {};
  std::vector<std::optional<report::Picture>> by_task(lab.tasks.size());
  parallel_for(by_task.size(), workspace.jobs, [&](std::size_t i) {
    const course::Task& task = lab.tasks[i];
    const auto judged = std::ranges::find(verdict.tasks, task.name, &TaskVerdict::name);
    const std::string failed = judged == verdict.tasks.end() ? "" : failed_case(*judged);
    if (!failed.empty())
      by_task[i] = picture_of({workspace, lab, task, verdict.seed, failed}, answer);
    if (!by_task[i]) by_task[i] = picture_of({workspace, lab, task, verdict.seed}, answer);
  });
  std::vector<report::Picture> pictures;
  for (auto& picture : by_task) {
    if (picture) pictures.push_back(std::move(*picture));
  }
  return pictures;
}

int write_report() {
  const auto& [check, out, arguments] = report_options;
  if (!out.empty() && !out.ends_with(".html")) {
    throw UsageError("--out takes the name of an .html file");
  }
  const course::Course course = course::find_course();
  const course::Lab lab = course::find_lab(course, check.lab);
  const judge::Source source = judge::read_source(file_to_check(lab, check));
  report::Report page{lab.id + ": " + lab.title, source.name, source.text, {}};
  page.path = fs::proximate(source.folder / source.name, course.root).string();
  page.handout = fs::proximate(lab.folder / "README.md", course.root).string();

  // The experiment goes first, so that a slip in its options does not wait for the rest.
  if (fs::exists(lab.folder / "experiment.cpp")) {
    try {
      page.experiment =
          experiment_of({{check.lab, check.file, check.solution}, check.backend, "", 0, arguments});
    } catch (const SetupError& error) {
      page.why_no_experiment = fmt::format("The experiment could not run: {}", error.what());
    }
  }
  page.verdict = check_lab(course, check);
  if (page.verdict.sha256 != source.sha256) {
    throw UsageError(source.name + " was saved while the report was being made. Run it again.");
  }
  page.pictures = pictures_of(course, lab, source, page.verdict);
  for (const auto& [verdict, profile] :
       judge::profile_tasks(course, lab, source, lab.tasks, page.verdict.seed)) {
    if (profile && !profile->kernels.empty()) page.profiles.push_back(*profile);
  }

  const fs::path file = out.empty() ? course.build / (lab.id + "_report.html") : fs::path(out);
  write_file(file, to_html(page));
  if (!page.why_no_experiment.empty()) fmt::print(stderr, "{}\n", page.why_no_experiment);
  fmt::print("The report is in {}\n", fs::absolute(file).string());
  return kExitSuccess;
}

const Registration kReport({
    .name = "report",
    .summary = "Write a lab's verdict, pictures, profile and experiment as HTML",
    .example = "report lab04 --out lab04.html -- --taps 15    (after --, the options of `run`)",
    .options = options_to_check(report_options.check,
                                {{"--out", &report_options.out,
                                  "Where to write (default: the build folder)", "FILE"}}),
    .run = write_report,
    .rest = &report_options.experiment,
});

}  // namespace
}  // namespace cudalab::cli
