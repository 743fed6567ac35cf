/// @file
/// The checker of lab 17. tensor_cores.hpp states the rules.

#include <cmath>

#include "check/checker.hpp"
#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

/// Deep enough for a pipeline of any usual tiles to run for most of the way.
constexpr int kCountedDepth = 256;

/// Sides are odd multiples of 16, so that any larger tile is cut by an edge, and depths are both
/// shorter and longer than a pipeline. Fractions come last: a fault there is one of precision.
Cases awkward_cases() {
  const Cases empty{{0, 16, 16},  {16, 0, 16}, {0, 16, 128},
                    {16, 0, 128}, {16, 32, 0}, {128, 256, 0}};
  const Cases ragged{{16, 16, 16},  {16, 48, 32},  {48, 16, 400},
                     {272, 16, 16}, {272, 16, 80}, {80, 272, 112}};
  // A kernel with no guards must not be chosen for two round sides of the three.
  const Cases nearly_round{{16, 256, 64}, {128, 16, 64}, {128, 256, 80}};
  Cases cases = empty + ragged + nearly_round + Cases{{128, 128, kCountedDepth}};
  if (const int side = std::sqrt(largest_size(0)) / 32) {  // On a GPU.
    cases = cases + Cases{{kMaxSide, 48, 16},
                          {16, kMaxSide, 48},
                          {48, 16, kMaxSide},
                          {1024, 768, 512},
                          {32 * side + 16, 16 * side, 400}};
  }
  return cases + Cases{{16, 32, 16, "fractions"}, {128, 256, 64, "fractions"}} +
         at_full_size({kMaxSide, kMaxSide, 16});
}

void expect_matrix_instructions(const Trace& trace, const HalfMatmul& p) {
  expect_parallel(trace, p);
  expect_at_least(trace, matrix_instructions(trace), 1,
                  {p.multiply_adds() / (16 * 16 * 16), "16 x 16 x 16 multiply-adds"},
                  "which call has a whole warp multiply two fragments?");
}

void expect_shared_tiles(const Trace& trace, const HalfMatmul& p) {
  expect_matrix_instructions(trace, p);
  expect_at_least(trace, shared_reads(trace, p.a), 1.2,
                  {global_reads(trace, p.a).value, "read from global memory"},
                  "where do the fragments come from, and how many warps use a tile once it is "
                  "loaded?");
}

void expect_pipeline(const Trace& trace, const HalfMatmul& p) {
  expect_shared_tiles(trace, p);
  expect_at_least(trace, pipelined_instructions(trace), 0.25,
                  {matrix_instructions(trace).value, "matrix instruction"},
                  "while one tile is multiplied, has the copy of a later one started, and is the "
                  "wait for it still to come?");
}

/// Applies `rules` to the counted case alone.
void check_counted(decltype(&hgemm_staged) function,
                   void (*rules)(const Trace&, const HalfMatmul&)) {
  check_task<HalfMatmul>(function, awkward_cases(), [&](const Trace& trace, const HalfMatmul& p) {
    if (p.k == kCountedDepth) rules(trace, p);
  });
}

}  // namespace

TEST_CASE("fragments") { check_counted(hgemm_fragments, expect_matrix_instructions); }

TEST_CASE("staged") { check_counted(hgemm_staged, expect_shared_tiles); }

TEST_CASE("pipelined") { check_counted(hgemm_pipelined, expect_pipeline); }

TEST_CASE("tuned") {
  check_counted(hgemm_tuned,
                [](const Trace& trace, const HalfMatmul& p) { expect_own_kernels(trace, p); });
}
