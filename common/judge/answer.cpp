#include "judge/answer.hpp"

#include "judge/clang.hpp"
#include "judge/link.hpp"
#include "judge/nvcc.hpp"
#include "support/error.hpp"

namespace cudalab::judge {
namespace {

Answer build_for_simulator(const Workspace& workspace, const Unit& unit) {
  const course::Kit& kit = workspace.course.kit;
  const auto build = [&](const fs::path& folder, Answer& answer) {
    Compilation compilation{folder, compiled_name(unit.source), unit.compile_flags};
    for (const fs::path& headers : unit.includes)
      compilation.flags.push_back("-I" + headers.string());
    compilation.is_answer = true;
    compilation.for_gdb = workspace.for_gdb;
    compilation.for_profile = workspace.for_profile;
    Compiled compiled = compile_for_simulator(kit, compilation, folder);
    (compiled.ok ? answer.warnings : answer.findings) = compiled.findings;
    answer.nvcc_decides = !compiled.ok;
    if (compiled.ok) {
      link_answer(kit, unit, folder, {kObjectName}, kit.libraries / "libcudalab_sim.so", answer);
    }
    return compiled;
  };
  const std::string purpose = workspace.for_gdb       ? "gdb "
                              : workspace.for_profile ? "profile "
                                                      : "sim ";
  return build_once(workspace, unit, purpose + stamp_of_front_end(kit), build);
}

Answer build_for_gpu(const Workspace& workspace, const Unit& unit) {
  const course::Kit& kit = workspace.course.kit;
  if (kit.cudart.empty()) throw SetupError("the kit was built without a GPU");
  const auto build = [&](const fs::path& folder, Answer& answer) {
    Compiled compiled = compile_with_nvcc(workspace, unit, folder, Target::this_gpu);
    answer.findings = compiled.findings;
    if (compiled.ok) link_answer(kit, unit, folder, {kObjectName}, kit.cudart, answer);
    return compiled;
  };
  Answer answer = build_once(workspace, unit, this_gpu_purpose(), build);
  answer.backend = Backend::gpu;
  return answer;
}

}  // namespace

Answer build_answer(const Workspace& workspace, const course::Lab& lab, const Source& source,
                    Backend backend) {
  const Unit unit = lab_unit(workspace.course, lab, source);
  return backend == Backend::sim ? build_for_simulator(workspace, unit)
                                 : build_for_gpu(workspace, unit);
}

}  // namespace cudalab::judge
