#include "report/report.hpp"

#include <algorithm>

#include "report/parts.hpp"
#include "report/style.hpp"

namespace cudalab::report {
namespace {

/// The task's first finding that is more than advice, as a link to its line.
Html reason_for(const TaskVerdict& task) {
  for (const Finding& finding : task.findings) {
    if (finding.severity == Severity::advice) continue;
    return {"a",
            {{"href", fmt::format("#line{}", finding.where.line)}},
            prose(first_line(finding.message))};
  }
  return task.findings.empty() ? Html() : tag("span", "soft", "with advice");
}

Html draw_verdict(const Verdict& verdict) {
  Html rows;
  for (const char* heading : {"task", "status", "points", ""}) rows += tag("th", "", heading);
  rows = tag("tr", "", rows);
  Html printed;
  double earned = 0;
  double possible = 0;
  double extra = 0;
  for (const TaskVerdict& task : verdict.tasks) {
    (task.optional ? extra : earned) += task.points;
    if (!task.optional) possible += task.max_points;
    const std::string status(name_of(task.status));
    const std::string points =
        fmt::format("{:g} of {:g}{}", task.points, task.max_points, task.optional ? " extra" : "");
    rows += tag("tr", "",
                tag("td", "", tag("code", "", task.name)) +
                    tag("td", "status " + status, replace_all(status, "_", " ")) +
                    tag("td", "", points) + tag("td", "wraps", reason_for(task)));
    if (task.output.empty()) continue;
    printed += tag("details", "",
                   tag("summary", "", prose("What `" + task.name + "` printed")) +
                       tag("pre", "", task.output));
  }
  std::string total = fmt::format("{:g} of {:g}", earned, possible);
  if (extra > 0) total += fmt::format(", and {:g} extra", extra);
  rows += tag("tr", "total", tag("td", "", "total") + tag("td", "") + tag("td", "", total));
  return tag("div", "scroll", tag("table", "", rows)) + paragraphs(verdict.notes) + printed;
}

/// Where to start, while a task that counts is not started.
Html draw_directions(const Report& report) {
  const auto waits = [](const TaskVerdict& task) {
    return task.status == Status::not_started && !task.optional;
  };
  if (report.path.empty() || std::ranges::none_of(report.verdict.tasks, waits)) return {};
  return paragraphs({fmt::format("Write your answers in `{}`. The handout is `{}`.", report.path,
                                 report.handout)});
}

/// Says which case of a failed task a picture shows. Empty for any other task.
std::string relation_to_fault(const Picture& picture, const Verdict& verdict) {
  for (const TaskVerdict& task : verdict.tasks) {
    if (task.name != picture.task || task.status != Status::failed) continue;
    const auto is_drawn = [&](const Finding& finding) {
      return finding.severity == Severity::error && finding.inputs == picture.inputs;
    };
    return std::ranges::any_of(task.findings, is_drawn)
               ? "the case that failed"
               : "not the case that failed, in which no kernel finished";
  }
  return "";
}

Html draw_pictures(const Report& report) {
  if (report.pictures.empty()) return {};
  Html html = tag("h2", "", "Which thread touched which element") +
              paragraphs({"Each cell is an element, in one case run on the simulator. It shows the "
                          "thread's `threadIdx`, as x or as x,y, in its block's colour, or ×3 "
                          "where three threads touched it. Point at a cell to see them."});
  // The first that failed is open, or else the first of all.
  const auto failed = std::ranges::find_if(report.pictures, [&](const Picture& picture) {
    return !relation_to_fault(picture, report.verdict).empty();
  });
  const Picture& open = failed == report.pictures.end() ? report.pictures.front() : *failed;
  for (const Picture& picture : report.pictures) {
    const Html summary = tag("code", "", picture.task) +
                         tag("span", "soft", " " + picture.inputs + " ") +
                         tag("span", "failed", relation_to_fault(picture, report.verdict));
    html += Html("details", &picture == &open ? Attributes{{"open", ""}} : Attributes{},
                 tag("summary", "", summary) + draw_picture(picture));
  }
  return html;
}

Html draw_page(const Report& report) {
  const Verdict& verdict = report.verdict;
  const std::string judges = verdict.backends.size() > 1 ? "simulator and a GPU" : "simulator";
  Html experiment;
  if (report.experiment || !report.why_no_experiment.empty()) {
    experiment =
        tag("h2", "", "Experiment") + (report.experiment ? draw_experiment(*report.experiment)
                                                         : paragraphs({report.why_no_experiment}));
  }
  return tag("h1", "", report.title) +
         tag("p", "soft",
             prose(fmt::format("`{}`, judged by the {} with seed {}. SHA-256 `{}`",
                               report.file_name, judges, verdict.seed, verdict.sha256))) +
         tag("h2", "", "Verdict") + draw_verdict(verdict) + draw_directions(report) +
         tag("h2", "", "Source and findings") + draw_listing(report) + draw_pictures(report) +
         draw_profiles(report) + experiment;
}

}  // namespace

std::string to_html(const Report& report) { return page(report.title, kStyle, draw_page(report)); }

}  // namespace cudalab::report
