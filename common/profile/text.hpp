/// @file
/// Profiles as a person reads them in a terminal.
#pragma once

#include <string>
#include <vector>

#include "profile/profile.hpp"
#include "support/terminal.hpp"

namespace cudalab::profile {

/// Each kernel with its counts and the lines that matter, then the thing to mend first.
std::string to_text(const Profile& profile, Painter paint = {});

/// Compares the profiles that are of one case with one another. Empty if no two are.
std::string ranking_text(const std::vector<Profile>& profiles, Painter paint = {});

/// The caveat that goes with any of the above.
std::string caveat_text(Painter paint = {});

}  // namespace cudalab::profile
