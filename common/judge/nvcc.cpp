#include "judge/nvcc.hpp"

#include <sys/utsname.h>

#include "judge/cache.hpp"
#include "judge/diagnostics.hpp"
#include "support/text.hpp"
#include "verdict/verdict.hpp"

namespace cudalab::judge {
namespace {

/// Hopper's own instructions, such as `wgmma`, need a target that `native` does not choose.
std::string native_target(const Arguments& nvcc) {
  static const bool has_only_hoppers =
      run_process({nvcc + split("-arch=native --dryrun -E -x cu /dev/null", ' ')})
          .output.find("__CUDA_ARCH_LIST__=900 ") != kNowhere;
  return has_only_hoppers ? "-gencode=arch=compute_90a,code=sm_90a" : "-arch=native";
}

Arguments nvcc_command(const course::Kit& kit, Target target) {
  const Arguments command{kit.nvcc,     "-ccbin", kit.compiler,
                          "-std=c++17", "-w",     "--extended-lambda"};
  if (target == Target::any_gpu) return command + Arguments{"-arch=sm_80"};
  if (target == Target::modelled_gpu) return command + Arguments{"-arch=sm_90"};
  return command + Arguments{native_target(command), "-O2", "-lineinfo", "-Xcompiler=-fPIC"};
}

/// nvcc hands its paths to a shell and splits them at commas, so it is given plain links to them.
std::string include_flag(const fs::path& folder, const std::string& link, const fs::path& headers) {
  fs::remove(folder / link);
  fs::create_directory_symlink(headers, folder / link);
  return "-I" + link;
}

/// All but the target and how far to go.
Arguments unit_flags(const course::Kit& kit, const Unit& unit, const fs::path& folder) {
  Arguments flags = unit.compile_flags;
  for (const fs::path& headers : unit.includes) {
    flags.push_back(include_flag(folder, "own" + std::to_string(flags.size()), headers));
  }
  return flags + Arguments{include_flag(folder, "kit", kit.common / "include"),
                           "-MMD",
                           "-MF",
                           "answer.d",
                           compiled_name(unit.source),
                           "-o",
                           kObjectName};
}

}  // namespace

std::string this_gpu_purpose() {
  utsname machine{};
  uname(&machine);
  return join({"gpu", machine.nodename, environment_variable("CUDA_VISIBLE_DEVICES")}, " ");
}

Compiled compile_with_nvcc(const Workspace& workspace, const Unit& unit, const fs::path& folder,
                           Target target, Depth depth) {
  const course::Kit& kit = workspace.course.kit;
  const std::string file = compiled_name(unit.source);
  const Arguments command = nvcc_command(kit, target) + unit_flags(kit, unit, folder);
  Exit exit;
  if (depth == Depth::quick) {
    exit = run_compiler(folder, command + Arguments{"-cubin", "-Xcicc", "-O0", "-Xptxas", "-O0"});
  }
  // Unoptimised code may need more of everything, so only the usual way can refuse a file.
  if (depth == Depth::whole || !exit.ok()) exit = run_compiler(folder, command + Arguments{"-c"});
  if (exit.ok()) return {true, {}, read_dependencies(folder / "answer.d", folder)};
  // A toolkit that does not get on with this machine fails before it reaches the student's lines.
  if (!first_line(trim(exit.output)).starts_with(file)) {
    const Answer probe = build_probe(workspace, target);
    if (!probe.findings.empty()) return {false, probe.findings};
  }
  return {false, {point_at_kernel(explain_refusal(exit, file), unit.source)}};
}

Answer build_probe(const Workspace& workspace, Target target) {
  const course::Kit& kit = workspace.course.kit;
  const Unit unit{read_source(kit.common / "judge/probe.cu")};
  const std::string file = compiled_name(unit.source);
  const std::string purpose = target == Target::this_gpu ? this_gpu_purpose() : "nvcc";
  return build_once(workspace, unit, purpose, [&](const fs::path& folder, Answer& answer) {
    Exit built =
        run_compiler(folder, nvcc_command(kit, target) + Arguments{"-c", file, "-o", kObjectName});
    if (built.ok() && target == Target::this_gpu) {
      built = run_compiler(folder, {kit.compiler, kObjectName, kit.cudart, "-o", kLibraryName,
                                    "-Xlinker", "-rpath", "-Xlinker", kit.cudart.parent_path()});
    }
    if (built.ok()) return Compiled{true};
    answer.findings = {setup_fault("nvcc cannot compile a file that is known to be right: " +
                                   explain_refusal(built, file).message)};
    return Compiled{};
  });
}

Answer ask_nvcc(const Workspace& workspace, const Unit& unit, Depth depth) {
  const char* purpose = depth == Depth::whole ? "nvcc" : "nvcc, quick";
  return build_once(workspace, unit, purpose, [&](const fs::path& folder, Answer& answer) {
    Compiled compiled = compile_with_nvcc(workspace, unit, folder, Target::any_gpu, depth);
    answer.findings = compiled.findings;
    fs::remove(folder / kObjectName);
    return compiled;
  });
}

std::string ask_ptxas(const Workspace& workspace, const Unit& unit) {
  const course::Kit& kit = workspace.course.kit;
  if (kit.nvcc.empty()) return "";
  const Answer said =
      build_once(workspace, unit, "ptxas", [&](const fs::path& folder, Answer& answer) {
        const Exit exit = run_compiler(folder, nvcc_command(kit, Target::modelled_gpu) +
                                                   unit_flags(kit, unit, folder) +
                                                   Arguments{"-cubin", "-Xptxas", "-v"});
        if (!exit.ok()) return Compiled{};
        answer.warnings = {{.severity = Severity::note, .message = exit.output}};
        return Compiled{true, {}, read_dependencies(folder / "answer.d", folder)};
      });
  return said.warnings.empty() ? "" : said.warnings.front().message;
}

bool needs_whole_opinion(const Answer& simulated, const std::optional<Answer>& by_nvcc) {
  return simulated.nvcc_decides && by_nvcc && by_nvcc->findings.empty() && by_nvcc->library.empty();
}

bool has_opinion(const std::optional<Answer>& by_nvcc) {
  return by_nvcc && status_of(by_nvcc->findings) != Status::not_checked;
}

std::string why_no_opinion(const std::optional<Answer>& by_nvcc) {
  if (by_nvcc) return split_lines(by_nvcc->findings.at(0).message).at(0);
  return "nvcc is not installed, so real CUDA may still refuse to compile this file.";
}

std::vector<Finding> build_faults(const Answer& simulated, const std::optional<Answer>& by_nvcc) {
  if (!has_opinion(by_nvcc)) return simulated.findings;
  if (!by_nvcc->findings.empty()) return by_nvcc->findings;
  if (!simulated.nvcc_decides) return simulated.findings;
  return {overruled(simulated.findings.at(0))};
}

Finding overruled(Finding finding) {
  if (finding.kind != Kind::compile_error) return finding;
  finding.kind = Kind::not_simulated;
  finding.severity = Severity::note;
  finding.message = "nvcc accepts this, but the simulator cannot run it: " + finding.message;
  finding.hint = "docs/simulator.md lists what it supports.";
  return finding;
}

}  // namespace cudalab::judge
