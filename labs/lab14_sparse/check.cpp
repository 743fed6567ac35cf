/// @file
/// The checker of lab 14. sparse.hpp states the rules.

#include "check/checker.hpp"
#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

constexpr std::size_t kManyRows = 20'003;
constexpr std::size_t kPastSquareGridRows = 1024 * 256 + 859;

/// The last case has `many_rows` on the simulator, where a warp or a block for each row is dear.
Cases awkward_matrices(std::size_t many_rows = kManyRows) {
  return {{0, "empty"},        {1, "empty"},
          {1, "short"},        {3, "short"},
          {9, "ragged"},       {70, "empty"},
          {270, "short"},      {257, "ragged"},
          {45, "long"},        {64, "one_long"},
          {1500, "power_law"}, {1031, "banded", "fractions"},
          {3003, "gaps"},      {largest_size(many_rows), "short"}};
}

/// A launch with its blocks and threads swapped fails only past 1024 blocks. The simulator can
/// afford that many rows if the latest case, which had kManyRows, took few threads for each.
bool affords_more_rows() {
  return std::ranges::all_of(latest_trace().operations, [](const Operation& one) {
    return !one.kernel || one.kernel->grid.count() * one.kernel->block.count() <= 8 * kManyRows;
  });
}

void check_product(decltype(&spmv_tuned) function,
                   void (*rules)(const Trace&, const SparseProduct&)) {
  check_task<SparseProduct>(function, awkward_matrices(), rules);
  if (affords_more_rows())
    check_task<SparseProduct>(function, {{kPastSquareGridRows, "chain"}}, rules);
}

/// No answer has to read all of `d_x`.
void expect_rows_in_parallel(const Trace& trace, const SparseProduct& p) {
  if (p.shape == "banded") expect_parallel_kernels(trace, p.y, {p.column, p.value});
}

void expect_lanes_share_rows(const Trace& trace, const SparseProduct& p) {
  expect_rows_in_parallel(trace, p);
  if (p.shape == "long") expect_coalesced_reads(trace, p.value);
  if (p.shape != "one_long") return;
  expect_at_most(trace, most_accesses(trace), 1, {p.nonzeros, "entry"},
                 "one row has nearly all the entries: how many lanes work on it?");
}

/// For each vertex that it reaches, any search reads an edge and a row's start, and stores a level.
/// The others' -1 may come from `cudaMemset`, and the source's 0 from a copy.
void expect_parallel_search(const Trace& trace, const Search& p) {
  Region reached = p.level;
  reached.elements = std::ranges::count_if(p.level.expected, [](int level) { return level > 0; });
  if (p.shape != "short" || !judges_technique(reached.elements)) return;
  expect_kernels_compute(trace, reached, {reached, reached});
  expect_many_threads(trace, reached.elements);
}

}  // namespace

TEST_CASE("thread_per_row") { check_product(spmv_thread_per_row, expect_rows_in_parallel); }

TEST_CASE("warp_per_row") {
  // The last case has more rows than a grid has blocks in y.
  const Cases cases = awkward_matrices(9'003) + at_full_size({600'001, "empty"});
  check_task<SparseProduct>(spmv_warp_per_row, cases, expect_lanes_share_rows);
}

TEST_CASE("bfs") {
  allow_equal_stores();
  const std::size_t many = largest_size(4 * kManyRows) / 4;  // The CPU's search is slow.
  // A band's vertices are found many times at once, and the long row's overfill a block's queue.
  const Cases graphs{{1, "empty", 0},     {1, "short", 0},          {2, "chain", 0},
                     {5, "chain", 1},     {5, "chain", 4},          {9, "short", 8},
                     {270, "short", 3},   {257, "ragged", 255},     {260, "chain", 0},
                     {200, "banded", 77}, {6000, "one_long", 3000}, {many, "short", many - 1}};
  check_task<Search>(breadth_first, graphs, expect_parallel_search);
  if (!affords_more_rows()) return;
  check_task<Search>(breadth_first, {{kPastSquareGridRows, "chain", kPastSquareGridRows - 2}},
                     expect_parallel_search);
}

TEST_CASE("tuned") {
  const auto rules = [](const Trace& trace, const SparseProduct& p) {
    if (p.shape == "banded") expect_kernels_compute(trace, p.y, {p.column, p.value});
  };
  check_product(spmv_tuned, rules);
  // A tuned answer may treat long rows apart, so each of a block's threads should meet one.
  check_task<SparseProduct>(spmv_tuned, {{kManyRows, "some_long"}}, rules);
}
