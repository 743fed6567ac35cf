/// @file
/// One HTML file, with no script and no link to anything else, on one answer to one lab.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/results.hpp"
#include "profile/profile.hpp"
#include "report/picture.hpp"
#include "verdict/verdict.hpp"

namespace cudalab::report {

/// All that a report shows.
struct Report {
  std::string title;
  std::string file_name;  ///< As findings give it.
  std::string source;
  Verdict verdict;
  std::vector<Picture> pictures{};
  std::optional<measure::Results> experiment{};
  std::string why_no_experiment{};
  std::string path{};                        ///< Where the student finds the file,
  std::string handout{};                     ///< and the lab's handout.
  std::vector<profile::Profile> profiles{};  ///< Each has a kernel.
};

std::string to_html(const Report& report);

}  // namespace cudalab::report
