#include "judge/program.hpp"

#include <algorithm>

#include "judge/clang.hpp"
#include "judge/debugger.hpp"
#include "judge/link.hpp"
#include "judge/module.hpp"
#include "judge/nvcc.hpp"
#include "judge/profiler.hpp"
#include "runner/protocol.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

namespace cudalab::judge {
namespace {

Run program_run(const course::Kit& kit, const Program& program) {
  const Arguments machine{std::to_string(program.devices), program.peer_access ? "1" : "0"};
  // A program that waits for a person to type is not stalled.
  const int idle_seconds = is_terminal(stdin) ? 0 : 30;
  Run run{.module = kit.libraries / "libcudalab_sim_program.so",
          .arguments = machine + Arguments{program.files.at(0).stem()} + program.arguments,
          .limits = {.cpu_seconds = 600,
                     .memory_bytes = 16 * kGiB,
                     .output_bytes = kMaxOutputBytes,
                     .idle_seconds = idle_seconds},
          .streams = Streams::relay};
  if (program.keeps_going) run.environment[runner::kKeepGoingVariable] = "1";
  return run;
}

/// The program's CUDA files, as nvcc is to see them.
std::vector<Unit> cuda_units(const Program& program) {
  std::vector<Unit> units;
  for (const fs::path& file : program.files) {
    if (file.extension() != ".cu" && is_source_file(file)) continue;
    Unit unit{.source = read_source(file), .includes = {fs::absolute(file).parent_path()}};
    for (const std::string& flag : program.flags) {
      if (flag.starts_with("-I")) unit.includes.push_back(fs::absolute(flag.substr(2)));
      if (flag.starts_with("-D")) unit.compile_flags.push_back(flag);
    }
    if (program.files.size() > 1) unit.compile_flags.emplace_back("-rdc=true");
    units.push_back(std::move(unit));
  }
  return units;
}

/// What nvcc has against the first of them that it refuses.
Answer ask_nvcc_about(const Workspace& workspace, const Program& program, Depth depth) {
  Answer answer;
  for (const Unit& unit : cuda_units(program)) {
    answer = ask_nvcc(workspace, unit, depth);
    if (!answer.findings.empty()) break;
  }
  return answer;
}

}  // namespace

Answer build_program(const Workspace& workspace, const Program& program) {
  const course::Kit& kit = workspace.course.kit;
  const Unit unit{.source = read_source(program.files.at(0)), .functions = {"main"}};
  Answer answer{unit.source};
  Arguments objects;
  for (const fs::path& file : program.files) {
    const Source source = read_source(file);
    const fs::path folder = workspace.folder / std::to_string(objects.size());
    fs::create_directories(folder);
    Compiled compiled{false};
    if (const auto fault = unreadable(source)) {
      compiled.findings = {*fault};
    } else {
      compiled = compile_for_simulator(kit,
                                       {.directory = fs::current_path(),
                                        .file = file,
                                        .flags = program.flags,
                                        .for_gdb = workspace.for_gdb},
                                       folder);
    }
    for (Finding& finding : compiled.findings) {
      annotate(finding, source);
      (compiled.ok ? answer.warnings : answer.findings).push_back(finding);
    }
    answer.nvcc_decides = !compiled.ok && (file.extension() == ".cu" || !is_source_file(file));
    if (!compiled.ok) return answer;
    objects.push_back(folder / kObjectName);
  }
  link_answer(kit, unit, workspace.folder, objects, kit.libraries / "libcudalab_sim.so", answer);
  if (answer.findings.empty()) answer.library = workspace.folder / kLibraryName;
  return answer;
}

ProgramVerdict simulate_program(const course::Kit& kit, const Program& program) {
  const ScratchFolder scratch;
  const Workspace workspace{{kit, {}, {}}, scratch.path(), core_count(), program.in_gdb};

  Answer simulated;
  std::optional<Answer> by_nvcc;
  parallel_for(2, workspace.jobs, [&](std::size_t side) {
    if (side == 0) {
      simulated = build_program(workspace, program);
    } else if (!kit.nvcc.empty()) {
      by_nvcc = ask_nvcc_about(workspace, program, Depth::quick);
    }
  });
  if (needs_whole_opinion(simulated, by_nvcc)) {
    by_nvcc = ask_nvcc_about(workspace, program, Depth::whole);
  }

  ProgramVerdict verdict{.findings = build_faults(simulated, by_nvcc)};
  if (!has_opinion(by_nvcc)) verdict.notes.push_back(why_no_opinion(by_nvcc));
  if (verdict.findings.empty() && simulated.missing.contains("main")) {
    verdict.findings = {simulated.missing.at("main")};
    verdict.findings[0].hint = "is this a lab's file? `check` is the command for those.";
  }
  if (!verdict.findings.empty()) return verdict;

  if (program.in_gdb) {
    debug_module(workspace, simulated, program_run(kit, program));
    return verdict;
  }
  Run run = program_run(kit, program);
  const fs::path profile_file = scratch.path() / "profile.json";
  if (program.is_profiled) run.environment[runner::kProfileVariable] = profile_file;
  const Outcome outcome = run_module(workspace, simulated, run);
  if (program.is_profiled) {
    std::string report;
    for (const Unit& unit : cuda_units(program))
      report += "File " + unit.source.name + "\n" + ask_ptxas(workspace, unit);
    verdict.profile = load_profile(profile_file, simulated.source, report);
    if (!verdict.profile)
      verdict.notes.emplace_back("a program has to run right to have a profile.");
  }
  verdict.exit_status = outcome.exit.status;
  verdict.findings = simulated.warnings;
  for (Finding finding : outcome.findings) {
    if (finding.where.file.empty()) finding.where.file = simulated.source.name;
    verdict.findings.push_back(has_opinion(by_nvcc) ? overruled(finding) : finding);
  }
  return verdict;
}

}  // namespace cudalab::judge
