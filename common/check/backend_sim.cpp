/// @file
/// The simulator as a judge. It knows every array's exact bounds, and records a trace.

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "check/backend.hpp"
#include "check/child_process.hpp"
#include "check/failure.hpp"
#include "profile/estimate.hpp"
#include "profile/json.hpp"
#include "support/files.hpp"

namespace cudalab::check::backend {
namespace {

bool results_only = false;
std::string profile_file;

void keep_if_costliest(profile::Profile profile, const sim::Trace& trace) {
  static double most = 0;
  if (cost_of(profile) < most) return;
  most = cost_of(profile);
  profile.inputs = current_case();
  profile.asks_about_device = std::ranges::any_of(trace.calls, [](const sim::Call& call) {
    return call.function == "cudaGetDeviceProperties" ||
           call.function == "cudaDeviceGetAttribute" ||
           call.function.starts_with("cudaOccupancyMaxPotential");
  });
  write_file(profile_file, profile::to_json({profile}));
}

/// Runs `work` in a copy of this process. If the copy does not get through, this one ends as it
/// did.
void in_child_process(const std::function<void()>& work) {
  // An exit status alone would let the student's code skip the rest of the work with _exit(0).
  void* shared = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    give_up("the checker could not start a process for the next simulated machine");
  bool& got_through = *static_cast<bool*>(shared);
  const int status = run_in_child("the next simulated machine", [&] {
    work();
    got_through = true;
    std::fflush(nullptr);
  });
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    std::raise(WTERMSIG(status));
  }
  if (!got_through) _exit(WEXITSTATUS(status));
  munmap(shared, 1);
}

}  // namespace

void start(const Options& options) {
  results_only = options.results_only;
  profile_file = options.profile_file;
  sim::settings().profiles = !profile_file.empty();
  sim::settings().seed = options.seed;
  sim::set_reporter([](const Finding& finding) { report(finding); });
}

bool records_traces() { return !results_only; }

void record_touches(bool wanted) { sim::settings().record_touches = wanted; }

bool reverse_order(bool wanted) {
  sim::settings().reverses_order = wanted;
  return true;
}

void allow_equal_stores() { sim::settings().allows_equal_stores = true; }

void allow_more_steps(unsigned times) { sim::settings().max_steps *= times; }

bool can_sample() { return !sim::settings().record_touches && profile_file.empty(); }

void start_sampling() { sim::start_sampling(); }

void end_sampling() { sim::end_sampling(); }

std::size_t largest_size(std::size_t on_simulator) { return on_simulator; }

void expect_guards_intact(const Region& /*region*/) {}  // Each access was checked as it happened.

std::optional<bool> was_written(const Region& output, std::size_t i) {
  return sim::was_written(output.pointer, i * output.element_bytes);
}

void on_machines(const std::vector<sim::Machine>& machines, const std::function<void()>& cases) {
  // No real machine changes under a running program, so an answer may keep what it has learnt about
  // one in a static variable. Each machine therefore gets a process of its own.
  for (const sim::Machine& machine : machines) {
    in_child_process([&] {
      sim::use_machine(machine);
      cases();
    });
  }
}

void choose_machine(const sim::Machine& machine) { sim::use_machine(machine); }

void expect_ready_for_host(const void* pointer, std::size_t bytes) {
  sim::host_reads(pointer, bytes);
}

void begin_call() { sim::begin_call(); }

sim::Trace end_call(const sim::Leftovers& leftovers) {
  sim::Trace trace = sim::end_call(leftovers);
  if (sim::settings().profiles) keep_if_costliest(sim::latest_profile(), trace);
  return trace;
}

std::optional<Finding> likely_cause() { return sim::likely_cause(); }

void accept_results() { sim::accept_results(); }

Location locate(sim::Site site) { return site == 0 ? Location{} : sim::locate(site); }

Location current_location() { return sim::current_location(); }

}  // namespace cudalab::check::backend
