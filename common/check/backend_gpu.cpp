/// @file
/// A real GPU as a judge. It runs large cases, and has guard zones in place of exact bounds.

#include <algorithm>
#include <cstdlib>

#include "check/backend.hpp"
#include "check/failure.hpp"
#include "check/machine.hpp"
#include "problem/memory.hpp"
#include "problem/runtime.hpp"

namespace cudalab::check::backend {
namespace {

using problem::guard_bytes;
using problem::require_cuda;

bool sanitized = false;
int devices_in_use = 1;

/// Whether the guard zone at `offset` in the allocation is as problem::allocate() left it.
bool is_intact(const Region& region, std::size_t offset) {
  std::vector<char> guard(guard_bytes);
  problem::copy_bytes(guard.data(), static_cast<char*>(region.pointer) - guard_bytes + offset,
                      guard.size());
  const std::vector<std::uint32_t> unset(guard.size() / sizeof sim::kUnsetWord + 2,
                                         sim::kUnsetWord);
  const auto* expected = reinterpret_cast<const char*>(unset.data());
  return std::equal(guard.begin(), guard.end(), expected + offset % sizeof sim::kUnsetWord);
}

/// Waits for every device in use, and returns the first error.
cudaError_t synchronize_all() {
  int current = 0;
  cudaError_t status = cudaGetDevice(&current);
  for (int i = 1; i <= devices_in_use && status == cudaSuccess; ++i) {
    // Going round from the current device ends on it again.
    if (devices_in_use > 1) status = cudaSetDevice((current + i) % devices_in_use);
    if (status == cudaSuccess) status = cudaDeviceSynchronize();
  }
  return status;
}

Finding explain(cudaError_t status) {
  const std::string error =
      fmt::format("{}: {}", cudaGetErrorName(status), cudaGetErrorString(status));
  switch (status) {
    case cudaErrorMemoryAllocation:
      return {.kind = Kind::setup,
              .severity = Severity::note,
              .message = "the GPU has too little free memory for this check\n" + error};
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorInsufficientDriver:
    case cudaErrorDevicesUnavailable:
    case cudaErrorECCUncorrectable:
      return {.kind = Kind::setup,
              .severity = Severity::note,
              .message = "the GPU or its driver cannot run this build\n" + error};
    case cudaErrorIllegalAddress:
      return {.kind = Kind::out_of_bounds,
              .message = "on the GPU, a kernel touched memory that it does not own\n" + error,
              .hint = "which index grows too large at this size?"};
    case cudaErrorMisalignedAddress:
      return {.kind = Kind::misaligned,
              .message = "on the GPU, a kernel used a misaligned address\n" + error,
              .hint = "is each vector's address a multiple of its size?"};
    default:
      return {.kind = Kind::cuda_error,
              .message = "on the GPU, a CUDA call or a launch failed\n" + error,
              .hint = "which call goes unchecked, and what limit does it meet at this size?"};
  }
}

}  // namespace

void start(const Options& options) {
  sanitized = options.sanitized;
  // A whole page keeps cudaMalloc's alignment. It would hide an overrun from the sanitizer.
  guard_bytes = sanitized ? 0 : 4096;
  require_cuda(cudaFree(nullptr), "start CUDA");
}

bool records_traces() { return false; }

void record_touches(bool /*wanted*/) {}

bool reverse_order(bool /*wanted*/) { return false; }

void allow_equal_stores() {}

void allow_more_steps(unsigned /*times*/) {}

bool can_sample() { return false; }

void start_sampling() {}

void end_sampling() { std::abort(); }

std::size_t largest_size(std::size_t on_simulator) {
  if (sanitized) return on_simulator;
  constexpr std::size_t kWanted = 20'000'000;  // Past 2^24, where a float stops counting exactly.
  constexpr std::size_t kLeast = 2'000'000;
  constexpr std::size_t kBytesAnElement = 64;  // The arrays, the answer's scratch, and other tasks.
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  require_cuda(cudaMemGetInfo(&free_bytes, &total_bytes), "ask how much GPU memory is free");
  if (free_bytes < kLeast * kBytesAnElement) {
    give_up(fmt::format(
        "the GPU has too little free memory for this check\n{} MB are free, and it needs {} MB. "
        "`nvidia-smi` shows which programs hold the rest.",
        free_bytes / 1'000'000, kLeast * kBytesAnElement / 1'000'000));
  }
  return std::min(kWanted, free_bytes / kBytesAnElement) | 3;  // No vector or block divides it.
}

void expect_guards_intact(const Region& region) {
  const bool before = !is_intact(region, 0);
  if (!before && is_intact(region, guard_bytes + region.bytes())) return;
  fail({.kind = Kind::out_of_bounds,
        .message =
            fmt::format("on the GPU, something wrote {} of `{}`, which has {} elements",
                        before ? "before the start" : "past the end", region.name, region.elements),
        .hint = "what do the first and the last thread write?"});
}

std::optional<bool> was_written(const Region& /*output*/, std::size_t /*i*/) {
  return std::nullopt;
}

void on_machines(const std::vector<sim::Machine>& machines, const std::function<void()>& cases) {
  choose_machine(machines.front());
  cases();
}

void choose_machine(const sim::Machine& /*machine*/) { devices_in_use = device_count(); }

void expect_ready_for_host(const void* /*pointer*/, std::size_t /*bytes*/) {}

void begin_call() { require_cuda(synchronize_all(), "prepare the arrays"); }

sim::Trace end_call(const sim::Leftovers& /*leftovers*/) {
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = synchronize_all();
  if (status != cudaSuccess) fail(explain(status));
  return {};
}

std::optional<Finding> likely_cause() {
  const cudaError_t status = cudaPeekAtLastError();
  if (status == cudaSuccess) return std::nullopt;
  return explain(status);
}

void accept_results() {}

Location locate(sim::Site /*site*/) { return {}; }

Location current_location() { return {}; }

}  // namespace cudalab::check::backend
