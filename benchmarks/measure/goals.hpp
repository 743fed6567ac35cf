/// @file
/// How the reference solutions stand against their goals, as a table and as a chart.
#pragma once

#include <string>
#include <vector>

namespace cudalab::benchmark {

constexpr double kNoGoal = 0;

/// One job, timed for the reference and for a yardstick in the same run.
struct Standing {
  std::string job;
  std::string yardstick;
  double reference_us = 0;
  double yardstick_us = 0;
  double spread_percent = 0;
  double gb_per_s = 0;
  double percent_of_peak = 0;  ///< 0 where the GPU's memory is not what sets the limit.
  double goal = 0;             ///< For ratio().

  [[nodiscard]] double ratio() const { return reference_us / yardstick_us; }
};

/// A bar for each ratio, with its goal marked.
std::string to_svg(const std::vector<Standing>& standings, const std::string& device);

}  // namespace cudalab::benchmark
