#include "grade/late.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grade/dates.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

std::optional<std::time_t> date_in(const std::string& text) {
  try {
    return read_date(text);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

/// From a status such as "Submitted for grading - Extension granted until: DATE".
std::string extension_in(const std::string& status) {
  constexpr std::string_view kLead = "Extension granted until: ";
  const std::size_t lead = status.find(kLead);
  if (lead == kNowhere) return "";
  const std::string rest = status.substr(lead + kLead.size());
  return rest.substr(0, rest.find(" - "));
}

void charge_for_lateness(Mark& mark, const LateRule& rule, double periods, const std::string& how) {
  if (!mark.points || rule.percent == 0) return;
  const double percent = std::min(100.0, rule.percent * (rule.period.empty() ? 1 : periods));
  mark.notes.push_back(fmt::format("Late ({}), which costs {:g}% of the {} points earned.", how,
                                   percent, points_text(mark.points)));
  mark.points = std::round(*mark.points * (100 - percent)) / 100;
}

}  // namespace

LateRule read_late_rule(const std::string& deadline, const std::string& penalty) {
  LateRule rule;
  try {
    if (!deadline.empty() && deadline != "none") {
      rule.deadline = read_date(deadline);
      rule.is_in_other_zone = is_in_other_zone(deadline);
    }
  } catch (const UsageError& error) {
    throw UsageError(std::string("--deadline ") + error.what());
  }
  if (penalty.empty() || penalty == "none") return rule;
  const std::size_t sign = std::min(penalty.find('%'), penalty.size());
  const std::string unit = penalty.substr(sign);
  rule.percent = read_number(penalty.substr(0, sign)).value_or(-1);
  if (rule.percent < 0 || rule.percent > 100 ||
      (unit != "%" && unit != "%/day" && unit != "%/hour")) {
    throw UsageError(fmt::format("--late-penalty {} is not like 20%, 10%/day or 1%/hour", penalty));
  }
  if (unit != "%") rule.period = unit.substr(2);
  return rule;
}

bool came_later(const Student& upload, const Student& other) {
  const Receipt& own = upload.receipt;
  if (upload.system != other.system) return false;
  if (!own.order.empty() && !other.receipt.order.empty()) return own.order > other.receipt.order;
  const std::optional<std::time_t> earlier = date_in(other.receipt.time);
  return earlier && date_in(own.time) > earlier;
}

std::optional<std::time_t> granted_extension(const Student& student) {
  return student.receipt.extension.empty() ? std::nullopt : date_in(student.receipt.extension);
}

void apply_late_rule(Mark& mark, const LateRule& rule, std::optional<std::time_t> extension) {
  std::optional<bool>& late = mark.student.late;
  const std::optional<std::time_t> due = extension ? extension : rule.deadline;
  const std::optional<std::time_t> time = due ? date_in(mark.student.receipt.time) : std::nullopt;
  if (time) {
    late = *time > *due;
    if (!*late) return;
    const double period_seconds = rule.period == "hour" ? 3600 : 24 * 3600;
    charge_for_lateness(mark, rule, std::ceil(std::difftime(*time, *due) / period_seconds),
                        fmt::format("handed in {}, due {}", date_text(*time), date_text(*due)));
  } else if (late == true && extension) {
    late = false;
    mark.remarks.emplace_back("marked late with no time, and taken to be within the extension");
  } else if (late == true) {
    if (mark.points && !rule.period.empty()) {
      mark.remarks.push_back("marked late with no time, and charged for one " + rule.period);
    }
    charge_for_lateness(mark, rule, 1,
                        fmt::format("as {} marked it", name_of(mark.student.system)));
  }
}

void take_times_from_worksheet(Download& download, const Gradebook& book, const RowIndex& index) {
  if (book.system != System::moodle) return;
  const Row& header = book.sheet.rows[book.header];
  for (Submission& submission : download.submissions) {
    Student& student = submission.student;
    const RowIndex::Rows rows = index.rows_of(student);
    if (student.system != System::moodle || rows.empty()) continue;
    for (std::size_t column = 0; column < header.size(); ++column) {
      const std::string title = lowercase(header[column].value);
      const std::string cell(value_at(book.sheet.rows[*rows.begin()], column));
      if (title == "last modified (submission)") student.receipt.time = cell;
      if (title == "status" && cell.starts_with("Submitted")) {
        student.late = cell.find(" late") != kNowhere;
        student.receipt.extension = extension_in(cell);
      }
    }
  }
}

}  // namespace cudalab::grade
