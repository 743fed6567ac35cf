/// @file
/// How a checker or an experiment drives the simulator. Everything else is the ordinary CUDA API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "profile/profile.hpp"
#include "sim/trace.hpp"
#include "verdict/finding.hpp"

#pragma GCC visibility push(default)
namespace cudalab::sim {

/// The most that a simulated machine can have.
constexpr int kMaxDevices = 8;

/// The memory of each.
constexpr std::size_t kDeviceBytes = std::size_t{2} << 30;

/// Fresh device, managed and shared memory holds this word, a NaN both as float and as double.
constexpr std::uint32_t kUnsetWord = 0x7fffa5a5;

/// The simulated computer.
struct Machine {
  int devices = 1;  ///< 1 to 8.
  bool peer_access = true;
  int max_threads_per_block = 1024;
  std::vector<int> max_threads_by_device{};  ///< If not empty, replaces the one limit for all.
  int cuda_version = 13;                     ///< 12 refuses a bad launch shape with another error.
};

/// What to record, and how much work to allow. A turn of a loop, a memory access or a wait is a
/// few steps.
struct Settings {
  std::uint64_t seed = 0;
  bool whole_program = false;  ///< No checker will look at the results, and no trace is kept.
  bool keeps_going = false;    ///< Past an error, where it can. Each is reported once.
  bool record_touches = false;
  bool profiles = false;  ///< See latest_profile().
  /// Whether unordered stores of one value to a word of global memory are only advice, and so are
  /// tests of that word meanwhile.
  bool allows_equal_stores = false;
  /// Whether threads, and blocks in groups of eight, run last to first. A block also waits after it
  /// first draws from a counter, so that those who draw later get ahead of it.
  bool reverses_order = false;
  bool is_sampled = false;                    ///< See start_sampling().
  std::size_t device_bytes = kDeviceBytes;    ///< What each device has room for.
  std::uint64_t profiled_warps = 8;           ///< Of each launch, for Requests and their advice.
  std::uint64_t max_threads = 1 << 26;        ///< In one launch.
  std::uint64_t max_steps_a_block = 1 << 28;  ///< Also for host code between two CUDA calls.
  std::uint64_t max_steps = 1U << 31;         ///< Between begin_call() and end_call().
  /// Hears now and then how far a long launch has come, and then that it has ended.
  std::function<void(const Kernel& kernel, std::uint64_t blocks_done)> on_progress{};
};

/// The settings in force. Change them only outside a call.
Settings& settings();

/// Says who hears of findings. Each piece of advice comes once. After any other finding the process
/// flushes its output and ends with status 1: what follows a fault is only its symptom.
void set_reporter(std::function<void(const Finding&)> reporter);

/// Replaces the machine. Free all buffers first. Device 0 becomes current, with no peer access.
void use_machine(const Machine& machine);

/// What the student's code may do with a buffer.
enum class Role : std::uint8_t {
  input,    ///< Writing to it is an error.
  output,   ///< Must be ready when the call returns. It may hold input too.
  scratch,  ///< No rule.
};

/// Names the allocation that starts at `pointer`, for findings and traces.
void describe(const void* pointer, std::string name, std::size_t element_bytes, Role role);

/// Pageable host memory whose bounds the simulator checks. It starts as kUnsetWord.
void* allocate_pageable(std::size_t bytes);

/// Frees the result of allocate_pageable().
void free_pageable(void* pointer);

/// Whether a kernel, a copy or a store of the student's has written this byte of the buffer at
/// `pointer`. In host memory, only outputs are followed.
bool was_written(const void* pointer, std::size_t offset);

/// Waits for all devices and starts to record.
void begin_call();

/// What a call may leave behind.
struct Leftovers {
  /// Device outputs must be ready for the default stream of their own device and of these.
  std::vector<int> also_ready_on{};
  bool must_be_finished = false;  ///< The host must have waited for device outputs too.
};

/// Reports a pending error, a missing wait or a leak, then waits for all devices.
Trace end_call(const Leftovers& leftovers = {});

/// Of the latest call, under Settings::profiles. Only code that was built for it has instructions.
const profile::Profile& latest_profile();

/// The likely cause, from the latest call, of a wrong result, an exception or an `exit`: a failed
/// CUDA call or a read of unset memory. Report it in place of the symptom.
std::optional<Finding> likely_cause();

/// Says that the latest call's results were right, so that its reads of unset memory are advice.
void accept_results();

/// From here on, fresh memory holds zeros and costs nothing, and only each launch's first and last
/// block run. Only faults of bounds and failed calls can then be trusted.
void start_sampling();

/// Ends the process of a sampled run, with 0 or with #kMayStopShort.
[[noreturn]] void end_sampling();

/// Says that the blocks which ran came to a round number of a buffer's elements, and not to the one
/// that follows them.
constexpr int kMayStopShort = 77;

/// Whether the run has kept going past an error.
bool has_failed();

/// Checks a range as if the student's host code read it, for a library that it has been given to.
void host_reads(const void* pointer, std::size_t bytes);

/// The student's line that holds an instruction.
Location locate(Site site);

/// The student's line that is running now, or that ran last.
Location current_location();

}  // namespace cudalab::sim
#pragma GCC visibility pop
