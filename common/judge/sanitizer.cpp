#include "judge/sanitizer.hpp"

#include <array>

#include "judge/diagnostics.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

constexpr std::string_view kMargin = "=========";
constexpr int kSlowdown = 5;

struct Phrase {
  std::string_view words;
  Kind kind;
};

constexpr std::array<Phrase, 5> kPhrases{{{"Invalid __", Kind::out_of_bounds},
                                          {"Race reported", Kind::race},
                                          {"Uninitialized __", Kind::uninitialized_read},
                                          {"Barrier error", Kind::barrier},
                                          {"Misaligned", Kind::misaligned}}};

/// The first fault in the sanitizer's output.
std::optional<Finding> read_sanitizer_report(std::string_view output, const Source& source) {
  std::optional<Finding> finding;
  for (const std::string& line : split_lines(output)) {
    if (!line.starts_with(kMargin)) continue;
    const std::string text(trim(std::string_view(line).substr(kMargin.size())));
    if (finding) {
      if (text.empty() || text.starts_with("Saved host backtrace")) break;
      finding->message += "\n" + text;
      if (text.ends_with("is misaligned")) finding->kind = Kind::misaligned;
      continue;
    }
    for (const Phrase& phrase : kPhrases) {
      if (text.find(phrase.words) == std::string::npos) continue;
      finding = Finding{.kind = phrase.kind, .message = "compute-sanitizer: " + text};
    }
  }
  if (!finding) return finding;
  finding->where = {source.name, first_line_in(finding->message, compiled_name(source))};
  annotate(*finding, source);
  return finding;
}

}  // namespace

std::optional<Finding> sanitize(const Workspace& workspace, const Answer& answer, Run run) {
  fs::path program = course::real_nvcc(workspace.course.kit).replace_filename("compute-sanitizer");
  if (!fs::exists(program)) program = find_program("compute-sanitizer").value_or(fs::path());
  if (program.empty())
    return setup_fault("compute-sanitizer, which has to check this, is not installed");

  run.arguments.emplace_back("--sanitized");
  run.limits.cpu_seconds *= kSlowdown;
  for (const char* tool : {"memcheck", "racecheck", "initcheck", "synccheck"}) {
    run.prefix = {
        program, "--tool", tool, "--error-exitcode=1", "--print-limit=4", "--report-api-errors=no"};
    const Outcome outcome = run_module(workspace, answer, run);
    if (outcome.finished && outcome.exit.ok()) continue;
    if (auto fault = read_sanitizer_report(outcome.exit.output, answer.source)) return fault;
    return setup_fault("compute-sanitizer could not check this\n" +
                       outcome.exit.output.substr(0, 1000));
  }
  return std::nullopt;
}

}  // namespace cudalab::judge
