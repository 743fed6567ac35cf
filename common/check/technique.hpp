/// @file
/// Rules about technique that several tasks share. Ask them only where judges_technique() or
/// judges_launches() says so. They look at what the code did, and leave room for any right design.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/traffic.hpp"
#include "problem/problem.hpp"

namespace cudalab::check {

/// Ends the task with a `technique` finding on the line that issued `operation`.
[[noreturn]] void fail_technique(const Operation& operation, std::string message, std::string hint);

/// The same, on the line of the launch that did most of the work, if there was one.
[[noreturn]] void fail_technique(const Trace& trace, std::string message, std::string hint);

/// Kernels, not the host, read as much as `inputs` hold, and what they computed reaches `output`.
/// The data may be copied and staged anywhere on its way.
void expect_kernels_compute(const Trace& trace, const Region& output,
                            const std::vector<Region>& inputs);

/// The work on `n` elements is not left to one thread, or to a handful.
void expect_many_threads(const Trace& trace, std::size_t n, std::size_t element_bytes = 4);

/// Both expect_kernels_compute() and expect_many_threads(): the least that a task asks. Unless it
/// is a reduction, no block may leave its work in shared memory to one thread either.
void expect_parallel_kernels(const Trace& trace, const Region& output,
                             const std::vector<Region>& inputs);

/// The host does not fill an output once kernels have written it, as it would to finish their work.
void expect_kernels_finish(const Trace& trace, const problem::Problem& problem);

/// expect_kernels_compute() for a solved problem, all of whose inputs any answer has to read.
void expect_own_kernels(const Trace& trace, const problem::Problem& problem);

/// expect_parallel_kernels() for the same.
void expect_parallel(const Trace& trace, const problem::Problem& problem);

/// The shape that a task asks for. What is left out is free.
struct LaunchShape {
  std::optional<std::uint64_t> blocks{};   ///< In the grid, laid out in any way.
  std::optional<std::uint64_t> threads{};  ///< In a block, laid out in any way.
  std::optional<Shape> block{};            ///< The exact shape of a block.
};

/// Kernels of this shape turn `inputs` into `output`. A warm-up before them may have any shape.
void expect_launch(const Trace& trace, const Region& output, const std::vector<Region>& inputs,
                   const LaunchShape& shape);

/// The same for a solved problem. It may be asked of any case.
void expect_launch(const Trace& trace, const problem::Problem& problem, const LaunchShape& shape);

/// Kernels store to each element of `output` only once.
void expect_written_once(const Trace& trace, const Region& output);

/// About as much as `data` holds is stored in shared memory and read back from there.
void expect_staged_in_shared(const Trace& trace, const Region& data);

/// The host adds up no more than partial sums of a reduction of `n` elements into `result`.
void expect_reduced_on_device(const Trace& trace, const Region& result, std::size_t n);

/// The same, and many threads share the work, though one may add up all the partial sums. Ask
/// expect_kernels_compute() first.
void expect_parallel_reduction(const Trace& trace, const Region& result, std::size_t n);

}  // namespace cudalab::check
