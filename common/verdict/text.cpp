#include "verdict/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/text.hpp"

namespace cudalab {
namespace {

constexpr std::size_t kOutputLines = 12;

Style style_of(Severity severity) {
  if (severity == Severity::error) return Style::red;
  return severity == Severity::advice ? Style::cyan : Style::yellow;
}

Style style_of(const TaskVerdict& task) {
  if (task.status == Status::passed) return Style::green;
  if (task.status == Status::failed) return Style::red;
  return is_skipped(task) ? Style::dim : Style::yellow;
}

std::string place_of(const Finding& finding) {
  const auto& [file, line] = finding.where;
  if (file.empty()) return "";
  return printable(line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ");
}

/// Such as "lab04.shared failed (n = 513, taps = 3)".
std::string heading(const Verdict& verdict, const TaskVerdict& task, Painter paint) {
  std::string text = paint(Style::bold, verdict.lab + "." + task.name) + " " +
                     paint(style_of(task), replace_all(name_of(task.status), "_", " "));
  if (is_skipped(task)) return text + " (optional, so skipped)";
  for (const Finding& finding : task.findings) {
    if (finding.severity == Severity::error && !finding.inputs.empty()) {
      return text + " (" + printable(finding.inputs) + ")";
    }
  }
  return text;
}

std::string printed_output(const TaskVerdict& task, Painter paint) {
  std::vector<std::string> lines = split_lines(normalize_text(task.output));
  if (lines.size() > kOutputLines) {
    lines.resize(kOutputLines);
    lines.emplace_back("...");
  }
  return paint(Style::dim, "your code printed:") + "\n" +
         indented(printable(join(lines, "\n")), "  | ");
}

std::string summary(const Verdict& verdict, bool with_seed, Painter paint) {
  int passed = 0;
  int required = 0;
  double points = 0;
  double max_points = 0;
  double extra_points = 0;
  for (const TaskVerdict& task : verdict.tasks) {
    if (!is_skipped(task)) ++required;
    if (task.status == Status::passed) ++passed;
    (task.optional ? extra_points : points) += task.points;
    if (!task.optional) max_points += task.max_points;
  }
  std::string text = fmt::format("{}: {} of {} {} passed, {:g} of {:g} points", verdict.lab, passed,
                                 required, required == 1 ? "task" : "tasks", points, max_points);
  if (extra_points > 0) text += fmt::format(" and {:g} extra", extra_points);
  text = paint(exit_status(verdict) == 0 ? Style::green : Style::bold, text);

  std::vector<std::string> details;
  details.reserve(verdict.backends.size());
  for (const std::string& backend : verdict.backends) {
    details.emplace_back(backend == "sim" ? "simulator" : "GPU");
  }
  if (details.size() > 1) details = {join(details, " and ")};
  if (with_seed) details.push_back(fmt::format("seed {}", verdict.seed));
  return details.empty() ? text + "\n" : text + " (" + join(details, ", ") + ")\n";
}

}  // namespace

std::string to_text(const Finding& finding, Painter paint) {
  const std::string message = printable(finding.message);
  const std::size_t headline_end = std::min(message.find('\n'), message.size());
  std::string text =
      paint(Style::bold, place_of(finding)) +
      paint(style_of(finding.severity), std::string(name_of(finding.severity)) + ":") + " " +
      paint(Style::bold, message.substr(0, headline_end)) + "\n";
  if (!finding.source.empty()) {
    text += paint(Style::dim, fmt::format("{:5} | ", finding.where.line)) +
            printable(finding.source) + "\n";
  }
  if (headline_end < message.size())
    text += indented(printable(message.substr(headline_end + 1)), "  ");
  text += indented(printable(finding.picture), "    ");
  if (!finding.hint.empty()) {
    text += "  " + paint(Style::cyan, "hint:") + " " + printable(finding.hint) + "\n";
  }
  return text;
}

std::string note_text(const std::string& note, Painter paint) {
  return paint(Style::yellow, "note:") + " " + printable(note) + "\n";
}

std::string to_text(const Verdict& verdict, const std::string& command, Painter paint) {
  std::string text;
  std::map<std::string, std::string> first_shown_for;
  for (const TaskVerdict& task : verdict.tasks) {
    std::vector<std::string> paragraphs;
    std::string same_as;
    for (const Finding& finding : task.findings) {
      const auto [shown, is_new] = first_shown_for.emplace(to_text(finding, paint), task.name);
      if (is_new) {
        paragraphs.push_back(shown->first);
      } else if (finding.severity != Severity::advice) {
        same_as = ", for the same reason as " + shown->second;
      }
    }
    if (!task.output.empty()) paragraphs.push_back(printed_output(task, paint));
    if (task.status == Status::failed && same_as.empty() && !command.empty()) {
      paragraphs.push_back(fmt::format("{} {} --task {} --seed {}\n", paint(Style::cyan, "again:"),
                                       printable(command), task.name, verdict.seed));
    }
    text += heading(verdict, task, paint) + same_as + "\n";
    if (!paragraphs.empty()) text += "\n" + join(paragraphs, "\n") + "\n";
  }
  if (!text.ends_with("\n\n")) text += "\n";
  for (const std::string& note : verdict.notes) text += note_text(note, paint);
  return text + summary(verdict, !command.empty(), paint);
}

}  // namespace cudalab
