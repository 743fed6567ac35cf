#include "check/technique.hpp"

#include <algorithm>

#include "check/backend.hpp"
#include "check/failure.hpp"

namespace cudalab::check {
namespace {

constexpr std::uint64_t kWordBytes = 4;
/// A table of partial sums may have a fixed length, which is small only beside a large size.
constexpr std::uint64_t kAnyTable = 1 << 16;
constexpr const char* kOwnElementsHint = "how can each thread tell which elements are its own?";
constexpr const char* kKernelHint =
    "which part of the work has to move into a __global__ function?";

std::uint64_t global_bytes(const Traffic& traffic) {
  if (!is_global(traffic.buffer)) return 0;
  return traffic.bytes_read + traffic.bytes_written + traffic.atomic_bytes;
}

std::uint64_t work_of(const Operation& operation) { return total(operation.traffic, global_bytes); }

/// The operation with the most of something, the latest among equals.
Operation with_most(const Operations& operations,
                    const std::function<std::uint64_t(const Operation&)>& amount) {
  return **std::max_element(
      operations.rbegin(), operations.rend(),
      [&](const Operation* a, const Operation* b) { return amount(*a) < amount(*b); });
}

std::string text_of(const Shape& shape) {
  if (shape.z > 1) return fmt::format("{} x {} x {}", shape.x, shape.y, shape.z);
  return shape.y > 1 ? fmt::format("{} x {}", shape.x, shape.y) : std::to_string(shape.x);
}

std::uint64_t bytes_of(const std::vector<Region>& regions) {
  std::uint64_t bytes = 0;
  for (const Region& region : regions) bytes += region.bytes();
  return bytes;
}

/// Whether `kernels` read as much as `inputs` hold, and write as much as `output` does.
bool covers(const Operations& kernels, const Region& output, const std::vector<Region>& inputs) {
  return total(kernels, covered_by_reads) >= bytes_of(inputs) &&
         total(kernels, covered_by_writes) >= output.bytes();
}

/// Whether a loop on the host goes over both the inputs and the output.
bool host_loops_over(const Trace& trace, const Region& output, const std::vector<Region>& inputs) {
  const auto is_read = [&](const Region& input) {
    return 2 * total(trace.host_accesses, direct_reads_of(input)) >= input.bytes();
  };
  return std::all_of(inputs.begin(), inputs.end(), is_read) &&
         2 * total(trace.host_accesses, writes_to(output)) >= output.bytes();
}

/// Finds a launch in which one thread of each block goes through about a value of shared memory for
/// each output, while the others hardly do.
void expect_blocks_share_work(const Trace& trace, const Region& output) {
  constexpr std::uint64_t kWarpSize = 32;
  for (const Operation* launch : working_kernels(trace)) {
    const sim::Kernel& kernel = *launch->kernel;
    const std::uint64_t serial = kernel.serial_shared_bytes;
    const std::uint64_t all = total(launch->traffic, [](const Traffic& traffic) {
      return traffic.buffer.space == Space::shared ? traffic.bytes_read : 0;
    });
    // A block at the edge of a thin matrix has work for just one thread, but then only a little.
    const bool is_long = serial >= kernel.grid.count() * kWarpSize * output.element_bytes;
    if (kernel.block.count() < kWarpSize || !is_long || 4 * serial < 3 * output.bytes() ||
        3 * serial <= all)
      continue;
    fail_technique(
        *launch,
        fmt::format("one thread in each block of `{}` does the block's work\nIt makes {}% "
                    "of the reads of shared memory, while the others wait.",
                    kernel.name, 100 * serial / all),
        kOwnElementsHint);
  }
}

/// What an answer to `problem` has to read: its inputs, and what it updates in place.
std::vector<Region> inputs_of(const problem::Problem& problem) {
  std::vector<Region> inputs;
  for (const sim::Role role : {sim::Role::input, sim::Role::output}) {
    for (const problem::Array* array : problem.arrays(role)) {
      if (array->has_values()) inputs.push_back(static_cast<const Region&>(*array));
    }
  }
  return inputs;
}

/// What its kernels have to write: the part of each output that is judged.
std::vector<Region> outputs_of(const problem::Problem& problem) {
  std::vector<Region> outputs;
  for (const problem::Array* array : problem.arrays(sim::Role::output)) {
    if (array->is_returned) continue;
    outputs.push_back(static_cast<const Region&>(*array));
    outputs.back().elements = array->expected_bytes().size() / array->element_bytes;
  }
  return outputs;
}

[[noreturn]] void fail_without_kernel(const Trace& trace, const Region& output) {
  fail_technique(trace,
                 fmt::format("no kernel computed `{}`\nThe values are right, but your own kernels "
                             "have to produce them.",
                             output.name),
                 kKernelHint);
}

}  // namespace

void fail_technique(const Operation& operation, std::string message, std::string hint) {
  fail({.kind = Kind::technique,
        .where = backend::locate(operation.site),
        .message = std::move(message),
        .hint = std::move(hint)});
}

void fail_technique(const Trace& trace, std::string message, std::string hint) {
  Operations suspects = select(trace, [](const Operation& one) { return one.kernel.has_value(); });
  if (suspects.empty()) suspects = copies(trace);
  const Operation nowhere;
  fail_technique(suspects.empty() ? nowhere : with_most(suspects, work_of), std::move(message),
                 std::move(hint));
}

void expect_kernels_finish(const Trace& trace, const problem::Problem& problem) {
  for (const Region& output : outputs_of(problem)) {
    std::uint64_t uploaded = 0;  // Since a kernel last wrote there.
    for (const Operation& operation : trace.operations) {
      const std::uint64_t written = total(operation.traffic, writes_to(output));
      if (written == 0) continue;
      const bool is_upload = operation.type == Operation::Type::copy &&
                             host_can_reach(operation.traffic.front().buffer);
      uploaded = is_upload ? uploaded + written : 0;
    }
    if (output.elements < 2 || 2 * uploaded < output.bytes()) continue;
    fail_technique(
        trace,
        fmt::format("`{}` is filled from the host\nA copy brings it after the last kernel.",
                    output.name),
        kKernelHint);
  }
}

void expect_own_kernels(const Trace& trace, const problem::Problem& problem) {
  for (const Region& output : outputs_of(problem)) {
    expect_kernels_compute(trace, output, inputs_of(problem));
  }
}

void expect_parallel(const Trace& trace, const problem::Problem& problem) {
  for (const Region& output : outputs_of(problem)) {
    expect_parallel_kernels(trace, output, inputs_of(problem));
  }
}

void expect_launch(const Trace& trace, const problem::Problem& problem, const LaunchShape& shape) {
  if (!judges_launches(problem.elements())) return;
  expect_launch(trace, outputs_of(problem).at(0), inputs_of(problem), shape);
}

void expect_kernels_compute(const Trace& trace, const Region& output,
                            const std::vector<Region>& inputs) {
  const Operations kernels = working_kernels(trace);
  if (kernels.empty()) fail_without_kernel(trace, output);

  if (!covers(kernels, output, inputs)) {
    fail_technique(trace,
                   fmt::format("kernels did only part of the work on `{}`\nThey read {} bytes and "
                               "wrote {}. The inputs hold {} bytes and the output {}.",
                               output.name, total(kernels, covered_by_reads),
                               total(kernels, covered_by_writes), bytes_of(inputs), output.bytes()),
                   kKernelHint);
  }

  // Results arrive straight from the device, or else host code passes them on from its own buffer.
  const Flow flow = follow_results(trace, output);
  const bool arrive = flow.to_output >= output.bytes()
                          ? !host_loops_over(trace, output, inputs)
                          : output.place.space != Space::device && flow.to_host >= output.bytes();
  if (arrive) return;
  fail_technique(trace,
                 fmt::format("`{}` does not hold what the kernels computed\nIts values come from "
                             "the host's own arithmetic.",
                             output.name),
                 "where does the kernel put its results, and who reads them there?");
}

void expect_many_threads(const Trace& trace, std::size_t n, std::size_t element_bytes) {
  const Operations kernels = working_kernels(trace);
  const auto busiest = [](const Operation& one) {
    return one.kernel->has_work_queue() ? 0 : one.kernel->most_bytes_by_a_thread;
  };
  std::uint64_t serial_bytes = 0;
  for (const Operation* launch : kernels) serial_bytes += busiest(*launch);
  const std::uint64_t all_bytes = total(kernels, global_bytes);
  // A thread may load a whole tile or add up all the partial sums. That is little beside n.
  if (serial_bytes <= all_bytes / 8 || serial_bytes < n * element_bytes / 2) return;
  const Operation launch = with_most(kernels, busiest);
  fail_technique(launch,
                 fmt::format("too few threads share the work of `{}`\nOne thread at a time makes "
                             "{}% of all the accesses to global memory.",
                             launch.kernel->name, 100 * serial_bytes / all_bytes),
                 kOwnElementsHint);
}

void expect_parallel_kernels(const Trace& trace, const Region& output,
                             const std::vector<Region>& inputs) {
  expect_kernels_compute(trace, output, inputs);
  const Region* longest = &output;
  for (const Region& input : inputs) {
    if (input.elements > longest->elements) longest = &input;
  }
  expect_many_threads(trace, longest->elements, longest->element_bytes);
  // One thread may well finish a block's part of a reduction.
  if (4 * output.elements >= longest->elements) expect_blocks_share_work(trace, output);
}

void expect_launch(const Trace& trace, const Region& output, const std::vector<Region>& inputs,
                   const LaunchShape& shape) {
  Operations kernels = working_kernels(trace);
  if (kernels.empty()) fail_without_kernel(trace, output);

  // Work on scratch memory may have any shape, unless all the work is done there.
  const auto is_aside = [&](const Operation* launch) {
    std::uint64_t bytes = total(launch->traffic, writes_to(output));
    for (const Region& input : inputs) bytes += total(launch->traffic, direct_reads_of(input));
    return bytes == 0;
  };
  if (!std::all_of(kernels.begin(), kernels.end(), is_aside)) std::erase_if(kernels, is_aside);

  // The last launches that do all the work count. Any before them only warm up, or clear memory.
  for (std::uint64_t read = 0, written = 0;
       !kernels.empty() && (read < bytes_of(inputs) || written < output.bytes());
       kernels.pop_back()) {
    const Operation* launch = kernels.back();
    read += total(launch->traffic, covered_by_reads);
    written += total(launch->traffic, covered_by_writes);
    const sim::Kernel& kernel = *launch->kernel;
    const auto refuse = [&](const char* what, const std::string& used, const std::string& wanted,
                            const char* position) {
      fail_technique(
          *launch,
          fmt::format(
              "`{}` is launched with the wrong shape\nIts {} is {}, and this task asks for {}.",
              kernel.name, what, used, wanted),
          fmt::format("what does the {} value between <<< and >>> set?", position));
    };
    if (shape.blocks && kernel.grid.count() != *shape.blocks) {
      refuse("number of blocks", text_of(kernel.grid), std::to_string(*shape.blocks), "first");
    }
    if (shape.threads && kernel.block.count() != *shape.threads) {
      refuse("number of threads in a block", text_of(kernel.block), std::to_string(*shape.threads),
             "second");
    }
    if (shape.block && kernel.block != *shape.block) {
      refuse("block", text_of(kernel.block), text_of(*shape.block), "second");
    }
  }
}

void expect_written_once(const Trace& trace, const Region& output) {
  const std::uint64_t written = total(working_kernels(trace), writes_to(output));
  if (written <= output.bytes()) return;
  fail_technique(
      trace,
      fmt::format("elements of `{}` are written more than once\nThere are {} stores to "
                  "its {} elements.",
                  output.name, written / output.element_bytes, output.elements),
      "where does each thread start, and how far must it step to meet no other's element?");
}

void expect_staged_in_shared(const Trace& trace, const Region& data) {
  const Operations kernels = working_kernels(trace);
  const auto in_shared = [&](const Measure& measure) {
    return total(kernels, [&](const Traffic& traffic) {
      return traffic.buffer.space == Space::shared ? measure(traffic) / data.element_bytes : 0;
    });
  };
  const auto stored = in_shared([](const Traffic& traffic) { return traffic.bytes_written; });
  const auto read_back = in_shared(
      [](const Traffic& traffic) { return std::min(traffic.bytes_written, traffic.bytes_read); });
  const std::uint64_t enough = data.elements * 3 / 4;  // A ragged edge may go straight through.
  if (stored < enough) {
    fail_technique(trace,
                   fmt::format("`{}` does not pass through shared memory\nIt has {} elements, and "
                               "{} values are stored in shared memory.",
                               data.name, data.elements, stored),
                   "which kernel does this line launch, and where is its __shared__ tile filled?");
  }
  if (read_back < enough) {
    fail_technique(trace,
                   fmt::format("a tile in shared memory is filled, but hardly read\n{} values are "
                               "stored there, and at most {} of them are read back.",
                               stored, read_back),
                   "once the tile is loaded, where does the arithmetic take its operands from?");
  }
}

void expect_reduced_on_device(const Trace& trace, const Region& result, std::size_t n) {
  const std::uint64_t bytes = follow_results(trace, result).to_host;
  if (bytes / kWordBytes <= std::max<std::uint64_t>(n / 4, kAnyTable)) return;
  fail_technique(trace,
                 fmt::format("the host does the summing\nIt takes {} bytes from the device, for {} "
                             "elements. It may add up one partial sum for each block.",
                             bytes, n),
                 "how can a block's threads boil their values down to one?");
}

void expect_parallel_reduction(const Trace& trace, const Region& result, std::size_t n) {
  expect_reduced_on_device(trace, result, n);
  if (n <= kAnyTable) return;
  expect_many_threads(trace, n);

  const Operation launch = with_most(working_kernels(trace), work_of);
  const sim::Kernel& kernel = *launch.kernel;
  const std::uint64_t blocks = kernel.grid.count();
  const bool one_in_each = kernel.threads_reading == blocks || kernel.threads_reading + 1 == blocks;
  if (kernel.block.count() == 1 || !one_in_each || kernel.has_work_queue()) return;
  fail_technique(launch,
                 fmt::format("one thread in each block of `{}` does the whole block's sum\n"
                             "The others read nothing, and so have nothing to combine.",
                             kernel.name),
                 kOwnElementsHint);
}

}  // namespace cudalab::check
