#include "grade/dates.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

// Both orders of day and month are here, so that a doubt shows as two readings.
constexpr std::array kDays{"%Y-%m-%d",    "%Y/%m/%d",   "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y",
                           "%d/%m/%Y",    "%m/%d/%Y",   "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y",
                           "%m-%d-%Y",    "%d %b %Y",   "%d-%b-%Y", "%d-%b-%y", "%b %d %Y",
                           "%a %d %b %Y", "%a %b %d %Y"};
constexpr std::array kClocks{"", " %R", " %T", "T%R", "T%T", " %I:%M %p", " %I:%M:%S %p"};
constexpr std::array kZones{"", " %z", " UTC"};

std::optional<std::time_t> read_as(const std::string& text, const std::string& format,
                                   bool has_zone) {
  constexpr int kFirstYear = 2000 - 1900;  // "%Y" would take "26" too.
  std::tm parts{};
  parts.tm_hour = 23;
  parts.tm_min = parts.tm_sec = 59;
  parts.tm_isdst = -1;
  const char* end = strptime(text.c_str(), format.c_str(), &parts);
  if (end == nullptr || *end != '\0' || parts.tm_year < kFirstYear) return std::nullopt;
  const std::tm given = parts;
  const std::time_t time = has_zone ? timegm(&parts) - given.tm_gmtoff : std::mktime(&parts);
  return parts.tm_mday == given.tm_mday ? std::optional(time) : std::nullopt;
}

}  // namespace

std::time_t read_date(std::string_view text) {
  const std::string words = replace_all(trim(text), ",", " ");
  std::set<std::time_t> readings;
  for (const std::string day : kDays) {
    if (std::tm unused{}; strptime(words.c_str(), day.c_str(), &unused) == nullptr) continue;
    for (const char* clock : kClocks) {
      for (const char* zone : kZones) {
        if (const auto time = read_as(words, day + clock + zone, *zone != '\0')) {
          readings.insert(*time);
        }
      }
    }
  }
  if (readings.size() == 1) return *readings.begin();
  const std::string doubt = readings.empty()
                                ? "is not a date"
                                : fmt::format("could be {} or {}", date_text(*readings.begin()),
                                              date_text(*readings.rbegin()));
  throw UsageError(
      fmt::format("\"{}\" {}. Write it like 2026-03-01 23:59.", printable(text), doubt));
}

bool is_in_other_zone(const std::string& date) {
  const std::size_t clock = date.find(':');
  const std::size_t zone = clock == kNowhere ? kNowhere : date.find_first_of("+-UZ", clock);
  return zone != kNowhere && read_date(date) != read_date(date.substr(0, zone));
}

std::string date_text(std::time_t time) {
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%F %R %z", localtime_r(&time, &parts));
  return text.data();
}

}  // namespace cudalab::grade
