#include "check/scans.hpp"

#include <algorithm>
#include <bit>

#include "check/backend.hpp"
#include "check/cases.hpp"
#include "check/failure.hpp"
#include "check/inputs.hpp"
#include "check/traffic.hpp"

namespace cudalab::check {

void in_reverse_order(problem::Problem& problem, const std::function<void()>& solve_again) {
  if (cases::is_once_enough()) return;
  for (const problem::Array* output : problem.arrays(sim::Role::output)) output->reset();
  problem.circumstances =
      backend::reverse_order(true) ? "threads and blocks in reverse order" : "a second call";
  solve_again();
  backend::reverse_order(false);
  problem.circumstances.clear();
  current_case() = problem.case_name();
}

std::size_t size_with_many_tiles(const Trace& trace, std::size_t n) {
  constexpr std::size_t kLeast = 270'003;  // Past 1024 blocks of 256, where a capped grid loops.
  constexpr std::size_t kMostEvents = 214'000'000;  // Each is at most 10 of a call's 2^31 steps.
  const Operations launches = working_kernels(trace);

  std::size_t tile = 0;
  std::string tile_kernel;
  std::size_t events = 1;
  for (const Operation* launch : launches) {
    const sim::Kernel& kernel = *launch->kernel;
    events += kernel.barriers * kernel.block.count() + kernel.shuffles +
              total(launch->traffic, [](const Traffic& traffic) {
                return (traffic.bytes_read + traffic.bytes_written) / sizeof(int);
              });
    const std::size_t share = (n + kernel.grid.count() - 1) / kernel.grid.count();
    if (share <= tile || total(launch->traffic, covered_by_reads) < n * sizeof(int)) continue;
    tile = share;
    tile_kernel = kernel.name;
  }

  // A lone block has a tile's worth of totals, a thread for each, or in a kernel of its own two.
  std::size_t most_tiles = 0;
  for (const Operation* launch : launches) {
    const sim::Kernel& kernel = *launch->kernel;
    if (kernel.grid.count() > 1) continue;
    const std::size_t in_pairs = kernel.name == tile_kernel ? 0 : 2 * kernel.block.count();
    most_tiles = std::max({most_tiles, tile, problem::kMaxThreads, in_pairs});
  }
  const std::size_t wanted = std::bit_ceil(tile) * (std::bit_ceil(most_tiles) + 1) + 3;
  return std::max(std::min({wanted, kPastSquareGrid, kMostEvents * n / events}), kLeast);
}

}  // namespace cudalab::check
