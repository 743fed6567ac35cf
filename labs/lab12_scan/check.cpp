/// @file
/// The checker of lab 12. scan.hpp states the rules.

#include "check/checker.hpp"
#include "check/scans.hpp"
#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

/// Just short of a power of two, so that padding up to one costs nothing.
constexpr std::size_t kCounted = 32'765;

/// Solves `cases` and then #kCounted elements, to which `rules` apply. That trace shows the
/// answer's tiles, and so how large the last case has to be.
template <class LabProblem>
void check_any_length(auto function, const Cases& cases,
                      const std::function<void(const Trace&, const LabProblem&)>& rules) {
  std::size_t large = 0;
  for_each_case<LabProblem>(cases + Cases{kCounted}, [&](LabProblem& problem) {
    const Trace trace = solve_in_both_orders(problem, function);
    if (problem.n != kCounted) return;
    if (judges_technique(problem.n)) rules(trace, problem);
    large = size_with_many_tiles(trace, problem.n);
  });
  if (large == 0) return;  // The student has chosen a case.
  for_each_case<LabProblem>(Cases{largest_size(large)} + at_full_size({kFullLength}),
                            [&](auto& problem) { solve(problem, function); });
}

/// Unlike expect_parallel(), this lets one thread go through its block's shared memory.
void expect_shared_work(const Trace& trace, const Problem& problem) {
  expect_own_kernels(trace, problem);
  expect_kernels_finish(trace, problem);
  expect_many_threads(trace, problem.elements());
}

Cases awkward_sizes() { return small_sizes() + Cases{random_between(2049, 4095), 16'384}; }

}  // namespace

TEST_CASE("one_block") {
  limit_parameter("n", {0, kMaxOneBlock});
  const Cases cases = small_sizes(257) + Cases{random_between(258, 511), 512, 513, 1023, 1024};
  for_each_case<Scan>(cases, [](Scan& scan) {
    const Trace trace = solve_in_both_orders(scan, scan_one_block);
    if (scan.n != kMaxOneBlock || !judges_launches(scan.n)) return;
    expect_launch(trace, scan, {.blocks = 1});
    expect_own_kernels(trace, scan);
    expect_at_most(trace, most_accesses(trace), 200, {1, "scan of 1024 elements"},
                   "which sums can a thread take from its neighbours, and not work out again?");
    expect_many_threads(trace, scan.n);
  });
}

TEST_CASE("many_blocks") {
  check_any_length<Scan>(scan_many_blocks, awkward_sizes(), [](const Trace& trace, auto& scan) {
    expect_shared_work(trace, scan);
    expect_at_most(trace, global_reads(trace, scan.in), 10, {scan.n, "element"},
                   "which steps can a block take in shared memory, and what little do the other "
                   "blocks need from it?");
  });
}

TEST_CASE("compact") {
  const Cases extremes = combinations({1, 33, 2049}, {{"none"}, {"all"}}) + Cases{{9001, "few"}};
  check_any_length<Compaction>(keep_positive, small_sizes() + extremes, expect_shared_work);
}

TEST_CASE("tuned") {
  // Even tiles of 16,384 then outnumber the 32 that a warp looks back at in one go.
  check_any_length<Scan>(scan_tuned, awkward_sizes() + Cases{600'002}, expect_own_kernels);
}
