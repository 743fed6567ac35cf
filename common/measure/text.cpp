#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "measure/formats.hpp"
#include "verdict/text.hpp"

namespace cudalab::measure {
namespace {

constexpr int kBarWidth = 20;

std::string bar(double share, bool show_track, Painter paint) {
  static constexpr std::array kEighths{"▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  int eighths = std::max(std::lround(8 * kBarWidth * share), share > 0 ? 1L : 0L);
  std::string filled;
  std::string track;
  for (int place = 0; place < kBarWidth; ++place, eighths -= 8) {
    if (eighths > 0) filled += kEighths[std::min(eighths, 8) - 1];
    if (eighths <= 0 && show_track) track += "·";
  }
  return paint(Style::cyan, filled) + paint(Style::dim, track);
}

/// A table's lines: two of headings, then one for each row.
using TableLines = std::vector<std::string>;
constexpr std::size_t kHeadingLines = 2;

void add_column(TableLines& lines, const Section& section, const Column& column) {
  std::vector<std::string> cells = split_lines(column.heading);
  while (cells.size() < kHeadingLines) cells.emplace(cells.begin());
  cells.resize(kHeadingLines);
  bool numeric = false;
  for (const Row& row : section.rows) {
    cells.push_back(row.contains(column.key) ? to_text(row.at(column.key), column) : "");
    numeric = numeric || number_in(row, column.key);
  }
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, width_of(cell));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string padding(width - width_of(cells[i]), ' ');
    lines[i] += (numeric ? padding + cells[i] : cells[i] + padding) + "  ";
  }
}

void add_bars(TableLines& lines, const Section& section, Painter paint) {
  const auto& [key, limit, limit_name] = section.bars;
  const auto column = std::find_if(section.columns.begin(), section.columns.end(),
                                   [&](const Column& c) { return c.key == section.bars.key; });
  if (column == section.columns.end()) return;
  double longest = limit;
  for (const Row& row : section.rows) longest = std::max(longest, number_in(row, key).value_or(0));
  if (longest <= 0) return;

  const bool against_limit = longest == limit;
  if (against_limit || &*column != &section.columns.back()) {
    lines[against_limit ? 0 : 1] += replace_all(column->heading, "\n", " ");
  }
  if (against_limit) lines[1] += fmt::format("of {}, {}", limit_name, to_text(limit, *column));
  for (std::size_t i = 0; i < section.rows.size(); ++i) {
    if (const auto value = number_in(section.rows[i], key)) {
      lines[kHeadingLines + i] += bar(*value / longest, against_limit, paint);
    }
  }
}

std::string table(const Section& section, Painter paint) {
  if (section.rows.empty()) return "";
  TableLines lines(kHeadingLines + section.rows.size());
  for (const Column& column : section.columns) add_column(lines, section, column);
  add_bars(lines, section, paint);
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string line = lines[i].substr(0, lines[i].find_last_not_of(' ') + 1);
    if (!line.empty()) text += (i < kHeadingLines ? paint(Style::dim, line) : line) + '\n';
  }
  return text;
}

std::string section_text(const Section& section, Painter paint) {
  std::string text = paint(Style::bold, printable(section.title)) + '\n';
  text += indented(table(section, paint), "  ");
  for (const Chart& chart : section.charts) {
    const std::string picture = to_text(chart, paint);
    if (!picture.empty()) text += '\n' + indented(picture, "  ");
  }
  if (!section.notes.empty()) text += '\n';
  for (const std::string& note : section.notes) text += wrapped(printable(note), "  ", "  ");
  return text;
}

std::string left_out_text(const std::vector<LeftOut>& left_out, Painter paint) {
  std::vector<std::string> not_started;
  std::string text;
  for (const auto& [task, status, reason] : left_out) {
    if (status == Status::not_started) {
      not_started.push_back(task);
      continue;
    }
    text +=
        '\n' + paint(Style::red,
                     fmt::format("Left out, because it {}: {}",
                                 status == Status::failed ? "failed" : "cannot run here", task));
    text += '\n' + indented(printable(reason), "  ");
  }
  if (not_started.empty()) return text;
  return text + '\n' +
         paint(Style::yellow, "Left out, because not started: " + join(not_started, ", ")) + '\n';
}

}  // namespace

std::string to_text(const Cell& cell, const Column& column) {
  const double* number = std::get_if<double>(&cell);
  if (number == nullptr) return printable(std::get<std::string>(cell));
  int decimals = column.decimals;
  if (decimals > 0 && std::isnormal(*number)) {
    // Times span many powers of ten. Shares and ratios are only as exact as their column says.
    const int for_three_digits = 2 - static_cast<int>(std::floor(std::log10(std::abs(*number))));
    if (column.key.ends_with("_ms")) decimals = std::clamp(for_three_digits, decimals, 4);
  }
  return fmt::format("{:.{}f}", *number, decimals);
}

std::string to_text(const Results& results, Painter paint) {
  std::string text =
      paint(Style::bold,
            printable(fmt::format("{}: {}, on {}", results.lab, results.title, results.device))) +
      '\n';
  for (const std::string& note : results.notes) text += wrapped(printable(note), "", "");
  for (const Section& section : results.sections) text += '\n' + section_text(section, paint);
  if (!results.advice.empty()) text += '\n' + paint(Style::bold, "The simulator's advice") + '\n';
  for (const Finding& finding : results.advice)
    text += indented(cudalab::to_text(finding, paint), "  ");
  return text + left_out_text(results.left_out, paint);
}

}  // namespace cudalab::measure
