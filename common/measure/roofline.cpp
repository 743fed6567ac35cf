#include "measure/roofline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cudalab::measure {

std::vector<Roofline*> rooflines_in(Results& results) {
  std::vector<Roofline*> rooflines;
  for (Section& section : results.sections) {
    for (Chart& chart : section.charts) {
      if (auto* roofline = std::get_if<Roofline>(&chart)) rooflines.push_back(roofline);
    }
  }
  return rooflines;
}

void add_intensities(Results& timed, Results counted) {
  const std::vector<Roofline*> to = rooflines_in(timed);
  const std::vector<Roofline*> from = rooflines_in(counted);
  for (std::size_t i = 0; i < std::min(to.size(), from.size()); ++i) {
    for (Roofline::Kernel& kernel : to[i]->kernels) {
      for (const Roofline::Kernel& other : from[i]->kernels) {
        if (other.name == kernel.name) kernel.intensity = other.intensity;
      }
    }
  }
}

Lines lines_of(const Roofline& roofline) {
  Lines lines{fmt::format("operations for each byte {}", roofline.bytes), "GFLOP/s"};
  const double ridge = roofline.peak_gflop_per_s / roofline.peak_gb_per_s;
  double least = ridge;
  double most = ridge;
  for (const auto& [name, intensity, gflop_per_s] : roofline.kernels) {
    if (!std::isnormal(intensity) || !std::isnormal(ridge)) continue;
    least = std::min(least, intensity);
    most = std::max(most, intensity);
    lines.series.push_back(
        gflop_per_s > 0 ? Series{name, {{intensity, gflop_per_s}}}
                        : Series{name + ", at most", {{intensity, roofline.roof(intensity)}}});
  }
  if (lines.series.empty()) return lines;

  Series roof{fmt::format("the roof of {}: {:.0f} GB/s and {:.0f} GFLOP/s", roofline.device,
                          roofline.peak_gb_per_s, roofline.peak_gflop_per_s)};
  for (const double x : {least / 2, ridge, most * 2}) roof.points.push_back({x, roofline.roof(x)});
  lines.series.insert(lines.series.begin(), roof);
  return lines;
}

}  // namespace cudalab::measure
