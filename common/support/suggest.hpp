/// @file
/// What a person may have meant by a name that does not exist.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudalab {

/// The candidate that `typed` is most likely a slip for, if any is near.
std::optional<std::string> closest(std::string_view typed,
                                   const std::vector<std::string>& candidates);

/// " Did you mean `x`?" if a candidate is near, and otherwise a sentence that lists them all.
std::string suggest(std::string_view typed, const std::vector<std::string>& candidates);

}  // namespace cudalab
