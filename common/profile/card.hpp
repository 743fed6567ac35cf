/// @file
/// The card for which estimates are made: an H100 SXM, cut down to the simulator's four
/// multiprocessors. They get their share of its bandwidth and its L2 cache. So a case that is small
/// enough to simulate behaves as one of 33 times the size does on the whole card.
#pragma once

#include <cstddef>

namespace cudalab::profile::card {

constexpr const char* kName = "H100";

// NVIDIA publishes these.
constexpr double kAllMultiprocessors = 132;
constexpr double kCyclesPerNs = 1.98;
constexpr double kDramBytesPerNs = 3352;
constexpr std::size_t kL2Bytes = 50 << 20;
constexpr int kSchedulers = 4;  ///< Of a multiprocessor, as are the next five.
constexpr int kWarps = 64;
constexpr int kBlocks = 32;
constexpr int kRegisters = 64 << 10;
constexpr int kSharedBytes = 228 << 10;
constexpr double kMatrixOperationsPerCycle = 4096;

constexpr double kMultiprocessors = 4;
constexpr double kShare = kMultiprocessors / kAllMultiprocessors;
constexpr int kWarpSize = 32;
constexpr int kSectorBytes = 32;
constexpr int kLineBytes = 128;

// These are fitted to measurements: see docs/profiling.md.
constexpr double kDramEfficiency = 0.92;
constexpr double kMatrixEfficiency = 0.6;     ///< Without Hopper's own instructions.
constexpr double kL2SectorsPerCycle = 0.7;    ///< For each multiprocessor.
constexpr double kPartialWriteSectors = 2.5;  ///< What one costs beyond a whole sector.
constexpr double kAtomicTurnNs = 2.5;
constexpr double kBlockStartNs = 0.6;  ///< On the whole card.
constexpr double kLaunchNs = 3000;
constexpr double kGraphLaunchNs = 1250;
constexpr double kAllocationNs = 80'000;  ///< With its `cudaFree`.
constexpr double kHostBytesPerNs = 50;
constexpr std::size_t kL1Bytes = 32 << 10;  ///< One block's part.

// In cycles, as one warp feels them.
constexpr double kInstructionLatency = 2;
constexpr double kShuffleLatency = 20;
constexpr double kBarrierLatency = 30;
constexpr double kL1Latency = 35;
constexpr double kL2Latency = 280;
constexpr double kDramLatency = 800;
constexpr double kBlockLatency = 300;  ///< To start and to end.
constexpr int kLoadsInFlight = 8;

}  // namespace cudalab::profile::card
