#include "check/observe.hpp"

#include <cstdio>
#include <cstdlib>

#include "check/arrays.hpp"
#include "check/backend.hpp"
#include "check/cases.hpp"
#include "check/failure.hpp"
#include "check/results.hpp"
#include "check/touches.hpp"
#include "cudalab.hpp"
#include "runner/protocol.hpp"

namespace cudalab::check {
namespace {

Trace latest;
bool in_call = false;

Finding cause_or(const Finding& symptom) { return backend::likely_cause().value_or(symptom); }

void report_exit(int status, void* /*unused*/) {
  if (!in_call) return;
  report(cause_or({.kind = Kind::crash,
                   .where = backend::current_location(),
                   .message = fmt::format("your code called exit({}) and never returned", status),
                   .hint = "what sent it down that path? Anything that it printed is below."}));
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}

Finding escaped(const std::string& what) {
  return cause_or({.kind = Kind::crash,
                   .where = backend::current_location(),
                   .message = "your code threw an exception and did not catch it\n" + what,
                   .hint = "which of these inputs does it not expect?"});
}

/// Says what is being thrown. Call it only while handling an exception.
Finding explain_exception() {
  try {
    throw;
  } catch (const Failure& failure) {  // From a part of the checker that the call has reached.
    return failure.finding;
  } catch (const NotStarted& placeholder) {
    return {.kind = Kind::not_started,
            .severity = Severity::note,
            .where = {placeholder.file, placeholder.line},
            .message = fmt::format("replace the placeholder on line {} with your own code",
                                   placeholder.line)};
  } catch (const CudaError& error) {
    Finding finding = cause_or(
        {.kind = Kind::cuda_error,
         .message = fmt::format("{} failed\n{}: {}", error.call, cudaGetErrorName(error.status),
                                cudaGetErrorString(error.status)),
         .hint = "which of its arguments is out of range for these inputs?"});
    if (finding.where.line == 0) finding.where = {error.file, error.line};
    return finding;
  } catch (const std::exception& error) {
    return escaped(error.what());
  } catch (...) {
    return escaped("It is not a std::exception.");
  }
}

void mark_new_case() {
  static std::string latest_case;
  const bool is_new = std::exchange(latest_case, current_case()) != current_case();
  if (!is_new || std::getenv(runner::kDebugVariable) != nullptr) return;
  std::putchar(runner::kCaseSeparator);
  std::fflush(stdout);
}

}  // namespace

Trace observe(const std::function<void()>& call, const sim::Leftovers& leftovers) {
  cases::before_call();
  mark_new_case();
  backend::begin_call();
  // Exit handlers run last to first, so one that is set this late still finds the judge alive.
  [[maybe_unused]] static const int handler = on_exit(report_exit, nullptr);
  in_call = true;
  try {
    call();
  } catch (...) {
    in_call = false;
    fail(explain_exception());
  }
  in_call = false;

  latest = backend::end_call(leftovers);
  offer_touches(latest);
  for (const Array* array : Array::all()) expect_intact(*array);
  return latest;
}

void allow_equal_stores() { backend::allow_equal_stores(); }

void allow_more_steps(unsigned times) { backend::allow_more_steps(times); }

void expect_ready_for_host(const void* pointer, std::size_t bytes) {
  backend::expect_ready_for_host(pointer, bytes);
}

bool is_observing() { return in_call; }

const Trace& latest_trace() { return latest; }

bool judges_launches(std::size_t n) { return backend::records_traces() && n > 0; }

bool judges_technique(std::size_t n) {
  return backend::records_traces() && n >= 4096 && cases::is_listed();
}

void request_picture(std::string file) {
  backend::record_touches(!file.empty());
  save_touches_in(std::move(file));
}

}  // namespace cudalab::check
