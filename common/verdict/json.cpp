#include "verdict/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/error.hpp"
#include "support/json.hpp"
#include "verdict/names.hpp"

namespace cudalab {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;

/// Whole points are written as 3, not as 3.0.
Json number(double value) {
  return value == std::floor(value) ? Json(std::llround(value)) : Json(value);
}

void add_unless_empty(Json& json, const char* key, const std::string& text) {
  if (!text.empty()) json[key] = text;
}

Json encode(const Finding& finding) {
  Json json;
  json["kind"] = std::string(name_of(finding.kind));
  json["severity"] = std::string(name_of(finding.severity));
  json["file"] = finding.where.file;
  json["line"] = finding.where.line;
  json["message"] = finding.message;
  add_unless_empty(json, "hint", finding.hint);
  add_unless_empty(json, "picture", finding.picture);
  add_unless_empty(json, "inputs", finding.inputs);
  add_unless_empty(json, "source", finding.source);
  return json;
}

Json encode(const std::vector<Finding>& findings) {
  Json json = Json::array();
  for (const Finding& finding : findings) json.push_back(encode(finding));
  return json;
}

Json encode(const TaskVerdict& task) {
  Json json;
  json["name"] = task.name;
  json["status"] = std::string(name_of(task.status));
  json["points"] = number(task.points);
  json["max_points"] = number(task.max_points);
  json["optional"] = task.optional;
  json["findings"] = encode(task.findings);
  add_unless_empty(json, "output", task.output);
  return json;
}

template <class Enum, std::size_t kCount>
Enum decode_name(const Json& json, const std::array<const char*, kCount>& names) {
  const auto name = json.get<std::string>();
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw SetupError("not a verdict: unknown name " + name);
  return static_cast<Enum>(found - names.begin());
}

Finding decode_finding(const Json& json) {
  Finding finding;
  finding.kind = decode_name<Kind>(json.at("kind"), kKindNames);
  finding.severity = decode_name<Severity>(json.at("severity"), kSeverityNames);
  json.at("file").get_to(finding.where.file);
  json.at("line").get_to(finding.where.line);
  json.at("message").get_to(finding.message);
  finding.hint = json.value("hint", "");
  finding.picture = json.value("picture", "");
  finding.inputs = json.value("inputs", "");
  finding.source = json.value("source", "");
  return finding;
}

TaskVerdict decode_task(const Json& json) {
  TaskVerdict task;
  json.at("name").get_to(task.name);
  task.status = decode_name<Status>(json.at("status"), kStatusNames);
  json.at("points").get_to(task.points);
  json.at("max_points").get_to(task.max_points);
  json.at("optional").get_to(task.optional);
  for (const Json& finding : json.at("findings")) task.findings.push_back(decode_finding(finding));
  task.output = json.value("output", "");
  return task;
}

Verdict decode_verdict(const Json& json) {
  if (json.at("version") != kVersion) throw SetupError("not a verdict: unknown version");
  Verdict verdict;
  json.at("lab").get_to(verdict.lab);
  json.at("seed").get_to(verdict.seed);
  json.at("backends").get_to(verdict.backends);
  for (const Json& task : json.at("tasks")) verdict.tasks.push_back(decode_task(task));
  json.at("sha256").get_to(verdict.sha256);
  json.at("nvcc").get_to(verdict.nvcc);
  json.at("notes").get_to(verdict.notes);
  return verdict;
}

template <class Value>
Value parse(std::string_view text, Value (*decode)(const Json&)) {
  try {
    return decode(Json::parse(text));
  } catch (const Json::exception& error) {
    throw SetupError(std::string("not a verdict: ") + error.what());
  }
}

}  // namespace

std::string to_json(const Finding& finding) { return json_text(encode(finding)); }

std::string to_json(const Verdict& verdict) {
  Json json;
  json["version"] = kVersion;
  json["lab"] = verdict.lab;
  json["seed"] = verdict.seed;
  json["backends"] = verdict.backends;
  json["tasks"] = Json::array();
  for (const TaskVerdict& task : verdict.tasks) json["tasks"].push_back(encode(task));
  json["sha256"] = verdict.sha256;
  json["nvcc"] = verdict.nvcc;
  json["notes"] = verdict.notes;
  return json_text(json);
}

std::string to_json(const std::vector<Finding>& findings, std::optional<int> exit_status,
                    const std::vector<std::string>& notes, std::string_view profiles) {
  Json json{{"version", kVersion},
            {"status", std::string(name_of(status_of(findings)))},
            {"findings", encode(findings)}};
  if (exit_status) json["exit_status"] = *exit_status;
  json["notes"] = notes;
  if (!profiles.empty()) json["profiles"] = Json::parse(profiles);
  return json_text(json);
}

Finding finding_from_json(std::string_view text) { return parse(text, decode_finding); }
Verdict verdict_from_json(std::string_view text) { return parse(text, decode_verdict); }

}  // namespace cudalab
