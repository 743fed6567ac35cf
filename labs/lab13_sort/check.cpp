/// @file
/// The checker of lab 13. sort.hpp states the rules.

#include "check/checker.hpp"
#include "check/scans.hpp"
#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

/// Below this size, a table of counters may outweigh the keys.
constexpr std::size_t kLeastCounted = 20'000;

/// Unlike expect_parallel(), this lets one thread go through its block's digits.
void expect_shared_work(const Trace& trace, const Problem& problem) {
  if (problem.elements() < kLeastCounted || !judges_technique(problem.elements())) return;
  expect_own_kernels(trace, problem);
  expect_kernels_finish(trace, problem);
  expect_many_threads(trace, problem.elements());
}

/// A sort goes over its keys up to 32 times, so its cases are few and small.
void check_small_sorts(decltype(&radix_sort) function) {
  const Cases cases{{0}, {1}, {33}, {2}, {256, "few"}, {300, "equal"}, {1024}, {4099, "close"}};
  for_each_case<Sort>(cases, [&](Sort& sort) {
    solve(sort, function);
    if (sort.n == 33 || sort.n == 4099) in_reverse_order(sort, [&] { solve(sort, function); });
  });
}

}  // namespace

TEST_CASE("merge") {
  const Cases small{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 3}, {33, 31}, {0, 257}, {1025, 0}};
  const Cases shapes{{1, 1}, {5, 4}, {256, 256}, {1, 1024}, {1030, 3}, {2100, 3001}};
  const Cases kinds{{"any"}, {"few"}, {"equal"}, {"a_first"}, {"b_first"}};
  const Cases medium{{medium_size(), 7}, {9001, 12'007, "few"}};
  for_each_case<Merge>(small + combinations(shapes, kinds) + medium, [](Merge& merge) {
    expect_shared_work(solve_in_both_orders(merge, merge_sorted), merge);
  });
  const std::size_t large = largest_size(270'003);
  for_each_case<Merge>(
      Cases{{large / 3, large - large / 3}} + at_full_size({kMaxElements / 2, kMaxElements / 2}),
      [](Merge& merge) { expect_shared_work(solve(merge, merge_sorted), merge); });
}

TEST_CASE("split") {
  Cases cases{{0, 0}, {1, 0, "clear"}, {1, 0, "set"}, {2, 1}, {3, 2}};
  for (int bit = 0; bit < 32; ++bit) cases.push_back({31 + bit % 3, bit});
  cases = cases + Cases{{255, 0},  {256, 31},          {257, 7},          {1024, 16},
                        {1025, 3}, {2049, 9, "clear"}, {2049, 30, "set"}, {4096, 31}};
  const std::size_t medium = medium_size();
  std::size_t large = 0;
  for_each_case<Split>(cases + Cases{{medium, random_between(0, 31)}}, [&](Split& split) {
    const Trace trace = solve_in_both_orders(split, split_by_bit);
    expect_shared_work(trace, split);
    if (split.n == medium) large = size_with_many_tiles(trace, split.n);
  });
  if (large == 0) return;  // The student has chosen a case.
  for_each_case<Split>(Cases{{largest_size(large), 13}} + at_full_size({kFullLength, 13}),
                       [](Split& split) { solve(split, split_by_bit); });
}

TEST_CASE("radix") {
  check_small_sorts(radix_sort);
  check_task<Sort>(radix_sort, Cases{largest_size(medium_size())} + at_full_size({kFullLength}),
                   expect_shared_work);
}

TEST_CASE("tuned") {
  check_small_sorts(sort_tuned);
  // Even tiles of 8192 keys then have ten to look back over.
  for_each_case<Sort>({largest_size(82'002)}, [](Sort& sort) {
    in_reverse_order(sort, [&] { solve(sort, sort_tuned); });
    if (judges_technique(sort.n)) expect_own_kernels(latest_trace(), sort);
  });
  for_each_case<Sort>(at_full_size({kFullLength}), [](Sort& sort) { solve(sort, sort_tuned); });
}
