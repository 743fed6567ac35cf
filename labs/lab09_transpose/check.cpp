/// @file
/// The checker of lab 9. transpose.hpp states the rules.

#include "check/checker.hpp"

#include <algorithm>
#include <cmath>

#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

/// Where sectors and banks are judged: any usual tile is full, and every row starts on a sector.
constexpr int kFairRows = 128;
constexpr int kFairCols = 256;

/// Each shape comes both ways round. Four divides both sides, one or neither, for vector loads.
Cases shapes() {
  const Cases small{{0, 0},    {0, 5},    {5, 0},    {1, 1},    {2, 3},   {3, 2},
                    {3, 4},    {4, 3},    {4, 5},    {5, 4},    {4, 8},   {1, 33},
                    {33, 1},   {34, 40},  {40, 34},  {32, 32},  {64, 32}, {32, 64},
                    {68, 132}, {132, 68}, {67, 131}, {131, 67}, {63, 9}};
  const Cases thin{{2, 1101}, {1101, 2}, {1, 4099}, {4099, 1}};
  const std::size_t most = largest_size(280'000);  // More than 1024 blocks of 256 threads.
  const int side = static_cast<int>(std::sqrt(most)) | 1;
  return small + thin + Cases{{kFairRows, kFairCols}, {side + 2, side - 2}} +
         at_full_size({kFullSide, kFullSide});
}

bool is_fair(const Transpose& t) { return t.rows == kFairRows && t.cols == kFairCols; }

/// A single row or column is its own transpose, and may be copied.
bool is_matrix(const Transpose& t) { return std::min(t.rows, t.cols) > 1; }

void expect_shared_work(const Trace& trace, const Transpose& t) {
  if (is_matrix(t)) expect_parallel(trace, t);
}

}  // namespace

TEST_CASE("naive") { check_task<Transpose>(transpose_naive, shapes(), expect_shared_work); }

TEST_CASE("coalesced") {
  check_task<Transpose>(transpose_coalesced, shapes(), [](const Trace& trace, const Transpose& t) {
    expect_shared_work(trace, t);
    if (is_fair(t)) expect_coalesced(trace);
  });
}

TEST_CASE("conflict_free") {
  check_task<Transpose>(transpose_conflict_free, shapes(), [](const Trace& trace, const auto& t) {
    expect_shared_work(trace, t);
    if (!is_fair(t)) return;
    expect_staged_in_shared(trace, t.in);
    expect_coalesced(trace);
    expect_few_bank_conflicts(trace);
  });
}

TEST_CASE("tuned") {
  check_task<Transpose>(transpose_tuned, shapes(), [](const Trace& trace, const Transpose& t) {
    if (is_matrix(t)) expect_own_kernels(trace, t);
  });
}
