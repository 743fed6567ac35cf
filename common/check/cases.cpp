#include "check/cases.hpp"

#include <algorithm>
#include <optional>

#include "check/failure.hpp"
#include "check/full_size.hpp"
#include "support/error.hpp"

namespace cudalab::check {
namespace {

using problem::Case;
using problem::Cases;

std::uint64_t task_seed = 0;
std::optional<Case> chosen;
bool tries_once = false;
std::optional<Cases> current_list;
const problem::Problem* current_problem = nullptr;

/// A case's inputs depend on nothing that came before it, so `--case` gets the same ones again.
std::uint64_t seed_of(const Case& values) {
  std::uint64_t seed = problem::bits_at(task_seed, 0);
  for (const problem::Value& value : values) {
    // A list may leave a choice of words to its default, where a finding spells it out.
    if (value.text.find_first_of("0123456789") != 0) continue;
    std::uint64_t hash = 0;
    for (const char c : value.text) hash = problem::bits_at(hash, c);
    seed += hash;  // Named values come in any order.
  }
  return seed;
}

}  // namespace

void cases::start(std::uint64_t seed, const std::string& chosen_text, bool once) {
  tries_once = once;
  task_seed = seed;
  problem::seed_inputs(seed);
  if (!chosen_text.empty()) chosen = problem::parse_case(chosen_text);
}

void cases::run(const Cases& listed, const std::function<void(const Case&)>& check) {
  if (chosen && tries_once && current_list) return;
  // The sizes in later lists must not depend on which cases were tried.
  const std::uint64_t next_seed = problem::random_bits();
  current_list = listed;
  const auto check_if_devices_suffice = [&](const Case& values) {
    try {
      check(values);
    } catch (const problem::TooFewDevices&) {  // NOLINT(bugprone-empty-catch): another machine's.
    }
  };
  Cases tried = chosen ? Cases{*chosen} : listed;
  std::stable_partition(tried.begin(), tried.end(),
                        [](const Case& one) { return !one.is_full_size; });
  for (const Case& values : tried) {
    problem::seed_inputs(seed_of(values));
    if (values.is_full_size) {
      check_full_size(values, check_if_devices_suffice);
    } else {
      check_if_devices_suffice(values);
    }
    current_problem = nullptr;
  }
  problem::seed_inputs(next_seed);
}

bool cases::is_once_enough() { return tries_once; }

void cases::enter(const problem::Problem& problem) { current_problem = &problem; }

void cases::before_call() {
  if (current_problem == nullptr) {
    if (chosen && !current_list) throw UsageError("its checker takes only its own cases");
    return;
  }
  current_problem->require_all_used();
  current_problem->require_fit_for_simulator(current_problem->operations());
  current_case() = current_problem->case_name();
}

bool cases::is_listed() {
  return !chosen || current_problem == nullptr ||
         std::any_of(current_list->begin(), current_list->end(),
                     [](const Case& one) { return current_problem->matches(one); });
}

void limit_parameter(const std::string& name, problem::Range legal) {
  if (chosen) problem::Parameters(*chosen).number(name, legal);
}

}  // namespace cudalab::check
