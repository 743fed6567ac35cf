#include "judge/judge.hpp"

#include <algorithm>
#include <random>

#include "judge/diagnostics.hpp"
#include "judge/nvcc.hpp"
#include "judge/old_gpu.hpp"
#include "judge/task.hpp"
#include "support/parallel.hpp"

namespace cudalab::judge {
namespace {

/// Each process on a GPU takes hundreds of megabytes of it.
constexpr int kMaxGpuJobs = 3;

/// What NVIDIA's side of the machine has to say before any task runs on it.
struct Toolkit {
  Gpu gpu;
  std::optional<Answer> by_nvcc;  ///< Has a library if the GPU is usable and nvcc accepts the file.
};

Toolkit consult_toolkit(const Workspace& workspace, const course::Lab& lab, const Source& source,
                        const Request& request) {
  Toolkit toolkit;
  if (request.gpu != GpuUse::never) toolkit.gpu = probe_gpu(workspace);
  if (toolkit.gpu.usable) {
    toolkit.by_nvcc = build_unless_too_old(workspace, lab, source, toolkit.gpu);
  } else if (request.nvcc && !workspace.course.kit.nvcc.empty()) {
    toolkit.by_nvcc = ask_nvcc(workspace, lab_unit(workspace.course, lab, source), Depth::quick);
  }
  return toolkit;
}

std::vector<TaskRun> runs_of(const Workspace& workspace, const course::Lab& lab,
                             const Request& request) {
  std::vector<TaskRun> runs;
  for (const course::Task& task : course::find_tasks(lab, request.tasks)) {
    runs.push_back({workspace, lab, task, request.seed, request.chosen_case});
  }
  return runs;
}

/// The simulator sees some compile errors only when it runs the code. Like any other, they stand
/// against the whole file, unless nvcc accepts it.
std::vector<Finding> late_compile_errors(std::vector<TaskVerdict>& tasks, bool nvcc_accepts) {
  for (TaskVerdict& task : tasks) {
    for (Finding& finding : task.findings) {
      if (finding.kind != Kind::compile_error) continue;
      if (!nvcc_accepts) return {finding};
      finding = overruled(finding);
    }
  }
  return {};
}

void judge_on_gpu(const std::vector<TaskRun>& runs, const Toolkit& toolkit, bool required,
                  Verdict& verdict) {
  const bool ready = toolkit.gpu.usable && !toolkit.by_nvcc->library.empty();
  const std::string why_not =
      toolkit.gpu.usable ? "the file could not be built for the GPU" : toolkit.gpu.description;
  if (ready) verdict.backends.emplace_back(name_of(Backend::gpu));
  if (!ready && !required && toolkit.gpu.present) {
    verdict.notes.push_back("the simulator judged alone, because " + why_not + ".");
  }
  const int jobs = std::min(runs.at(0).workspace.jobs, kMaxGpuJobs);
  parallel_for(runs.size(), jobs, [&](std::size_t i) {
    std::vector<Finding>& findings = verdict.tasks[i].findings;
    if (!is_worth_a_gpu(runs[i].task, findings)) return;
    if (ready) {
      add_gpu_findings(runs[i], toolkit.gpu, *toolkit.by_nvcc, required, findings);
    } else if (required) {
      findings.push_back(setup_fault("no GPU can judge this: " + why_not));
    }
  });
}

}  // namespace

void prepare(const course::Course& course, const course::Lab& lab, GpuUse gpu) {
  const bool with_gpu = gpu != GpuUse::never && !course.kit.cudart.empty();
  build_modules(course, lab, Module::check, with_gpu ? Backend::gpu : Backend::sim);
}

Verdict judge_file(const Workspace& workspace, const course::Lab& lab, const Request& request) {
  const std::vector<TaskRun> runs = runs_of(workspace, lab, request);
  const Source source = read_source(request.file);
  Verdict verdict{.lab = lab.id,
                  .seed = request.seed,
                  .backends = {std::string(name_of(Backend::sim))},
                  .tasks = std::vector<TaskVerdict>(runs.size()),
                  .sha256 = source.sha256};

  // nvcc takes about as long as all of the simulator's work, so the two go side by side.
  Toolkit toolkit;
  Answer simulated;
  parallel_for(2, workspace.jobs, [&](std::size_t side) {
    if (side == 0) {
      toolkit = consult_toolkit(workspace, lab, source, request);
      return;
    }
    simulated = build_answer(workspace, lab, source, Backend::sim);
    if (simulated.library.empty()) return;
    parallel_for(runs.size(), workspace.jobs,
                 [&](std::size_t i) { verdict.tasks[i] = run_checker(runs[i], simulated); });
  });

  if (needs_whole_opinion(simulated, toolkit.by_nvcc)) {
    toolkit.by_nvcc = ask_nvcc(workspace, lab_unit(workspace.course, lab, source), Depth::whole);
  }

  verdict.nvcc = has_opinion(toolkit.by_nvcc);
  if (!verdict.nvcc && request.nvcc) verdict.notes.push_back(why_no_opinion(toolkit.by_nvcc));
  std::vector<Finding> faults = build_faults(simulated, toolkit.by_nvcc);
  if (faults.empty()) faults = late_compile_errors(verdict.tasks, verdict.nvcc);
  if (faults.empty()) {
    judge_on_gpu(runs, toolkit, request.gpu == GpuUse::required, verdict);
    // Warnings are about the whole file, and are said once.
    std::vector<Finding>& findings = verdict.tasks.at(0).findings;
    findings.insert(findings.end(), simulated.warnings.begin(), simulated.warnings.end());
  } else {
    for (Finding& fault : faults) fault.inputs.clear();
    // conclude() gives each its name.
    for (TaskVerdict& task : verdict.tasks) task = {.name = "", .findings = faults};
  }
  for (std::size_t i = 0; i < runs.size(); ++i) conclude(runs[i].task, source, verdict.tasks[i]);
  return verdict;
}

std::uint64_t fresh_seed() { return std::random_device{}() % 100'000; }

}  // namespace cudalab::judge
