/// @file
/// The checker of lab 16. attention.hpp states the rules.

#include "check/checker.hpp"
#include "problem.hpp"

using namespace cudalab::check;
using namespace cudalab::problem;

namespace {

constexpr int kLongRow = kMaxSide;

/// Long enough that the scores outnumber any copies of K and V, or a few partial outputs.
constexpr int kJudgedLength = 321;

/// Past any usual size of an array for a query's scores.
constexpr int kLongHead = 2081;

/// Small scores come first, so that a fault is not blamed on large ones.
Cases softmax_cases() {
  const Cases small{{0, 5},    {3, 0},    {1, 1},    {1, 2},    {2, 3},   {5, 31},
                    {2, 32},   {3, 33},   {3, 100},  {67, 5},   {2, 256}, {3, 257},
                    {2, 1024}, {3, 1025}, {2, 1028}, {2, 4096}, {2, 4101}};
  const Cases extreme =
      combinations({{3, 7}, {3, 1100}, {3, 4101}}, {{"masked"}, {"high"}, {"low"}});
  const Cases peaked{{33, 1060, "peaked"}, {2, 4096, "peaked"}, {9, 4101, "peaked"}};
  Cases cases = small + extreme + peaked +
                Cases{{3, 4096, "masked"}, {2, 4100}, {2, 12'301, "masked"}, {2, kLongRow}};
  if (const std::size_t n = largest_size(0); n > 0) cases.push_back({kMaxSide, n / kMaxSide | 1});
  return cases + at_full_size({kMaxSide, kMaxSide});
}

/// The work grows with the square of the length, so only a GPU runs a long one whole.
Cases attention_cases(int longest) {
  Cases cases{{0, 5},      {2, 0},         {1, 1},        {1, 2},         {3, 7},
              {1, 24},     {1, 29},        {1, 32},       {2, 33},        {1, 64},
              {1, 70},     {1, 3, "high"}, {1, 3, "low"}, {1, 35, "low"}, {2, 70, "peaked"},
              {1, longest}};
  if (largest_size(0) > 0) cases = cases + Cases{{1031, 33}, {2, kLongHead}};
  return cases + at_full_size({2, kLongHead}) + at_full_size({kMaxSide, 512});
}

void expect_shared_rows(const Trace& trace, const Softmax& s) {
  expect_own_kernels(trace, s);
  if (s.cols != kLongRow) return;
  expect_at_most(trace, most_accesses(trace), 0.5, {s.cols, "column"},
                 "how can the threads of a block, or of a warp, split a row among them?");
}

/// `d_out` is left out, since an answer may keep its running sums there.
Tally writes_beside(const Trace& trace, const Region& out) {
  const std::uint64_t to_out = total(working_kernels(trace), writes_to(out)) / sizeof(float);
  return {global_writes(trace, out).value - to_out, "writes to global memory other than `d_out`"};
}

}  // namespace

TEST_CASE("softmax") { check_task<Softmax>(softmax_rows, softmax_cases(), expect_shared_rows); }

TEST_CASE("online") {
  check_task<Softmax>(softmax_online, softmax_cases(), [](const Trace& trace, const Softmax& s) {
    expect_shared_rows(trace, s);
    if (s.cols != kLongRow) return;
    expect_at_most(trace, global_reads(trace, s.in), 2.5, {s.elements(), "element"},
                   "can the sum be started before the row's maximum is known?");
  });
}

TEST_CASE("fused") {
  allow_more_steps(4);  // A thread for each output works each score out 64 times.
  const auto rules = [](const Trace& trace, const Attention& a) {
    if (a.length != kJudgedLength) return;
    expect_parallel(trace, a);
    expect_at_most(trace, writes_beside(trace, a.out), 0.9, {a.score_count(), "score"},
                   "what has to be kept of a score, once its value has been added in?");
  };
  check_task<Attention>(attention_fused, attention_cases(kJudgedLength), rules);
}

TEST_CASE("tuned") {
  check_task<Attention>(attention_tuned, attention_cases(161), expect_own_kernels);
}
