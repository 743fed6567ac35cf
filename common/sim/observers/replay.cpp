#include "sim/observers/replay.hpp"

#include <deque>
#include <tuple>
#include <utility>

#include "sim/machine/program.hpp"

namespace cudalab::sim {
namespace {

namespace card = profile::card;
using profile::Use;

/// A compiler loads a value only once, and neighbours in shared memory as one vector.
class RecentLoads {
 public:
  /// Masks of the 16 aligned bytes around each lane's address.
  struct Loaded {
    unsigned before = 0;
    unsigned after = 0;
  };

  Loaded note(const Request& request) {
    const unsigned first = std::countr_zero(request.lanes);
    const unsigned width = (1U << request.bytes) - 1;
    for (auto& [earlier, bytes] : entries_) {
      const std::uint64_t offset = earlier.addresses[first] ^ request.addresses[first];
      if (offset >= 16 || !lies_beside(request, earlier, offset)) continue;
      const Loaded loaded{bytes, bytes | width << (offset & -request.bytes)};
      if (request.lanes == earlier.lanes) bytes = loaded.after;
      return loaded;
    }
    if (entries_.size() == kMost) entries_.pop_front();
    entries_.emplace_back(request, width);
    return {0, width};
  }

  void forget() { entries_.clear(); }

 private:
  static constexpr std::size_t kMost = 32;

  static bool lies_beside(const Request& request, const Request& earlier, std::uint64_t offset) {
    return (request.lanes & ~earlier.lanes) == 0 && request.all_lanes([&](unsigned lane) {
      return (earlier.addresses[lane] ^ request.addresses[lane]) == offset;
    });
  }

  std::deque<std::pair<Request, unsigned>> entries_;
};

/// Whether the lanes want the same value in pairs. Two groups of them then share a pass.
bool has_pairs(const Request& request) {
  return std::ranges::any_of(std::array{1U, 2U}, [&](unsigned distance) {
    return request.all_lanes([&](unsigned lane) {
      const unsigned other = lane ^ distance;
      return (request.lanes >> other & 1) == 0 ||
             request.addresses[lane] == request.addresses[other];
    });
  });
}

Requests passes_of_load(const Request& request) {
  return request.passes(request.lanes_at_once() *
                        (request.bytes > 4 && has_pairs(request) ? 2 : 1));
}

/// The one load that a compiler would make for these of the 16 bytes.
Requests passes_of_vector(Request request, unsigned bytes) {
  const unsigned spread = std::countr_zero(bytes) ^ (std::bit_width(bytes) - 1);
  request.bytes = 1U << std::bit_width(spread);
  return passes_of_load(request);
}

bool is_aligned_alike(const Request& request) {
  const std::uint64_t offset = request.addresses[std::countr_zero(request.lanes)] % 16;
  return request.all_lanes([&](unsigned lane) { return request.addresses[lane] % 16 == offset; });
}

class WarpReplay {
 public:
  WarpReplay(Cache& l1, Replayed& launch) : l1_(l1), launch_(launch) {}

  void take(const Move& move, const Request& request) {
    site_ = move.site;
    counts_ = &launch_.by_site[move.site];
    lanes_ = std::popcount(request.lanes);
    switch (move.kind) {
      case Move::Kind::stretch:
        return enter(std::bit_cast<abi::Stretch>(move.value));
      case Move::Kind::shuffle:
        await_loads();
        ++counts_->shuffles;
        ++counts_->l1_cycles;
        now_ += card::kShuffleLatency;
        return issue(1);
      case Move::Kind::matrix_product:
        counts_->matrix_operations += move.value * lanes_;
        now_ += move.value * lanes_ * card::kSchedulers / card::kMatrixOperationsPerCycle;
        return issue(1);
    }
    const auto use = static_cast<Use>(move.kind);
    if (use == Use::constant_load) return use_constant(request);
    is_shared(use) ? use_shared(use, request, move.adds_one) : use_global(use, request);
  }

  double finish() {
    await_loads();
    return now_;
  }

 private:
  void issue(double instructions) {
    counts_->instructions += instructions;
    counts_->lane_instructions += instructions * lanes_;
    now_ += instructions * card::kInstructionLatency;
  }

  void enter(const abi::Stretch& stretch) {
    if (std::exchange(needs_loads_, stretch.needs_its_loads != 0)) await_loads();
    counts_->operations += stretch.operations * lanes_;
    counts_->double_operations += stretch.double_operations * lanes_;
    issue(stretch.half_instructions / 2.0);
  }

  // A warp goes on past its loads until it needs one of them.
  void start_load(double latency) {
    if (loads_ == card::kLoadsInFlight) await_loads();
    ++loads_;
    if (now_ + latency <= ready_) return;
    ready_ = now_ + latency;
    slowest_ = counts_;
  }

  void await_loads() {
    loads_ = 0;
    if (ready_ <= now_) return;
    slowest_->wait_cycles += ready_ - now_;
    now_ = ready_;
  }

  RecentLoads::Loaded note_load(RecentLoads& recent, const Request& request) const {
    return has_flag(site_, abi::kVolatile) ? RecentLoads::Loaded{0, 1} : recent.note(request);
  }

