#include <fmt/core.h>

#include <algorithm>

#include "goals.hpp"
#include "support/text.hpp"

namespace cudalab::benchmark {
namespace {

constexpr int kWidth = 800;
constexpr int kLeft = 310;
constexpr int kPlotWidth = 430;
constexpr int kTop = 62;
constexpr int kRowHeight = 36;
constexpr double kTick = 0.25;

constexpr const char* kStyle = R"(<style>
  svg { --page: #fff; --ink: #1f2328; --faint: #59636e; --grid: #d8dee4; --bar: #2a6fc9; }
  @media (prefers-color-scheme: dark) {
    svg { --page: #1c1d1f; --ink: #e6edf3; --faint: #9ba4ae; --grid: #3d444d; --bar: #3f7fd4; }
  }
  text { font: 13px sans-serif; fill: var(--ink); }
  .title { font-size: 15px; font-weight: bold; }
  .faint { font-size: 11px; fill: var(--faint); }
  .value { fill: #fff; }
  .page { fill: var(--page); }
  .bar { fill: var(--bar); }
  .grid { stroke: var(--grid); }
  .even { stroke: var(--faint); }
  .goal { stroke: var(--ink); stroke-width: 3; }
</style>
)";

std::string label(double x, int y, const char* anchor, const char* style, const std::string& text) {
  return fmt::format("<text x='{:.1f}' y='{}' text-anchor='{}' class='{}'>{}</text>\n", x, y,
                     anchor, style, escape_html(text));
}

std::string upright(double x, int top, int length, const char* style) {
  return fmt::format("<path d='M{:.1f} {}v{}' class='{}'/>\n", x, top, length, style);
}

}  // namespace

std::string to_svg(const std::vector<Standing>& standings, const std::string& device) {
  double longest = 0;
  for (const Standing& one : standings) longest = std::max({longest, one.ratio(), one.goal});
  const auto x_of = [&](double ratio) { return kLeft + kPlotWidth * ratio / longest; };
  const int plot_height = kRowHeight * static_cast<int>(standings.size());

  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}'>\n{2}"
      "<rect width='{0}' height='{1}' class='page'/>\n",
      kWidth, kTop + plot_height + 30, kStyle);
  svg += label(16, 26, "start", "title", "The reference solution's time over the yardstick's");
  svg += label(16, 44, "start", "faint", device + ". Shorter is faster. The mark is the goal.");
  for (int tick = 0; tick * kTick <= longest; ++tick) {
    const double ratio = tick * kTick;
    svg += upright(x_of(ratio), kTop, plot_height, ratio == 1 ? "even" : "grid");
    svg += label(x_of(ratio), kTop + plot_height + 16, "middle", "faint",
                 fmt::format("{:.2f}", ratio));
  }
  int y = kTop;
  for (const Standing& one : standings) {
    svg += label(kLeft - 10, y + 16, "end", "", one.job);
    svg += label(kLeft - 10, y + 29, "end", "faint", "against " + one.yardstick);
    svg += fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='20' class='bar'/>\n", kLeft,
                       y + 8, x_of(one.ratio()) - kLeft);
    const double end = one.goal == kNoGoal ? one.ratio() : std::min(one.ratio(), one.goal);
    svg += label(x_of(end) - 8, y + 23, "end", "value", fmt::format("{:.3f}", one.ratio()));
    if (one.goal != kNoGoal) svg += upright(x_of(one.goal), y + 4, 28, "goal");
    y += kRowHeight;
  }
  return svg + "</svg>\n";
}

}  // namespace cudalab::benchmark
