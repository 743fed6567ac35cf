/// @file
/// `cudalab profile`: each task's counts, what limits it, and what to mend first.

#include <fmt/core.h>

#include <algorithm>

#include "cli/check.hpp"
#include "judge/profiler.hpp"
#include "profile/facts.hpp"
#include "profile/json.hpp"
#include "profile/text.hpp"
#include "support/error.hpp"
#include "verdict/json.hpp"
#include "verdict/text.hpp"

namespace cudalab::cli {
namespace {

struct {
  CheckOptions check;
  std::string against;
} profile_options;

void print_task(const course::Lab& lab, const judge::ProfiledTask& task, Painter paint) {
  const std::string name = paint(Style::bold, lab.id + "." + task.verdict.name);
  if (task.verdict.status == Status::not_started) return fmt::print("{} is not started\n\n", name);
  if (task.verdict.status != Status::passed) {
    const Kind kind = task.verdict.findings.at(0).kind;
    const char* why = kind == Kind::timeout || kind == Kind::limit
                          ? "this case is too much for the simulator. Try a smaller --case"
                          : "it has to run right first";
    return fmt::print("{} has no profile, since {}.\n\n{}\n", name, why,
                      to_text(task.verdict.findings.at(0), paint));
  }
  if (!task.profile || task.profile->kernels.empty())
    return fmt::print("{} runs no kernel\n\n", name);
  fmt::print("{} ({})\n\n{}\n", name, task.profile->inputs, to_text(*task.profile, paint));
}

int profile_lab() {
  const auto& [options, against] = profile_options;
  if (options.backend == "gpu")
    throw UsageError("`profile` runs on the simulator. Try Nsight Compute.");
  const course::Course course = course::find_course();
  const course::Lab lab = course::find_lab(course, options.lab);
  const std::vector<course::Task> tasks = course::find_tasks(lab, options.tasks);
  std::vector<judge::Source> sources{judge::read_source(file_to_check(lab, options))};
  if (!against.empty()) sources.push_back(judge::read_source(against));

  const Painter paint = painter_for(stdout);
  std::vector<profile::Profile> profiles;
  std::vector<Finding> faults;
  for (const judge::Source& source : sources) {
    const bool is_other = &source != &sources.front();
    // One seed for all runs, so that a change in the counts comes from a change in the code.
    for (judge::ProfiledTask& task : judge::profile_tasks(
             course, lab, source, tasks, options.seed.value_or(1), options.chosen_case)) {
      const Status status = task.verdict.status;
      const bool is_fault = status != Status::passed && status != Status::not_started;
      const bool is_repeated = is_fault && !faults.empty() &&
                               faults.back().message == task.verdict.findings.at(0).message;
      if (is_fault && !is_repeated) faults.push_back(task.verdict.findings.at(0));
      if (!options.json && !is_repeated && (!is_other || is_fault)) print_task(lab, task, paint);
      if (!task.profile) continue;
      if (is_other) task.profile->name += " of " + against;
      profiles.push_back(*task.profile);
    }
  }

  if (options.json) {
    fmt::print("{}\n", to_json(faults, {}, {profile::caveat()}, profile::to_json(profiles)));
  } else if (!profiles.empty()) {
    fmt::print("{}{}", ranking_text(profiles, paint), profile::caveat_text(paint));
  }
  if (status_of(faults) == Status::not_checked) return kExitSetup;
  return faults.empty() && !profiles.empty() ? kExitSuccess : kExitFailed;
}

const Registration kProfile({
    .name = "profile",
    .summary = "Count what each kernel and line does, and say what limits it",
    .example = "profile lab10 --task tiled",
    .options = options_to_check(profile_options.check,
                                {task_option(profile_options.check),
                                 case_option(profile_options.check),
                                 {"--against", &profile_options.against,
                                  "Also rank the tasks of this other answer", "FILE"},
                                 {"--json", &profile_options.check.json,
                                  "Print the profiles as JSON"}}),
    .run = profile_lab,
});

}  // namespace
}  // namespace cudalab::cli
