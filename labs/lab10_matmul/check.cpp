/// @file
/// The checker of lab 10. matmul.hpp states the rules.

#include <cmath>

#include "check/checker.hpp"
#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

/// Rows of A and of B are, in turn, a whole number of float4s and not. Fractions come last, so
/// that a fault there is one of precision.
Cases awkward_cases(const Cases& large) {
  const Cases empty{{0, 3, 2}, {3, 0, 2}, {2, 3, 0}, {128, 256, 0}};
  const Cases small{{1, 1, 1}, {2, 3, 5}, {5, 3, 2}, {17, 19, 18}, {33, 20, 70}, {20, 35, 36}};
  const Cases thin{{1030, 2, 1}, {1, 1030, 2}, {2, 1, 131}, {6, 260, 12}};
  // A kernel with no guards must not be chosen for two round sides of the three.
  const Cases nearly_round{{1, 256, 32}, {128, 1, 32}, {128, 256, 1}};
  Cases cases = empty + small + thin + nearly_round + Cases{{132, 68, 20}} + large;
  if (const int side = std::sqrt(largest_size(0))) {  // On a GPU.
    cases = cases + Cases{{kMaxSide, 5, 3},
                          {3, kMaxSide, 5},
                          {5, 3, kMaxSide},
                          {1024, 768, 512},
                          {side | 1, (side * 3 / 4) | 3, 203}};
  }
  // A long k shows whole rows that are kept in shared memory.
  return cases + Cases{{7, 9, 3, "fractions"}, {128, 256, 8, "fractions"}} +
         at_full_size({kMaxSide, kMaxSide, 4}) + at_full_size({5, 3, kMaxSide});
}

/// Whole tiles of any usual size fill this case, so a count does not depend on the edges.
const Cases kCounted{{256, 256, 64}};

void expect_tiles(const Trace& trace, const Matmul& p) {
  expect_parallel(trace, p);
  expect_at_most(trace, global_reads(trace, p.a), 0.3, {p.multiply_adds(), "multiply-add"},
                 "which floats of A, and of B, do a block's threads have in common, and how many "
                 "of them use one that is loaded?");
  expect_staged_in_shared(trace, p.a);
}

/// Applies `rules` to the counted case alone.
void check_counted(decltype(&matmul_tiled) function, void (*rules)(const Trace&, const Matmul&)) {
  check_task<Matmul>(function, awkward_cases(kCounted), [&](const Trace& trace, const Matmul& p) {
    if (p.k == 64) rules(trace, p);
  });
}

}  // namespace

TEST_CASE("naive") {
  check_task<Matmul>(matmul_naive, awkward_cases({}), [](const Trace& trace, const Matmul& p) {
    if (p.k > 0) expect_parallel(trace, p);
  });
}

TEST_CASE("tiled") { check_counted(matmul_tiled, expect_tiles); }

TEST_CASE("registers") {
  check_counted(matmul_registers, [](const Trace& trace, const Matmul& p) {
    expect_tiles(trace, p);
    expect_at_most(trace, shared_reads(trace, p.a), 1.6, {p.multiply_adds(), "multiply-add"},
                   "which of a thread's sums need the same float of a tile, and does a local "
                   "variable keep it for them?");
  });
}

TEST_CASE("tuned") {
  check_counted(matmul_tuned,
                [](const Trace& trace, const Matmul& p) { expect_own_kernels(trace, p); });
}
