#include "sim/observers/profiler.hpp"

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "profile/estimate.hpp"

bool __cudalab_is_profiled = false;

namespace cudalab::sim {
namespace {

using profile::Use;

static_assert(profile::card::kMultiprocessors == kMultiprocessors);

Move::Kind kind_of(const Access& access) {
  if (access.allocation.space == Space::constant)
    return static_cast<Move::Kind>(Use::constant_load);
  const Use load = access.allocation.space == Space::shared ? Use::shared_load : Use::global_load;
  return static_cast<Move::Kind>(static_cast<int>(load) + static_cast<int>(access.effect()));
}

void add_line(profile::Kernel& kernel, const Location& where, const profile::Counts& counts,
              double times) {
  const auto place = [](const Location& at) { return std::tie(at.file, at.line); };
  auto line = std::ranges::lower_bound(kernel.lines, place(where), {},
                                       [&](const profile::Line& one) { return place(one.where); });
  if (line == kernel.lines.end() || place(line->where) != place(where)) {
    line = kernel.lines.insert(line, {where});
  }
  line->counts.add(counts, times);
}

void add_launch(profile::Profile& profile, const profile::Kernel& launch) {
  const auto sum = std::ranges::find_if(profile.kernels, [&](const profile::Kernel& one) {
    return one.symbol == launch.symbol && one.file == launch.file &&
           one.threads == launch.threads && one.shared_bytes == launch.shared_bytes;
  });
  if (sum == profile.kernels.end()) return profile.kernels.push_back(launch);
  sum->is_sampled |= launch.is_sampled;
  sum->launches += launch.launches;
  sum->graph_launches += launch.graph_launches;
  sum->blocks += launch.blocks;
  sum->block_cycles += launch.block_cycles;
  sum->longest_cycles += launch.longest_cycles;
  sum->hottest_turns += launch.hottest_turns;
  for (const profile::Line& line : launch.lines) add_line(*sum, line.where, line.counts, 1);
}

/// The first blocks miss the L2 cache, where later ones find what those have fetched.
void limit_dram_to_footprint(profile::Kernel& kernel, const Execution& execution) {
  double bytes = 0;
  for (const Footprint& footprint : execution.footprints) bytes += total_bytes(footprint.ranges);
  const double fetches = std::max(bytes / (profile::card::kL2Bytes * profile::card::kShare), 1.0);
  double touched = 0;
  double used = 0;
  const profile::Counts total = kernel.total();
  for (const Use use : {Use::global_load, Use::global_store}) {
    touched += total[use].cost;
    used += total[use].least_cost;
  }
  if (used == 0 || total.dram_sectors == 0) return;
  const double most = bytes / kSectorBytes * fetches * touched / used;
  for (profile::Line& line : kernel.lines) {
    line.counts.dram_sectors *= std::min(most / total.dram_sectors, 1.0);
  }
}

}  // namespace

void Profiler::on_launch_start(Launch& /*launch*/) {
  constexpr std::uint64_t kMovesForProfile = 1 << 24;
  constexpr std::uint64_t kMovesForClock = 1 << 16;
  const Settings& settings = machine.session.settings;
  const bool is_timed = machine.streams.is_timed && !is_sampled();
  sample_ = {settings.profiles ? kMovesForProfile : is_timed ? kMovesForClock : 0};
  counted_steps_ = machine.budget.spent();
  if (sample_.most_moves == 0) return;
  blocks_.resize(kBlockSlots);
  replayed_.by_site = {};
  replayed_.atomic_turns = {};
  replayed_.l2.clear();
}

void Profiler::on_block_start(const Block& block) {
  if (sample_.most_moves == 0) return;
  TracedBlock& traced = blocks_[block.slot];
  traced.is_traced = sample_.moves < sample_.most_moves;
  if (!traced.is_traced) return;
  ++sample_.blocks;
  traced.paths.resize(block.size);
  traced.l1.clear();
  traced.cycles = profile::card::kBlockLatency;
}

void Profiler::on_block_entry(const Block& block) {
  if (sample_.most_moves == 0) return;
  if (sample_.moves != 0) count_steps();
  __cudalab_is_profiled = blocks_[block.slot].is_traced;
}

void Profiler::count_steps() {
  const std::uint64_t before = std::exchange(counted_steps_, machine.budget.spent());
  (__cudalab_is_profiled ? sample_.steps : sample_.untraced_steps) += counted_steps_ - before;
}

void Profiler::record(Move move) {
  constexpr std::size_t kMostOfBlock = 1 << 22;
  const Block& block = *machine.running.block;
  Path& path = blocks_[block.slot].paths[machine.running.thread->rank];
  ++sample_.moves;
  constexpr unsigned kDeepest = UINT8_MAX;
  for (const abi::Frame* frame = __cudalab_cursor.frame; frame != nullptr && move.depth < kDeepest;
       frame = frame->parent) {
    ++move.depth;
  }
  if (path.size() * block.size < kMostOfBlock) {
    path.push_back(move);
  } else {
    ++sample_.dropped_moves;
  }
}

// Global memory gets addresses that are the same in every run, and so are its hits in the caches.
void Profiler::record_access(Access access) {
  if (access.op == Op::arrival) return;
  const Allocation& allocation = access.allocation;
  const std::uint64_t start = allocation.is_global() ? allocation.serial << 34 : allocation.address;
  record({access.site, start + access.offset, static_cast<std::uint8_t>(access.bytes),
          kind_of(access), access.adds_one});
}

void Profiler::replay_block(const Block& block) {
  TracedBlock& traced = blocks_[block.slot];
  double slowest = 0;
  for (unsigned first = 0; first < block.size; first += kWarpSize) {
    const std::span lanes(&traced.paths[first], std::min(kWarpSize, block.size - first));
    slowest = std::max(slowest, replay(lanes, traced.l1, replayed_));
  }
  traced.cycles += slowest;
  for (Path& path : traced.paths) path.clear();
}

void Profiler::on_barrier(const Block& block) {
  if (!__cudalab_is_profiled) return;
  replay_block(block);
  blocks_[block.slot].cycles += profile::card::kBarrierLatency;
  const Thread* waiting = std::find_if(block.threads, block.threads + block.size - 1,
                                       [](const Thread& thread) { return thread.barrier != 0; });
  ++replayed_.by_site[waiting->barrier].barriers;
}

void Profiler::on_block_end(const Block& block) {
  if (!__cudalab_is_profiled) return;
  replay_block(block);
  sample_.block_cycles += blocks_[block.slot].cycles;
  sample_.longest_cycles = std::max(sample_.longest_cycles, blocks_[block.slot].cycles);
}

profile::Kernel Profiler::summary_of(Launch& launch) {
  const KernelInfo& code = *launch.work.kernel;
  profile::Kernel kernel{
      .name = code.name,
      .symbol = code.symbol,
      .threads = static_cast<int>(launch.work.block.count()),
      .shared_bytes = static_cast<int>(code.shared_bytes + launch.work.shared_bytes),
      .launches = 1,
      .graph_launches = launch.execution.operation.from_graph ? 1.0 : 0.0,
      .blocks = static_cast<double>(launch.work.grid.count())};
  if (sample_.moves == 0) return kernel;
  count_steps();
  const double longer = 1.0 * sample_.moves / (sample_.moves - sample_.dropped_moves);
  // Where the blocks are all alike, their number gives the exact factor.
  const double by_steps = 1 + 1.0 * sample_.untraced_steps / sample_.steps;
  const double by_blocks = kernel.blocks / sample_.blocks;
  const double times = longer * (std::abs(by_steps / by_blocks - 1) < 1e-3 ? by_blocks : by_steps);
  kernel.is_sampled = times > 1;
  kernel.block_cycles = times * sample_.block_cycles;
  kernel.longest_cycles = longer * sample_.longest_cycles;
  for (const auto& [line, turns] : replayed_.atomic_turns) {
    kernel.hottest_turns = std::max(kernel.hottest_turns, times * turns);
  }
  for (const auto& [site, counts] : std::map(replayed_.by_site.begin(), replayed_.by_site.end())) {
    add_line(kernel, locate(site), counts, times);
  }
  if (!kernel.lines.empty()) kernel.file = kernel.lines.back().where.file;
  if (kernel.is_sampled) limit_dram_to_footprint(kernel, launch.execution);
  return kernel;
}

void Profiler::on_launch_end(Launch& launch) {
  const profile::Kernel kernel = summary_of(launch);
  __cudalab_is_profiled = false;
  machine.streams.estimated_ns += cost_of(kernel);
  if (machine.session.settings.profiles) add_launch(profile_, kernel);
}

void Profiler::on_work(const Execution& execution) {
  if (execution.operation.kernel) return;
  profile::Transfers one{.count = 1};
  for (const Footprint& footprint : execution.footprints) {
    (footprint.allocation->is_on_host() ? one.host_bytes : one.device_bytes) +=
        total_bytes(footprint.ranges);
  }
  add(one);
}

void Profiler::on_release(Allocation& allocation) {
  if (allocation.space == Space::device && !allocation.is_stream_ordered) add({.allocations = 1});
}

void Profiler::add(const profile::Transfers& transfers) {
  machine.streams.estimated_ns += cost_of(transfers);
  profile_.transfers.add(transfers);
}

}  // namespace cudalab::sim
