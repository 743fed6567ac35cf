#include "support/suggest.hpp"

#include <algorithm>
#include <cctype>

#include "support/text.hpp"

namespace cudalab {
namespace {

/// Insertions, deletions, changes and swaps of neighbours, ignoring letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
           std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t change = cost[i - 1][j - 1] + (same(i, j) ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, change});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::optional<std::string> closest(std::string_view typed,
                                   const std::vector<std::string>& candidates) {
  std::optional<std::string> best;
  std::size_t least = 2 + typed.size() / 4;
  for (const std::string& candidate : candidates) {
    const bool shortened = typed.size() >= 3 && candidate.starts_with(typed);
    const std::size_t distance = shortened ? 1 : edit_distance(typed, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggest(std::string_view typed, const std::vector<std::string>& candidates) {
  if (const auto meant = closest(typed, candidates)) return " Did you mean `" + *meant + "`?";
  return candidates.empty() ? "" : " Choose from " + join(candidates, ", ") + ".";
}

}  // namespace cudalab
