#include "grade/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grade/dates.hpp"
#include "grade/feedback.hpp"
#include "grade/leaderboard.hpp"
#include "grade/scoring.hpp"
#include "support/error.hpp"

namespace cudalab::grade {
namespace {

bool is_current(const Result& result, const Terms& terms) {
  return result.verdict.seed == terms.seed && result.checker == terms.checker;
}

/// The stored result under the student's present name, if it is of this file under these terms.
std::optional<Result> stored_result(const Ledger& ledger, const Submission& submission) {
  std::optional<Result> result = ledger.store.load(submission.student.key);
  if (!result || !submission.code || result->verdict.sha256 != submission.code->sha256 ||
      !is_current(*result, ledger.terms)) {
    return std::nullopt;
  }
  const Submission stored = std::exchange(result->submission, submission);
  result->submission.standing = stored.standing;
  result->submission.cause = stored.cause;
  return result;
}

void add(Summary& summary, const Mark& mark, const Verdict& verdict) {
  const std::string who = name_and_id(mark.student);
  if (!mark.points) {
    summary.remarks.push_back(fmt::format("{}: {}: {}", who, name_of(mark.standing), mark.cause));
    if (verdict.sha256.empty()) {
      summary.remarks.back() += fmt::format(" (to settle: chosen/{}.cu)", mark.student.key);
    }
  }
  for (const std::string& remark : mark.remarks) summary.remarks.push_back(who + ": " + remark);
  summary.marks.push_back(mark);
  count_findings(summary, verdict);
}

/// A student stays, with a grade or without, when a later download lacks them.
void add_earlier_students(Summary& summary, const Ledger& ledger, const Download& download) {
  std::set<std::string> keys;
  std::set<std::pair<System, std::string>> ids;
  for (const Mark& mark : summary.marks) {
    keys.insert(mark.student.key);
    if (!mark.student.id.empty()) ids.emplace(mark.student.system, mark.student.id);
  }
  std::vector<std::string> absent;
  std::vector<std::string> outdated;
  for (const std::string& key : ledger.store.keys()) {
    if (keys.contains(key)) continue;
    const std::optional<Result> result = ledger.store.load(key);
    if (!result) {
      summary.remarks.push_back(
          fmt::format("results/{}.json is damaged; grade that student's upload again", key));
      continue;
    }
    // Version 1.0 stored a student anew whose name had changed.
    if (ids.contains({result->submission.student.system, result->submission.student.id})) continue;
    Mark mark = ledger.report(*result);
    if (const auto reason = download.held_back.find(key); reason != download.held_back.end()) {
      mark.remarks.push_back(fmt::format(
          "{}, so the stored result stands (to overrule: chosen/{}.cu)", reason->second, key));
    } else {
      absent.push_back(key);
    }
    add(summary, mark, result->verdict);
    if (!result->verdict.tasks.empty() && !is_current(*result, ledger.terms))
      outdated.push_back(key);
  }
  if (!outdated.empty()) {
    summary.remarks.push_back(
        fmt::format("judged with another checker or seed, and not again, for {}: {} (to judge all "
                    "alike, grade a download that has everyone's latest)",
                    outdated.size(), first_few(outdated)));
  }
  if (absent.empty()) return;
  summary.remarks.push_back(
      fmt::format("not in this download, so the earlier result stands for {}: {} (to drop one, "
                  "delete results/STUDENT.json)",
                  absent.size(), first_few(absent)));
}

void describe_late_rule(Summary& summary, const LateRule& rule) {
  if (rule.deadline) summary.details += fmt::format(" Due {}.", date_text(*rule.deadline));
  if (rule.percent > 0) {
    summary.details += fmt::format(" Late work costs {:g}%{}.", rule.percent,
                                   rule.period.empty() ? "" : " for each " + rule.period);
  }
  const auto has_local_time = [](const Mark& mark) {
    return mark.student.system == System::moodle || mark.student.system == System::blackboard;
  };
  if (rule.is_in_other_zone && std::ranges::any_of(summary.marks, has_local_time)) {
    summary.remarks.emplace_back(
        "the uploads' times are read in this machine's zone, which is not the deadline's. If the "
        "course is in that one, set TZ to it and run again");
  }
  std::vector<std::string> undated;
  for (const Mark& mark : summary.marks) {
    if (mark.points && !mark.student.late) undated.push_back(mark.student.key);
  }
  if (undated.empty() || (!rule.deadline && rule.percent == 0)) return;
  summary.remarks.push_back(fmt::format(
      "{} are not marked late or on time, and {}, so they lose no points: {}", undated.size(),
      rule.deadline ? "have no time" : "there is no --deadline", first_few(undated)));
}

}  // namespace

std::optional<Result> Ledger::standing_result(const Submission& submission) const {
  std::optional<Result> result = stored_result(*this, submission);
  if (!result || result->submission.standing == Standing::error) return std::nullopt;
  return !terms.gpu || terms.gpu == was_on_gpu(*result) ? result : std::nullopt;
}

Mark Ledger::record(Result& result) const {
  award_points(result, lab, terms.timed);
  store.save(result, lab.starter.filename());
  return report(result);
}

Mark Ledger::report(const Result& result) const {
  Mark mark = mark_of(result, lab);
  decisions.apply(mark);
  if (terms.leaderboard && mark.to_yardstick) {
    mark.notes.push_back(
        fmt::format("On the leaderboard as {}.", alias_of(mark.student, terms.seed)));
  }
  store.save_feedback(mark.student.key, feedback_text(result, mark));
  return mark;
}

Summary Ledger::merge(const Download& download) const {
  Summary summary;
  summary.remarks = download.remarks;
  summary.remarks.insert(summary.remarks.end(), decisions.remarks.begin(), decisions.remarks.end());
  std::size_t judged = 0;
  std::size_t on_gpu = 0;
  std::size_t with_nvcc = 0;
  for (const Submission& submission : download.submissions) {
    std::optional<Result> stored = stored_result(*this, submission);
    if (submission.code && !stored) {
      throw SetupError("another run changed the result of " + submission.student.key +
                       "; run again");
    }
    Result result =
        stored.value_or(Result{submission, {.lab = lab.id, .seed = terms.seed}, terms.checker});
    Mark mark = record(result);
    if (!result.replaces.empty()) {
      mark.remarks.push_back("replaces an upload that was graded before, whose result is " +
                             Store::upload_folder(mark.student.key, result.replaces).string() +
                             ".json");
    }
    if (terms.timed && was_on_gpu(result) && passed_optional_task(result) && !result.time_ratio) {
      mark.remarks.emplace_back("the optional task passed, but its bench gave no time");
    }
    add(summary, mark, result.verdict);
    if (!result.verdict.tasks.empty()) ++judged;
    if (was_on_gpu(result)) ++on_gpu;
    if (result.verdict.nvcc) ++with_nvcc;
  }
  add_earlier_students(summary, *this, download);
  for (const std::string& stray : download.strays) {
    summary.remarks.push_back(stray + ": belongs to no student");
  }
  summary.details =
      fmt::format("Seed {}, checker {}. Of {} files judged, nvcc checked {} and a GPU ran {}.",
                  terms.seed, terms.checker, judged, with_nvcc, on_gpu);
  describe_late_rule(summary, decisions.late);
  return summary;
}

}  // namespace cudalab::grade
