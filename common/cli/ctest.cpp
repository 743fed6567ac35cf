/// @file
/// `cudalab ctest`, which CTest alone calls. CTest hides what a test prints, so each test leaves
/// its verdict in a folder, and a last call with no lab prints them all. See cmake/ctest.sh.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/check.hpp"
#include "cli/subcommand.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "verdict/json.hpp"

namespace cudalab::cli {
namespace {

constexpr int kExitSkipped = 77;

/// Named after CTest's process, so that two runs at once keep apart.
fs::path notes_folder(const course::Course& course) {
  return course.build / "ctest" / std::to_string(getppid());
}

fs::path note_of(const course::Course& course, const CheckOptions& options,
                 const std::string& task) {
  return notes_folder(course) /
         fmt::format("{}.{}{}.json", options.lab, task, options.solution ? ".solution" : "");
}

int run_test(const course::Course& course, CheckOptions options) {
  // One seed for the whole run, so that one command repeats any of its tests.
  const fs::path seed = notes_folder(course) / "seed";
  if (fs::exists(seed)) options.seed = std::stoull(read_file(seed));
  const Verdict verdict = check_lab(course, options);
  const TaskVerdict& task = verdict.tasks.at(0);
  // A solution's test that passes has nothing to add to CTest's own line.
  if (!options.solution || task.status != Status::passed) {
    write_file(note_of(course, options, task.name), to_json(verdict));
  }
  const int status = print_verdict(course, options, verdict);
  return is_skipped(task) ? kExitSkipped : status;
}

void print_notes(const course::Course& course, const course::Lab& lab, bool solution) {
  const CheckOptions options{.lab = lab.id, .solution = solution};
  std::optional<Verdict> whole;
  for (const course::Task& task : lab.tasks) {
    const fs::path note = note_of(course, options, task.name);
    if (!fs::exists(note)) continue;
    const Verdict part = verdict_from_json(read_file(note));
    if (whole) {
      whole->tasks.push_back(part.tasks.at(0));
    } else {
      whole = part;
    }
  }
  if (!whole) return;
  fmt::print("\n");
  if (print_verdict(course, options, *whole) == kExitSuccess || solution) return;
  const auto is_untouched = [](const TaskVerdict& task) {
    return task.status == Status::not_started;
  };
  fmt::print(
      "Go by this count: CTest's percentage takes the build and skipped tasks for passes.\n");
  if (std::all_of(whole->tasks.begin(), whole->tasks.end(), is_untouched)) {
    fmt::print("Nothing is started yet. Read {}, then edit {}.\n",
               fs::proximate(lab.folder / "README.md", course.root).string(),
               fs::proximate(lab.starter, course.root).string());
  }
}

CheckOptions ctest_options;

int ctest() {
  const course::Course course = course::find_course();
  if (!ctest_options.lab.empty()) return run_test(course, ctest_options);
  for (const course::Lab& listed : course::labs_under(course.root)) {
    try {
      const course::Lab lab = course::load_lab(listed.folder);
      print_notes(course, lab, true);
      print_notes(course, lab, false);
    } catch (const SetupError& error) {
      fmt::print("{}\n", error.what());
    }
  }
  fs::remove_all(notes_folder(course));
  return kExitSuccess;
}

const Registration kCtest({
    .name = "ctest",
    .audience = Audience::hidden,
    .summary = "Check one task for CTest, or print the verdicts of its run",
    .example = "ctest lab04 --task shared",
    .options = {{"lab", &ctest_options.lab, "Such as lab04"},
                {"--task", &ctest_options.tasks, "The task to check", "TASK"},
                {"--solution", &ctest_options.solution, "Check the reference solution"}},
    .run = ctest,
});

}  // namespace
}  // namespace cudalab::cli
