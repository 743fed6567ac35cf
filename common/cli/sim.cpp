/// @file
/// `cudalab sim`: any whole CUDA program on the simulator. Standard output is the program's alone.

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "cli/subcommand.hpp"
#include "judge/program.hpp"
#include "profile/facts.hpp"
#include "profile/json.hpp"
#include "profile/text.hpp"
#include "sim/control.hpp"
#include "support/error.hpp"
#include "verdict/json.hpp"
#include "verdict/text.hpp"

namespace cudalab::cli {
namespace {

struct {
  std::vector<std::string> files;
  std::vector<std::string> folders;
  std::vector<std::string> macros;
  std::vector<std::string> arguments;
  int devices = 1;
  bool no_peer = false;
  bool keep_going = false;
  bool profile = false;
  bool debug = false;
  bool json = false;
} sim_options;

/// The program's output joins its errors, so that the JSON stands alone.
judge::ProgramVerdict simulate_for_json(const judge::Program& program) {
  const Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  dup2(STDERR_FILENO, STDOUT_FILENO);
  judge::ProgramVerdict verdict = judge::simulate_program(course::find_kit(), program);
  std::fflush(stdout);
  dup2(output.get(), STDOUT_FILENO);
  if (verdict.profile) verdict.notes.push_back(profile::caveat());
  const std::string profiles = verdict.profile ? profile::to_json({*verdict.profile}) : "";
  fmt::print("{}\n", to_json(verdict.findings, verdict.exit_status, verdict.notes, profiles));
  return verdict;
}

judge::ProgramVerdict simulate_for_reader(const judge::Program& program) {
  judge::ProgramVerdict verdict = judge::simulate_program(course::find_kit(), program);
  if (verdict.exit_status != 0 && status_of(verdict.findings) == Status::passed) {
    verdict.notes.push_back(fmt::format("the program exited with status {}.", verdict.exit_status));
  }
  const Painter paint = painter_for(stderr);
  for (const Finding& finding : verdict.findings) {
    fmt::print(stderr, "\n{}", to_text(finding, paint));
  }
  if (verdict.profile) {
    fmt::print(stderr, "\n{}\n{}", to_text(*verdict.profile, paint), profile::caveat_text(paint));
  }
  for (const std::string& note : verdict.notes) fmt::print(stderr, "{}", note_text(note, paint));
  return verdict;
}

int simulate_and_report() {
  if (sim_options.devices < 1 || sim_options.devices > sim::kMaxDevices) {
    throw UsageError(fmt::format("--devices must be from 1 to {}", sim::kMaxDevices));
  }
  judge::Program program{.files = {sim_options.files.begin(), sim_options.files.end()},
                         .arguments = sim_options.arguments,
                         .devices = sim_options.devices,
                         .peer_access = !sim_options.no_peer,
                         .keeps_going = sim_options.keep_going,
                         .is_profiled = sim_options.profile,
                         .in_gdb = sim_options.debug};
  for (const std::string& folder : sim_options.folders) program.flags.push_back("-I" + folder);
  for (const std::string& macro : sim_options.macros) program.flags.push_back("-D" + macro);
  const judge::ProgramVerdict verdict =
      sim_options.json ? simulate_for_json(program) : simulate_for_reader(program);

  const Status status = status_of(verdict.findings);
  if (status == Status::not_checked) return kExitSetup;
  return status == Status::passed && verdict.exit_status == 0 ? kExitSuccess : kExitFailed;
}

const Registration kSim({
    .name = "sim",
    .summary = "Run any whole CUDA program on the simulator, with all checks",
    .example = "sim program.cu --devices 2 -- its own arguments",
    .options = {{"program", &sim_options.files, "Its .cu, .cpp and .c files", "", true},
                {"-I", &sim_options.folders, "A folder of headers", "DIR"},
                {"-D", &sim_options.macros, "A macro", "NAME=VALUE"},
                {"--devices", &sim_options.devices, "How many GPUs to simulate (default: 1)", "N"},
                {"--no-peer", &sim_options.no_peer, "Give them no access to each other's memory"},
                {"--keep-going", &sim_options.keep_going, "Report every distinct fault, up to 20"},
                {"--json", &sim_options.json, "Print the findings as JSON"},
                {.name = "--debug",
                 .target = &sim_options.debug,
                 .help = "Open gdb at the first fault",
                 .excludes = "--json"},
                {.name = "--profile",
                 .target = &sim_options.profile,
                 .help = "Count what each kernel and line does, and say what limits it",
                 .excludes = "--debug"}},
    .run = simulate_and_report,
    .rest = &sim_options.arguments,
});

}  // namespace
}  // namespace cudalab::cli
