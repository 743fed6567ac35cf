/// @file
/// Tells who is late, and what that costs.
#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "grade/download.hpp"
#include "grade/mark.hpp"
#include "grade/row_index.hpp"

namespace cudalab::grade {

struct LateRule {
  std::optional<std::time_t> deadline{};
  double percent = 0;             ///< Of the points earned.
  std::string period{};           ///< "day" or "hour" if the percent is for each one begun.
  bool is_in_other_zone = false;  ///< Whether the deadline's offset is not this machine's.
};

/// From texts such as "2026-03-01 23:59" and "10%/day". Either may be empty or "none". Throws
/// UsageError.
LateRule read_late_rule(const std::string& deadline, const std::string& penalty);

/// Whether the download shows that one upload came after another.
bool came_later(const Student& upload, const Student& other);

/// The deadline that the course system has granted this student, if any.
std::optional<std::time_t> granted_extension(const Student& student);

/// Sets whether the student is late, and takes off what that costs.
void apply_late_rule(Mark& mark, const LateRule& rule, std::optional<std::time_t> extension);

/// Moodle says in its worksheet, and not in its download, when each upload came.
void take_times_from_worksheet(Download& download, const Gradebook& book, const RowIndex& index);

}  // namespace cudalab::grade
