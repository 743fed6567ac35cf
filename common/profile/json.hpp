/// @file
/// Profiles as JSON, and back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "profile/profile.hpp"

namespace cudalab::profile {

/// A list with an object for each, which has the estimates too.
std::string to_json(const std::vector<Profile>& profiles);

/// Throws SetupError for text that to_json() would not have written.
std::vector<Profile> profiles_from_json(std::string_view text);

}  // namespace cudalab::profile
