/// @file
/// What a GPU's counters would say of some kernels, line by line, as plain data.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "verdict/finding.hpp"

namespace cudalab::profile {

/// The kinds of memory instruction.
enum class Use : std::uint8_t {
  global_load,
  global_store,
  global_atomic,
  shared_load,
  shared_store,
  shared_atomic,
  constant_load
};

constexpr std::array kUses{Use::global_load,  Use::global_store, Use::global_atomic,
                           Use::shared_load,  Use::shared_store, Use::shared_atomic,
                           Use::constant_load};

constexpr bool is_shared(Use use) { return use >= Use::shared_load && use <= Use::shared_atomic; }
constexpr bool is_atomic(Use use) { return use == Use::global_atomic || use == Use::shared_atomic; }

/// Warp-wide instructions of one Use. Their cost is in sectors for global memory and in wavefronts
/// for shared memory. That of atomics and constant memory is in turns, which lanes have to take.
/// Counts are not whole where they were scaled up from a sample.
struct Requests {
  double count = 0;
  double lanes = 0;
  double cost = 0;
  double least_cost = 0;  ///< Of the same bytes, ideally laid out.

  void add(const Requests& more, double times = 1) {
    count += times * more.count;
    lanes += times * more.lanes;
    cost += times * more.cost;
    least_cost += times * more.least_cost;
  }
};

/// What a line or a kernel does.
struct Counts {
  std::array<Requests, kUses.size()> requests{};
  double instructions = 0;       ///< Once for a warp. Only an estimate of what nvcc would make.
  double lane_instructions = 0;  ///< The same, once for each active lane.
  double operations = 0;         ///< In floating point. A multiply-add counts as two.
  double double_operations = 0;  ///< Those of them in `double`.
  double matrix_operations = 0;  ///< On tensor cores, and not among those.
  double shuffles = 0;           ///< Once for a warp.
  double barriers = 0;           ///< Once for a block.
  double l1_cycles = 0;          ///< For which it keeps the L1 cache and shared memory busy.
  double l2_sectors = 0;         ///< That go between the L1 and L2 caches.
  double l2_partial_writes = 0;  ///< Those of them that are written only in part.
  double dram_sectors = 0;
  double wait_cycles = 0;  ///< For which warps wait for its loads.

  Requests& operator[](Use use) { return requests.at(static_cast<std::size_t>(use)); }
  const Requests& operator[](Use use) const { return requests.at(static_cast<std::size_t>(use)); }

  void add(const Counts& more, double times = 1);
};

/// Each plain number of Counts, with its name in JSON.
constexpr std::array<std::pair<const char*, double Counts::*>, 12> kNumbers{{
    {"instructions", &Counts::instructions},
    {"lane_instructions", &Counts::lane_instructions},
    {"operations", &Counts::operations},
    {"double_operations", &Counts::double_operations},
    {"matrix_operations", &Counts::matrix_operations},
    {"shuffles", &Counts::shuffles},
    {"barriers", &Counts::barriers},
    {"l1_cycles", &Counts::l1_cycles},
    {"l2_sectors", &Counts::l2_sectors},
    {"l2_partial_writes", &Counts::l2_partial_writes},
    {"dram_sectors", &Counts::dram_sectors},
    {"wait_cycles", &Counts::wait_cycles},
}};

inline void Counts::add(const Counts& more, double times) {
  for (const Use use : kUses) (*this)[use].add(more[use], times);
  for (const auto& [name, number] : kNumbers) this->*number += times * more.*number;
}

/// Arithmetic counts for the first line after the branch before it.
struct Line {
  Location where;
  Counts counts{};
  std::string source{};
};

/// All launches of one kernel with one size of block. Numbers are sums over those launches.
struct Kernel {
  std::string name;
  std::string symbol;
  std::string file{};    ///< It tells apart `static` kernels of one name.
  int threads = 0;       ///< In a block.
  int shared_bytes = 0;  ///< Of a block.
  int registers = 0;     ///< Of a thread, by ptxas; 0 if not known.
  int local_bytes = 0;   ///< What ptxas could not keep in a thread's registers.
  bool is_sampled = false;
  bool has_fixed_grid = false;  ///< It grows neither with the problem nor with the device.

  double launches = 0;
  double graph_launches = 0;  ///< Those of them that a graph made.
  double blocks = 0;
  double block_cycles = 0;    ///< How long each block would take with a multiprocessor to itself.
  double longest_cycles = 0;  ///< The same, for the slowest block of each launch.
  double hottest_turns = 0;   ///< Of atomics, at each launch's busiest line of the L2 cache.
  std::vector<Line> lines{};

  [[nodiscard]] Counts total() const {
    Counts sum;
    for (const Line& line : lines) sum.add(line.counts);
    return sum;
  }
};

/// Copies, fills, calls of cuBLAS and cuRAND, and memory that is taken and given back.
struct Transfers {
  double count = 0;
  double device_bytes = 0;  ///< Read or written in the device's memory.
  double host_bytes = 0;
  double allocations = 0;  ///< By `cudaMalloc`, and not from a pool.

  void add(const Transfers& more) {
    count += more.count;
    device_bytes += more.device_bytes;
    host_bytes += more.host_bytes;
    allocations += more.allocations;
  }
};

/// One call of the student's code, or a whole program.
struct Profile {
  std::string name{};    ///< Of the task.
  std::string inputs{};  ///< The case.
  std::vector<Kernel> kernels{};
  Transfers transfers{};
  bool asks_about_device = false;  ///< The code may have fitted its grids to the multiprocessors.
};

}  // namespace cudalab::profile
