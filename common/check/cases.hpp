/// @file
/// Tries a task on a lab's problem: on the checker's cases, or on the one that `--case` names.
#pragma once

#include <functional>
#include <string>

#include "check/observe.hpp"
#include "check/results.hpp"
#include "problem/problem.hpp"

namespace cudalab::check {

/// The work behind for_each_case().
namespace cases {

/// Takes the task's seed, and the text of `--case` if there is any. That case is tried in
/// each of the checker's lists, or only `once`. Throws UsageError.
void start(std::uint64_t seed, const std::string& chosen_text, bool once = false);

/// Calls `check` on each case that the machine has the devices for.
void run(const problem::Cases& listed, const std::function<void(const problem::Case&)>& check);

/// Whether a second try of a case is to be left out.
bool is_once_enough();

/// Makes `problem` the one that findings name.
void enter(const problem::Problem& problem);

/// Comes before each call of the student's code, when all the parameters have been asked for.
void before_call();

/// False for a case of the student's own that the checker does not list.
bool is_listed();

}  // namespace cases

/// Calls `check` with a `LabProblem` for each case. The first fault ends the task, so put the
/// smallest case first. `check` may ask the problem for further parameters. Its constructor gets
/// the case, then `more`.
template <class LabProblem>
void for_each_case(const problem::Cases& listed, const std::function<void(LabProblem&)>& check,
                   const auto&... more) {
  cases::run(listed, [&](const problem::Case& values) {
    LabProblem problem(values, more...);
    cases::enter(problem);
    check(problem);
  });
}

/// Narrows what `--case` may give a parameter, for a task that takes less than its problem does.
/// Call it first.
void limit_parameter(const std::string& name, problem::Range legal);

/// Observes `problem.call(arguments...)`, and compares the outputs with the reference.
Trace solve(auto& problem, auto... arguments) {
  Trace trace = observe([&] { problem.call(arguments...); });
  expect_results(problem);
  return trace;
}

/// A whole task: solves each case with `function`, and applies `rules` where technique is judged.
template <class LabProblem>
void check_task(auto function, const problem::Cases& listed,
                const std::function<void(const Trace&, const LabProblem&)>& rules) {
  for_each_case<LabProblem>(listed, [&](LabProblem& problem) {
    const Trace trace = solve(problem, function);
    if (judges_technique(problem.elements())) rules(trace, problem);
  });
}

}  // namespace cudalab::check
