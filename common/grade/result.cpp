#include "grade/result.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "verdict/json.hpp"

namespace cudalab::grade {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

template <class Value>
std::optional<Value> unless_null(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<Value>());
}

/// The first results did not say. Blackboard's user names match as those of folders do.
System system_of_early(const Student& student) {
  if (student.late) return System::canvas;
  const bool is_numbered = student.id.find_first_not_of("0123456789") == kNowhere;
  return is_numbered && student.key.ends_with("_" + student.id) ? System::moodle : System::plain;
}

std::optional<Result> decode(const Json& json, std::string_view text, const std::string& key) {
  if (json.at("format").get<int>() > kFormat) {
    throw UsageError("the output folder holds results of a newer cudalab; choose another --out");
  }
  const auto* standing =
      std::find(kStandingNames.begin(), kStandingNames.end(), json.at("status").get<std::string>());
  if (standing == kStandingNames.end()) return std::nullopt;

  Result result{.submission = {}, .verdict = verdict_from_json(text)};
  Submission& submission = result.submission;
  submission.student.key = key;
  json.at("student").get_to(submission.student.name);
  json.at("id").get_to(submission.student.id);
  submission.student.late = unless_null<bool>(json.at("late"));
  submission.standing = static_cast<Standing>(standing - kStandingNames.begin());
  json.at("cause").get_to(submission.cause);
  json.at("file").get_to(submission.path);
  json.at("checker").get_to(result.checker);
  json.at("sandboxed").get_to(result.sandboxed);
  result.time_ratio = unless_null<double>(json.at("time_ratio"));

  // Results of version 1.0 lack the rest.
  submission.student.system =
      system_named(json.value("system", "")).value_or(system_of_early(submission.student));
  submission.student.receipt = {json.value("order", ""), json.value("time", ""),
                                json.value("attachment", ""), json.value("extension", ""),
                                json.value("backdated", false)};
  result.to_yardstick = unless_null<double>(json.value("to_yardstick", Json()));
  submission.remarks = json.value("remarks", std::vector<std::string>());
  result.replaces = json.value("replaces", "");
  return result;
}

}  // namespace

bool was_on_gpu(const Result& result) {
  const std::vector<std::string>& backends = result.verdict.backends;
  return std::find(backends.begin(), backends.end(), "gpu") != backends.end();
}

std::string to_json(const Result& result) {
  const Submission& submission = result.submission;
  Json json{{"format", kFormat},
            {"student", submission.student.name},
            {"id", submission.student.id},
            {"late", or_null(submission.student.late)},
            {"status", name_of(submission.standing)},
            {"cause", submission.cause},
            {"file", submission.path},
            {"checker", result.checker},
            {"sandboxed", result.sandboxed},
            {"time_ratio", or_null(result.time_ratio)},
            {"system", lowercase(name_of(submission.student.system))},
            {"order", submission.student.receipt.order},
            {"time", submission.student.receipt.time},
            {"attachment", submission.student.receipt.attachment},
            {"extension", submission.student.receipt.extension},
            {"backdated", submission.student.receipt.is_backdated},
            {"to_yardstick", or_null(result.to_yardstick)},
            {"remarks", submission.remarks},
            {"replaces", result.replaces}};
  json.update(Json::parse(cudalab::to_json(result.verdict)));
  return json_text(json, 2) + "\n";
}

std::optional<Result> result_from_json(std::string_view text, const std::string& key) {
  try {
    return decode(Json::parse(text), text, key);
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const SetupError&) {
    return std::nullopt;
  }
}

}  // namespace cudalab::grade
