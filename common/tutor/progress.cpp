#include "tutor/progress.hpp"

#include <algorithm>

#include "judge/history.hpp"

namespace cudalab::tutor {
namespace {

bool is_begun(const Progress& progress) {
  return std::any_of(progress.tasks.begin(), progress.tasks.end(), [](const TaskProgress& state) {
    return state.stale || state.is(Status::passed) || state.is(Status::failed);
  });
}

/// Whether every required task passes as the file is now.
bool is_finished(const Progress& progress) {
  return std::all_of(progress.tasks.begin(), progress.tasks.end(), [](const TaskProgress& state) {
    return state.task.optional || state.is(Status::passed);
  });
}

}  // namespace

Progress progress_in(const course::Course& course, const course::Lab& lab) {
  Progress progress{lab};
  for (const course::Task& task : lab.tasks) {
    const auto latest = judge::recall(course, lab, task);
    progress.tasks.push_back(latest ? TaskProgress{task, latest->task.status, latest->stale}
                                    : TaskProgress{task});
  }
  return progress;
}

const TaskProgress* current_task(const Progress& progress) {
  for (const bool optional : {false, true}) {
    for (const TaskProgress& state : progress.tasks) {
      if (state.task.optional == optional && state.status != Status::passed) return &state;
    }
  }
  for (const TaskProgress& state : progress.tasks) {
    if (state.stale) return &state;
  }
  return nullptr;
}

const Progress* current_lab(const std::vector<Progress>& labs) {
  for (const Progress& lab : labs) {
    if (is_begun(lab) && !is_finished(lab)) return &lab;
  }
  auto next = std::find_if(labs.rbegin(), labs.rend(), is_finished).base();
  if (next == labs.end()) next = std::find_if_not(labs.begin(), labs.end(), is_finished);
  return next == labs.end() ? nullptr : &*next;
}

std::size_t count_hint(const course::Course& course, const course::Lab& lab,
                       const course::Task& task) {
  const fs::path tally = course.build / "hints" / (lab.id + "." + task.name);
  const std::size_t before = fs::exists(tally) ? fs::file_size(tally) : 0;
  write_file(tally, std::string(before + 1, '|'));
  return before;
}

}  // namespace cudalab::tutor
