/// @file
/// Runs one task's test case: `--task T --seed S [--case C] [--sanitized] [--picture FILE]
/// [--profile FILE] [--results-only]`.

#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS  // The judges explain a crash themselves.
#include <doctest/doctest.h>

#include <cstdlib>

#include "check/backend.hpp"
#include "check/cases.hpp"
#include "check/failure.hpp"
#include "check/observe.hpp"
#include "runner/channel.hpp"
#include "support/error.hpp"
#include "support/options.hpp"

namespace cudalab::check {
namespace {

int cases_run = 0;
bool has_reported = false;
bool was_refused = false;  ///< The case is not legal.

Finding note(std::string message) {
  return {.kind = Kind::setup, .severity = Severity::note, .message = std::move(message)};
}

/// Only a task's first fault is worth hearing of.
void report_first(const Finding& finding) {
  if (!std::exchange(has_reported, true)) report(finding);
}

/// Turns what doctest hears into findings, and prints nothing.
struct FindingReporter : doctest::IReporter {
  explicit FindingReporter(const doctest::ContextOptions& /*options*/) {}

  void test_case_start(const doctest::TestCaseData& /*test*/) override {
    if (has_reported) std::exit(kExitFailed);  // A fault ends the task before its hidden cases.
    ++cases_run;
  }

  void test_case_exception(const doctest::TestCaseException& exception) override {
    report_first(note(fmt::format("the checker failed\n{}", exception.error_string.c_str())));
  }

  void log_assert(const doctest::AssertData& assertion) override {
    if (!assertion.m_failed || (assertion.m_at & doctest::assertType::is_warn) != 0) return;
    report_first({.kind = Kind::wrong_result,
                  .message = fmt::format("`{}` does not hold\nHere it is `{}`.", assertion.m_expr,
                                         assertion.m_decomp.c_str())});
  }

  void log_message(const doctest::MessageData& message) override {
    if ((message.m_severity & doctest::assertType::is_warn) != 0) return;
    report_first({.kind = Kind::wrong_result, .message = message.m_string.c_str()});
  }

  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats& /*statistics*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*statistics*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
};

REGISTER_REPORTER("findings", 0, FindingReporter);

// doctest asks for this text when a Failure leaves a test case, which is the moment to report it.
REGISTER_EXCEPTION_TRANSLATOR(Failure& failure) {
  report_first(failure.finding);
  return failure.finding.message.c_str();
}

REGISTER_EXCEPTION_TRANSLATOR(SetupError& error) {
  report_first(note(error.what()));
  return error.what();
}

REGISTER_EXCEPTION_TRANSLATOR(UsageError& error) {
  report_first(note(error.what()));
  was_refused = true;
  return error.what();
}

struct Arguments {
  std::string task;
  std::string chosen_case;
  std::string picture_file;
  backend::Options options;
};

Arguments parse(int argc, char** argv) {
  Arguments arguments;
  std::optional<std::uint64_t> seed;
  const std::vector<std::string> rest =
      parse_options({{"--task", &arguments.task, "The test case to run"},
                     {"--seed", &seed, "Fixes the inputs"},
                     {"--case", &arguments.chosen_case, "The one case to try"},
                     {"--picture", &arguments.picture_file, "Where to save who touched what"},
                     {"--profile", &arguments.options.profile_file, "Where to save the profile"},
                     {"--results-only", &arguments.options.results_only, "Leave technique out"},
                     {"--sanitized", &arguments.options.sanitized, "Under compute-sanitizer"}},
                    {argv + 1, argv + argc});
  if (!rest.empty()) give_up("the checker was given an option that it does not know");
  arguments.options.seed = seed.value_or(0);
  return arguments;
}

/// Whether the task's test case ran to its end with every expectation met.
bool passes(const Arguments& arguments) {
  backend::start(arguments.options);
  cases::start(arguments.options.seed, arguments.chosen_case,
               !arguments.options.profile_file.empty());
  request_picture(arguments.picture_file);

  doctest::Context context;
  context.addFilter("test-case", arguments.task.c_str());
  context.addFilter("reporters", "findings");
  context.setOption("case-sensitive", true);
  context.setOption("no-breaks", true);
  const int status = context.run();
  if (cases_run == 0) give_up(fmt::format("check.cpp has no TEST_CASE(\"{}\")", arguments.task));
  return status == 0 && !has_reported;
}

}  // namespace
}  // namespace cudalab::check

extern "C" int cudalab_main(int argc, char** argv) {
  using namespace cudalab;
  try {
    if (!check::passes(check::parse(argc, argv))) {
      return check::was_refused ? kExitUsage : kExitFailed;
    }
  } catch (const UsageError& error) {
    check::report(check::note(error.what()));
    return kExitUsage;
  } catch (const SetupError& error) {
    check::report(check::note(error.what()));
    return kExitSetup;
  } catch (const check::Failure& failure) {
    check::report(failure.finding);
    return kExitSetup;
  }
  runner::finish();
  return kExitSuccess;
}
