/// @file
/// Gets the profile of a task or a program, and adds what only the source and ptxas know.
#pragma once

#include <optional>

#include "judge/unit.hpp"
#include "profile/profile.hpp"
#include "verdict/verdict.hpp"

namespace cudalab::judge {

/// A task's profile, or else why it has none.
struct ProfiledTask {
  TaskVerdict verdict;  ///< On the results of the profiled case alone.
  std::optional<profile::Profile> profile{};
};

/// Profiles each task on `chosen_case`. If that is empty, it takes the task's own, or else the
/// costliest that its checker tries. Throws UsageError for a case that is not legal.
std::vector<ProfiledTask> profile_tasks(const course::Course& course, const course::Lab& lab,
                                        const Source& source,
                                        const std::vector<course::Task>& tasks, std::uint64_t seed,
                                        const std::string& chosen_case = "");

/// Reads what a run has saved, if it has. `report` is ptxas's. Where that covers several files,
/// a line "File NAME" stands before each one's part.
std::optional<profile::Profile> load_profile(const fs::path& file, const Source& source,
                                             const std::string& report);

}  // namespace cudalab::judge
