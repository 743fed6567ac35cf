#include "profile/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "profile/advice.hpp"
#include "profile/facts.hpp"
#include "support/text.hpp"

namespace cudalab::profile {
namespace {

std::string source_text(const Line& line, Painter paint) {
  return fmt::format("{} {}\n", paint(Style::dim, fmt::format("{:5} |", line.where.line)),
                     printable(trim(line.source)));
}

std::string kernel_text(const Kernel& kernel, const Profile& profile, Painter paint) {
  std::string text =
      fmt::format("{}: {}", paint(Style::bold, "kernel " + kernel.name), shape_of(kernel));
  if (profile.kernels.size() > 1) {
    text += fmt::format(", about {:.0f}% of the cost", 100 * cost_of(kernel) / cost_of(profile));
  }
  text += kernel.is_sampled ? ", scaled up from a sample\n" : "\n";
  for (const auto& [label, fact] : facts_of(kernel))
    text += fmt::format("  {:<15} {}\n", label, fact);

  std::string file;
  for (const Line& line : kernel.lines) {
    const std::vector<Fact> facts = facts_of(line, kernel);
    if (facts.empty() || line.where.line == 0) continue;
    if (std::exchange(file, line.where.file) != line.where.file) {
      text += fmt::format("\n  {}\n", printable(file));
    }
    text += source_text(line, paint);
    for (const auto& [label, fact] : facts) {
      text += fmt::format("{}   {}\n", paint(Style::dim, "      |"),
                          paint(Style::cyan, label + ": " + fact));
    }
  }
  return text + "\n";
}

std::string advice_text(const Advice& advice, Painter paint) {
  std::string text = paint(Style::yellow, "mend first:");
  if (advice.line != nullptr) {
    text += fmt::format(" {}:{}:", printable(advice.line->where.file), advice.line->where.line);
  }
  text = wrapped(text + " " + advice.text, "", "  ");
  if (advice.line != nullptr) text += source_text(*advice.line, paint);
  return advice.question.empty() ? text : text + wrapped("hint: " + advice.question, "  ", "  ");
}

}  // namespace

std::string to_text(const Profile& profile, Painter paint) {
  if (profile.kernels.empty()) return "No kernel ran, so there is nothing to profile.\n";
  std::string text;
  for (const Kernel& kernel : profile.kernels) text += kernel_text(kernel, profile, paint);
  if (const double cost = cost_of(profile.transfers); cost > 0) {
    text += fmt::format("{}: about {:.0f}% of the cost\n\n",
                        paint(Style::bold, "copies, fills and allocations"),
                        100 * cost / cost_of(profile));
  }
  return text + advice_text(advice_on(profile), paint);
}

std::string ranking_text(const std::vector<Profile>& profiles, Painter paint) {
  std::map<std::string, std::multimap<double, std::string>> by_case;
  std::size_t width = 0;
  for (const Profile& profile : profiles) {
    if (!profile.kernels.empty()) by_case[profile.inputs].emplace(cost_of(profile), profile.name);
    width = std::max(width, profile.name.size());
  }
  std::string text;
  for (const auto& [inputs, ranked] : by_case) {
    if (ranked.size() < 2) continue;
    text +=
        fmt::format("{} ({}), the cheapest as 1\n", paint(Style::bold, "estimated cost"), inputs);
    for (const auto& [cost, name] : ranked) {
      text +=
          fmt::format("  {:<{}} {:6.1f}\n", printable(name), width, cost / ranked.begin()->first);
    }
    text += "\n";
  }
  return text;
}

std::string caveat_text(Painter paint) {
  return paint(Style::dim, wrapped("note: " + caveat(), "", "  "));
}

}  // namespace cudalab::profile
