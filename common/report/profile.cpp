#include <algorithm>

#include "profile/advice.hpp"
#include "profile/card.hpp"
#include "profile/facts.hpp"
#include "report/parts.hpp"

namespace cudalab::report {
namespace {

namespace card = profile::card;

Html draw_facts(const profile::Kernel& kernel) {
  Html rows;
  for (const auto& [label, text] : facts_of(kernel)) {
    rows += tag("tr", "", tag("td", "soft", label) + tag("td", "wraps", text));
  }
  return tag("p", "", prose(fmt::format("`{}`: {}", kernel.name, shape_of(kernel)))) +
         tag("table", "facts", rows);
}

/// The lines from the first to the last that matter, but for long runs between them.
Html draw_counted_lines(const profile::Kernel& kernel, const Report& report,
                        const profile::Line* culprit) {
  constexpr int kLongestRun = 6;
  const std::vector<std::string> source = split_lines(report.source);
  Html html;
  int latest = 0;
  const auto draw = [&](int number, const std::string& text, const std::string& style) {
    html +=
        tag("div", style, tag("span", "number", std::to_string(number)) + tag("span", "", text));
  };
  for (const profile::Line& line : kernel.lines) {
    const std::vector<profile::Fact> facts = facts_of(line, kernel);
    const int number = line.where.line;
    if (facts.empty() || number == 0) continue;
    const bool is_own = line.where.file == report.file_name && number <= std::ssize(source);
    const bool is_near = is_own && latest != 0 && number - latest <= kLongestRun;
    if (!is_near) html += tag("div", "line soft", is_own && latest != 0 ? "⋮" : line.where.file);
    for (int between = latest + 1; is_near && between < number; ++between) {
      draw(between, source[between - 1], "line soft");
    }
    latest = is_own ? number : 0;
    draw(number, line.source, &line == culprit ? "line advice" : "line");
    for (const auto& [label, text] : facts) html += tag("div", "counts", label + ": " + text);
  }
  return html.markup().empty() ? html : tag("div", "listing", html);
}

Html draw_task(const profile::Profile& profile, const Report& report) {
  const profile::Advice advice = advice_on(profile);
  Html html = tag("p", "", tag("b", "", "Mend first: ") + prose(advice.text));
  if (!advice.question.empty()) html += tag("p", "", tag("em", "", "Hint: ") + advice.question);
  for (const profile::Kernel& kernel : profile.kernels) {
    html += draw_facts(kernel) + draw_counted_lines(kernel, report, advice.line);
  }
  return html;
}

/// Each task's costliest kernel. Those that use tensor cores have a roof of their own.
Html draw_rooflines(const std::vector<profile::Profile>& profiles) {
  const auto roof = [](const std::string& device, double operations_per_cycle) {
    return measure::Roofline{device,
                             card::kDramBytesPerNs,
                             operations_per_cycle * card::kAllMultiprocessors * card::kCyclesPerNs,
                             {},
                             "requested from global memory"};
  };
  auto plain = roof(fmt::format("an {}", card::kName), 2 * card::kSchedulers * card::kWarpSize);
  auto tensor =
      roof(fmt::format("an {}'s tensor cores", card::kName), card::kMatrixOperationsPerCycle);
  for (const profile::Profile& profile : profiles) {
    const profile::Counts total = costliest_kernel(profile).total();
    if (intensity_of(total) == 0) continue;
    (total.matrix_operations > 0 ? tensor : plain)
        .kernels.push_back({profile.name, intensity_of(total)});
  }
  if (plain.kernels.empty() && tensor.kernels.empty()) {
    return paragraphs(
        {"No kernel here computes in floating point, so none has a place on a roofline."});
  }
  std::vector<measure::Chart> charts;
  for (const measure::Roofline& one : {plain, tensor}) {
    if (!one.kernels.empty()) charts.emplace_back(one);
  }
  return draw_charts(charts);
}

}  // namespace

Html draw_profiles(const Report& report) {
  if (report.profiles.empty()) return {};
  Html html = tag("h2", "", "Profile") + paragraphs({profile::caveat()});
  for (const profile::Profile& profile : report.profiles) {
    const char* limiter = description_of(limiters_of(costliest_kernel(profile)).front());
    const Html summary =
        tag("code", "", profile.name) +
        tag("span", "soft", fmt::format(" {}: limited by {}", profile.inputs, limiter));
    html += Html("details",
                 &profile == &report.profiles.front() ? Attributes{{"open", ""}} : Attributes{},
                 tag("summary", "", summary) + draw_task(profile, report));
  }
  return html + draw_rooflines(report.profiles);
}

}  // namespace cudalab::report
