#include "grade/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace cudalab::grade {
namespace {

const Finding* find_kind(const TaskVerdict& task, Kind kind) {
  const auto found = std::find_if(task.findings.begin(), task.findings.end(), [&](auto& finding) {
    return finding.kind == kind && finding.severity != Severity::advice;
  });
  return found == task.findings.end() ? nullptr : &*found;
}

std::string headline(const TaskVerdict& task, const Finding* finding) {
  if (finding == nullptr) return task.name;
  return task.name + ": " + first_line(finding->message);
}

void set_standing(Submission& submission, const Verdict& verdict) {
  submission.standing = Standing::graded;
  submission.cause.clear();
  for (const TaskVerdict& task : verdict.tasks) {
    if (task.optional) continue;
    if (find_kind(task, Kind::compile_error) != nullptr)
      submission.standing = Standing::compile_error;
    if (task.status != Status::not_checked) continue;
    const Finding* fault = find_kind(task, Kind::setup);
    submission.standing = fault != nullptr ? Standing::error : Standing::not_checked;
    submission.cause =
        headline(task, fault != nullptr ? fault : find_kind(task, Kind::not_simulated));
    return;
  }
}

/// What kept every task from running, if anything did. The file's form may be the only fault.
const Finding* fault_of_whole_file(const Verdict& verdict) {
  const Finding* first = nullptr;
  for (const TaskVerdict& task : verdict.tasks) {
    const Finding* fault = nullptr;
    for (const Kind kind : {Kind::limit, Kind::missing_function, Kind::compile_error}) {
      if (const Finding* found = find_kind(task, kind)) fault = found;
    }
    if (fault == nullptr) return nullptr;
    if (first == nullptr) first = fault;
  }
  return first;
}

/// The worker gives a failed task points only if it passes with the rules on technique off.
bool earns_partial_credit(const TaskVerdict& task) {
  return task.points > 0 && fails_by_technique_alone(task);
}

double share_for_speed(std::optional<double> time_ratio) {
  return time_ratio && *time_ratio > 0 ? std::min(1.0, kTimeAllowance / *time_ratio) : 0;
}

}  // namespace

void award_points(Result& result, const course::Lab& lab, bool timed) {
  for (TaskVerdict& judged : result.verdict.tasks) {
    const course::Task& task = course::find_task(lab, judged.name);
    double share = earns_partial_credit(judged) ? task.partial_credit : 0;
    if (judged.status == Status::passed) {
      share = task.optional && timed ? share_for_speed(result.time_ratio) : 1;
    }
    judged.optional = task.optional;
    judged.max_points = task.points;
    judged.points = std::round(100 * share * task.points) / 100;
  }
  if (!result.verdict.tasks.empty()) set_standing(result.submission, result.verdict);
}

bool fails_by_technique_alone(const TaskVerdict& task) {
  return task.status == Status::failed &&
         std::all_of(task.findings.begin(), task.findings.end(), [](const Finding& finding) {
           return finding.kind == Kind::technique || finding.severity == Severity::advice;
         });
}

double required_points(const course::Lab& lab) {
  double points = 0;
  for (const course::Task& task : lab.tasks) points += task.optional ? 0 : task.points;
  return points;
}

bool passed_optional_task(const Result& result) {
  return std::any_of(result.verdict.tasks.begin(), result.verdict.tasks.end(),
                     [](auto& task) { return task.optional && task.status == Status::passed; });
}

Mark mark_of(const Result& result, const course::Lab& lab) {
  const Submission& submission = result.submission;
  const std::vector<TaskVerdict>& judged = result.verdict.tasks;
  Mark mark{submission.student, submission.standing, submission.cause};
  mark.max_points = required_points(lab);
  mark.remarks = submission.remarks;
  mark.sha256 = result.verdict.sha256;
  mark.to_yardstick = result.to_yardstick;
  if (const Finding* fault = fault_of_whole_file(result.verdict)) {
    mark.remarks.push_back(fmt::format("no task could run: {:.200}", first_line(fault->message)));
  }
  double points = 0;
  for (const course::Task& task : lab.tasks) {
    std::optional<double>& cell = mark.task_points.emplace_back();
    const auto found = std::find_if(judged.begin(), judged.end(),
                                    [&](const TaskVerdict& it) { return it.name == task.name; });
    if (found != judged.end() && found->status != Status::not_checked) {
      // The task may have been worth other points when this was stored.
      cell =
          found->max_points > 0 ? found->points * task.points / found->max_points : found->points;
    }
    points += cell.value_or(0);
  }
  if (mark.standing == Standing::graded || mark.standing == Standing::compile_error) {
    mark.points = points;
  }
  return mark;
}

}  // namespace cudalab::grade
