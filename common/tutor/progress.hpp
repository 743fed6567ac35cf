/// @file
/// How far a student has come, by the latest checks, and which task is at hand.
#pragma once

#include <optional>
#include <vector>

#include "course/course.hpp"
#include "verdict/verdict.hpp"

namespace cudalab::tutor {

/// One task and its latest verdict.
struct TaskProgress {
  course::Task task;
  std::optional<Status> status{};  ///< Nothing if it has never been checked.
  bool stale = false;              ///< The file has changed since, so the status may be untrue.

  [[nodiscard]] bool is(Status wanted) const { return !stale && status == wanted; }
};

/// One lab and all its tasks.
struct Progress {
  course::Lab lab;
  std::vector<TaskProgress> tasks{};
};

Progress progress_in(const course::Course& course, const course::Lab& lab);

/// The first task that did not pass when last checked, required ones first, or else the first that
/// has changed since. Null if all pass.
const TaskProgress* current_task(const Progress& progress);

/// The first unfinished lab that has been worked on, or else the next after the last finished one,
/// or else any unfinished one. Null if all are finished.
const Progress* current_lab(const std::vector<Progress>& labs);

/// Notes that a hint on the task was asked for, and returns how often one had been before.
std::size_t count_hint(const course::Course& course, const course::Lab& lab,
                       const course::Task& task);

}  // namespace cudalab::tutor
