/// @file
/// Reads a date and time as people, spreadsheets and course systems write them.
#pragma once

#include <ctime>
#include <string>
#include <string_view>

namespace cudalab::grade {

/// With no offset, the time is this machine's. A day or a minute lasts to its end. Throws
/// UsageError if the text is no date, or could be two.
std::time_t read_date(std::string_view text);

/// Whether a date that read_date() takes ends in an offset other than this machine's.
bool is_in_other_zone(const std::string& date);

/// Such as "2026-03-01 23:59 +0100".
std::string date_text(std::time_t time);

}  // namespace cudalab::grade