  void use_shared(Use use, const Request& request, bool adds_one) {
    Requests more{};
    Requests less{};
    if (use != Use::shared_load) {
      shared_loads_.forget();
      // Lanes that each add one to a word are counted, and add their number at once.
      more = request.passes(request.lanes_at_once(), use == Use::shared_atomic && !adds_one);
    } else {
      const auto [before, after] = note_load(shared_loads_, request);
      if (before == after) return;
      const bool is_merged = before != 0 && request.lanes == ~0U && is_aligned_alike(request);
      more = is_merged ? passes_of_vector(request, after) : passes_of_load(request);
      if (is_merged) less = passes_of_vector(request, before);
    }
    const auto added = [&](auto number) { return 1.0 * (more.*number) - 1.0 * (less.*number); };
    const double count = added(&Requests::count);
    const double cost = added(&Requests::cost);
    (*counts_)[use].add({count, count * lanes_, cost, added(&Requests::least_cost)});
    counts_->l1_cycles += cost;
    now_ += cost;
    issue(count);
  }

  /// Each address takes a turn. The first is an operand of another instruction, and costs nothing.
  void use_constant(const Request& request) {
    const double addresses = request.pieces(request.bytes).count;
    (*counts_)[Use::constant_load].add({1, lanes_, addresses, 1});
    issue(addresses - 1);
  }

  /// Reads and writes are kept apart in the L2 cache, since each goes to the memory once.
  double latency_in_l2(std::uint64_t sector, bool writes) {
    ++counts_->l2_sectors;
    if (launch_.l2.touch(2 * sector + (writes ? 1 : 0))) return card::kL2Latency;
    ++counts_->dram_sectors;
    return card::kDramLatency;
  }

  double load_sectors(const Request::Pieces& sectors) {
    double latency = card::kL1Latency;
    for (const std::uint64_t sector : sectors) {
      if (l1_.touch(sector) && !has_flag(site_, abi::kVolatile)) continue;
      latency = std::max(latency, latency_in_l2(sector, false));
    }
    return latency;
  }

  /// Returns the most turns that any address takes.
  double update_words(const Request& request) {
    const Request::Pieces words = request.pieces(request.bytes);
    unsigned most = 0;
    unsigned of_sector = 0;
    for (unsigned i = 0; i < words.count; ++i) {
      const auto sector = [&](unsigned j) {
        return words.numbers[j] * request.bytes / kSectorBytes;
      };
      of_sector = std::max<unsigned>(of_sector, words.lanes[i]);
      if (i + 1 < words.count && sector(i + 1) == sector(i)) continue;
      launch_.atomic_turns[sector(i) * kSectorBytes / card::kLineBytes] += of_sector;
      most = std::max(most, std::exchange(of_sector, 0));
    }
    return most;
  }

  void use_global(Use use, const Request& request) {
    if (use == Use::global_load) {
      const auto [before, after] = note_load(global_loads_, request);
      if (before == after) return;
    } else {
      global_loads_.forget();
      await_loads();
    }
    const Request::Pieces sectors = request.pieces(kSectorBytes);
    const double whole_sectors = 1.0 * request.distinct_bytes() / kSectorBytes;
    profile::Requests requests{1, lanes_, 1.0 * sectors.count, whole_sectors};
    if (use == Use::global_load) {
      start_load(load_sectors(sectors));
    } else {
      for (const std::uint64_t sector : sectors) latency_in_l2(sector, true);
      counts_->l2_partial_writes += sectors.count - whole_sectors;
    }
    if (use == Use::global_atomic) {
      requests = {1, lanes_, update_words(request), 1};
      if (!has_flag(site_, abi::kResultUnused)) start_load(card::kL2Latency);
    }
    (*counts_)[use].add(requests);
    counts_->l1_cycles += std::max<double>(request.pieces(card::kLineBytes).count,
                                           lanes_ * request.bytes / card::kLineBytes);
    issue(2);  // One is for the address.
  }

  Cache& l1_;
  Replayed& launch_;
  RecentLoads shared_loads_;
  RecentLoads global_loads_;

  Site site_ = 0;  // These three are of the move at hand.
  profile::Counts* counts_ = nullptr;
  double lanes_ = 0;

  double now_ = 0;
  double ready_ = 0;  // When the loads that are under way will have arrived.
  profile::Counts* slowest_ = nullptr;
  int loads_ = 0;
  bool needs_loads_ = false;
};

/// Lanes end their calls first, and the stretch that they are in. Then those go on that stand
/// earliest in the code, so lanes that a branch has parted meet again where its two sides join.
auto turn_of(const Move& move) {
  return std::tuple(-static_cast<int>(move.depth), move.kind == Move::Kind::stretch, move.site,
                    static_cast<int>(move.kind), static_cast<int>(move.bytes));
}

}  // namespace

double replay(std::span<const Path> lanes, Cache& l1, Replayed& launch) {
  WarpReplay warp(l1, launch);
  std::array<std::size_t, kWarpSize> done{};
  while (true) {
    const Move* next = nullptr;
    Request request;
    for (unsigned lane = 0; lane < lanes.size(); ++lane) {
      if (done[lane] == lanes[lane].size()) continue;
      const Move& move = lanes[lane][done[lane]];
      if (next == nullptr || turn_of(move) < turn_of(*next)) {
        if (next != nullptr) request = {};
        next = &move;
      }
      if (turn_of(move) == turn_of(*next)) {
        request.add(lane, move.value, move.bytes);
      }
    }
    if (next == nullptr) return warp.finish();
    warp.take(*next, request);
    for (unsigned rest = request.lanes; rest != 0; rest &= rest - 1) ++done[std::countr_zero(rest)];
  }
}

}  // namespace cudalab::sim
