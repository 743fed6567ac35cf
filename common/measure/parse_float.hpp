/// @file
/// One number of a file that a user gives.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

namespace cudalab::measure {

/// from_chars takes a minus sign but no plus sign.
inline const char* past_plus(std::string_view word) {
  return word.data() + (word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
}

/// NaN if `word` is not a finite number, and an infinity if it is too large for a float.
inline float parse_float(std::string_view word) {
  const char* const end = word.data() + word.size();
  float number = 0;
  const auto [stop, error] = std::from_chars(past_plus(word), end, number);
  if (error == std::errc::invalid_argument || stop != end || !std::isfinite(number)) return NAN;
  // Out of range is either too large, or all but zero.
  return error == std::errc() ? number : std::strtof(std::string(word).c_str(), nullptr);
}

}  // namespace cudalab::measure
