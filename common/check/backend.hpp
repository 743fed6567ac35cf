/// @file
/// All that differs between the two judges. `backend_sim.cpp` and `backend_gpu.cpp` each define it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/region.hpp"
#include "sim/control.hpp"

namespace cudalab::check::backend {

/// What the tool asks of one run of a checker.
struct Options {
  std::uint64_t seed = 0;
  bool sanitized = false;  ///< Under compute-sanitizer, which is slow and knows the true bounds.
  std::string profile_file{};  ///< Where the simulator is to save the costliest call's profile.
  bool results_only = false;   ///< Whether to do without a trace, as a GPU has to.
};

/// Makes the judge ready.
void start(const Options& options);

/// Whether end_call() gives a trace. Without one, only results can be judged.
bool records_traces();

/// Whether later traces list each access of each thread.
void record_touches(bool wanted);

/// Sets sim::Settings::reverses_order. False where the order cannot be chosen.
bool reverse_order(bool wanted);

/// See check::allow_equal_stores().
void allow_equal_stores();

/// See check::allow_more_steps().
void allow_more_steps(unsigned times);

/// Whether a case of full size can be tried.
bool can_sample();

/// See sim::start_sampling().
void start_sampling();

/// See sim::end_sampling().
[[noreturn]] void end_sampling();

/// See check::largest_size().
std::size_t largest_size(std::size_t on_simulator);

/// Fails the task if the memory on either side of `region` has changed.
void expect_guards_intact(const Region& region);

/// Whether anything has written element `i` of an output. Nothing where no record is kept.
std::optional<bool> was_written(const Region& output, std::size_t i);

/// See check::on_machines().
void on_machines(const std::vector<sim::Machine>& machines, const std::function<void()>& cases);

/// See check::choose_machine().
void choose_machine(const sim::Machine& machine);

/// See check::expect_ready_for_host().
void expect_ready_for_host(const void* pointer, std::size_t bytes);

/// Comes just before the student's function.
void begin_call();

/// Comes just after it, ends the task if it left a fault behind, and waits for its work.
sim::Trace end_call(const sim::Leftovers& leftovers);

/// What to report in place of a wrong result, an exception or an `exit`, if anything.
std::optional<Finding> likely_cause();

/// Says that the latest call's results were right.
void accept_results();

/// The student's line that holds an instruction.
Location locate(sim::Site site);

/// The student's line that ran last, if that is known.
Location current_location();

}  // namespace cudalab::check::backend
