/// @file
/// The one thing in a profile to mend first.
#pragma once

#include <string>

#include "profile/profile.hpp"

namespace cudalab::profile {

struct Advice {
  std::string text;
  std::string question{};
  const Line* line = nullptr;  ///< In the profile, if one line is most to blame.
};

/// It concerns whatever limits the costliest kernel, unless copies or launches cost more.
Advice advice_on(const Profile& profile);

}  // namespace cudalab::profile
