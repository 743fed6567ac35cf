/// @file
/// Grades one submission inside Gradescope, and writes its results.json.

#include <nlohmann/json.hpp>

#include "grade/download.hpp"
#include "grade/examiner.hpp"
#include "grade/feedback.hpp"
#include "grade/gradescope.hpp"
#include "grade/scoring.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "verdict/text.hpp"

namespace cudalab::grade {
namespace {

using Json = nlohmann::ordered_json;

Json test_of(const TaskVerdict& task) {
  std::vector<std::string> paragraphs{replace_all(name_of(task.status), "_", " ") + "\n"};
  for (const Finding& finding : task.findings) paragraphs.push_back(to_text(finding));
  Json test{{"name", task.optional ? task.name + " (extra)" : task.name},
            {"score", task.points},
            {"max_score", task.optional ? 0 : task.max_points},
            {"output", join(paragraphs, "\n")},
            {"output_format", "text"}};
  if (!is_skipped(task)) test["status"] = task.status == Status::passed ? "passed" : "failed";
  return test;
}

/// Gradescope demands a number, so a submission with no grade shows the points that are certain.
Json results_of(const Result& result, const Mark& mark) {
  double score = 0;
  Json tests = Json::array();
  for (const TaskVerdict& task : without_private_values(result.verdict).tasks) {
    score += task.points;
    tests.push_back(test_of(task));
  }
  return {{"score", score},
          {"output", feedback_heading(result, mark)},
          {"output_format", "text"},
          {"stdout_visibility", "hidden"},
          {"tests", tests},
          {"extra_data",
           {{"status", name_of(mark.standing)},
            {"sha256", result.verdict.sha256},
            {"checker", result.checker},
            {"nvcc", result.verdict.nvcc}}}};
}

void add_leaderboard(Json& results, const fs::path& times_file, const Result& result) {
  if (!fs::exists(times_file) || !passed_optional_task(result)) return;
  const Json time = Json::parse(read_file(times_file)).value(result.verdict.sha256, Json());
  if (time.is_null()) return;
  results["leaderboard"].push_back(
      {{"name", "Time over the yardstick's"}, {"value", time}, {"order", "asc"}});
}

}  // namespace

int autograde(const GradescopeOptions& options, const fs::path& folder) {
  const course::Course course = course::find_course();
  const course::Lab lab = course::find_lab(course, options.lab);
  Spool spool;
  const Submission submission = read_submission(folder, wanted_for(course, lab), spool);

  Result result{submission, {.lab = lab.id}};
  if (submission.code) {
    const Examiner examiner(course, lab, {.seed = options.seed.value_or(0), .sandbox = false});
    examiner.prove();
    result = examiner.examine(submission);
  }
  award_points(result, lab, !options.untimed);
  Json results = results_of(result, mark_of(result, lab));
  add_leaderboard(results, course.root / kTimesName, result);
  write_file(options.out, json_text(results, 2));
  return kExitSuccess;
}

}  // namespace cudalab::grade
