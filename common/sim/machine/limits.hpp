/// @file
/// How much a simulated device has of everything.
#pragma once

#include <algorithm>
#include <cstddef>

#include "sim/trace.hpp"

namespace cudalab::sim {

constexpr std::size_t kSharedBytes = 48 << 10;
constexpr std::size_t kSharedBytesOnRequest = 163 << 10;
constexpr std::size_t kReservedSharedBytes = 1 << 10;  ///< What each block takes beside its own.
constexpr std::size_t kSharedBytesOfMultiprocessor = kSharedBytesOnRequest + kReservedSharedBytes;
constexpr unsigned kWarpSize = 32;
constexpr unsigned kMultiprocessors = 4;
constexpr unsigned kThreadsPerMultiprocessor = 2048;
constexpr unsigned kBlocksPerMultiprocessor = 32;
constexpr unsigned kMaxBlockThreads = 1024;
constexpr Shape kMaxBlock{1024, 1024, 64};
constexpr Shape kMaxGrid{0x7fffffff, 65535, 65535};

/// How many such blocks one multiprocessor holds at once.
inline unsigned blocks_per_multiprocessor(std::size_t threads, std::size_t shared_bytes) {
  if (threads == 0 || threads > kMaxBlockThreads) return 0;
  const std::size_t warps = (threads + kWarpSize - 1) / kWarpSize;
  const std::size_t taken = (shared_bytes + kReservedSharedBytes + 127) / 128 * 128;
  return std::min<std::size_t>({kBlocksPerMultiprocessor,
                                kThreadsPerMultiprocessor / kWarpSize / warps,
                                kSharedBytesOfMultiprocessor / taken});
}

}  // namespace cudalab::sim
