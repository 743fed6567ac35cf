/// @file
/// Verdicts and findings as JSON on one line, and back. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "verdict/verdict.hpp"

namespace cudalab {

std::string to_json(const Finding& finding);
std::string to_json(const Verdict& verdict);

/// What came of a whole program, whose own exit status is `exit_status`, or of a lab's profiling.
/// `profiles` is JSON, or empty.
std::string to_json(const std::vector<Finding>& findings, std::optional<int> exit_status,
                    const std::vector<std::string>& notes, std::string_view profiles = "");

/// Both throw SetupError for text that to_json() would not have written.
Finding finding_from_json(std::string_view text);
Verdict verdict_from_json(std::string_view text);

}  // namespace cudalab
