#include "judge/profiler.hpp"

#include <algorithm>
#include <cstdlib>

#include "judge/diagnostics.hpp"
#include "judge/nvcc.hpp"
#include "judge/task.hpp"
#include "profile/card.hpp"
#include "profile/estimate.hpp"
#include "profile/json.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

/// nvcc has its own names for what is `static` or in a namespace with no name.
std::size_t find_entry(const std::string& report, const profile::Kernel& kernel) {
  const std::size_t part = report.find("File " + fs::path(kernel.file).filename().string() + "\n");
  const std::size_t start = part == kNowhere ? 0 : part;
  const std::size_t exact = report.find("Function properties for " + kernel.symbol + "\n", start);
  const std::size_t own = kernel.symbol.find(kernel.name);
  if (exact != kNowhere || own == kNowhere) return exact;
  return report.find(kernel.symbol.substr(own) + "\n", start);
}

/// Gives kernels of one name what sets them apart: a template's arguments, the file or the block.
void tell_apart(std::vector<profile::Kernel>& kernels) {
  const std::vector<profile::Kernel> plain = kernels;
  for (profile::Kernel& kernel : kernels) {
    const std::string name = kernel.name;
    const auto namesake_differs = [&](auto member) {
      return std::ranges::any_of(plain, [&](const profile::Kernel& other) {
        return other.name == name && other.*member != kernel.*member;
      });
    };
    const std::string whole = demangled(kernel.symbol);
    const std::size_t begin = whole.find(name + "<");
    if (namesake_differs(&profile::Kernel::symbol) && begin != kNowhere) {
      kernel.name = whole.substr(begin, whole.find(">(", begin) + 1 - begin);
    } else if (namesake_differs(&profile::Kernel::file)) {
      kernel.name += " of " + fs::path(kernel.file).filename().string();
    } else if (namesake_differs(&profile::Kernel::threads)) {
      kernel.name += " with " + std::to_string(kernel.threads) + " threads";
    }
  }
}

void add_resources(profile::Kernel& kernel, const std::string& report) {
  const std::size_t entry = find_entry(report, kernel);
  const std::size_t used = report.find("Used ", entry);
  if (used == kNowhere) return;
  const auto number_at = [&](std::size_t at) {
    return static_cast<int>(std::strtol(&report[at], nullptr, 10));
  };
  kernel.local_bytes = number_at(report.find('\n', entry));  // "8 bytes stack frame"
  kernel.registers = number_at(report.find(' ', used));
}

/// The case with its first number halved. Empty if it starts with no large, even one.
std::string halved_case(const std::string& inputs) {
  constexpr long kLeast = 4;
  const std::string values = inputs.substr(0, inputs.find(';'));
  const std::size_t equals = values.find("= ");
  if (equals == kNowhere) return "";
  char* rest = nullptr;
  const long number = std::strtol(&values[equals + 2], &rest, 10);
  if (number < kLeast || number % 2 != 0) return "";
  return values.substr(0, equals + 1) + std::to_string(number / 2) + rest;
}

/// Only a second size tells a grid that is small from one that stays so.
void find_fixed_grids(profile::Profile& profile, TaskRun task_run, const Answer& answer) {
  const auto may_be_too_small = [](const profile::Kernel& kernel) {
    const double room = profile::card::kAllMultiprocessors * occupancy_of(kernel).blocks;
    return kernel.blocks / kernel.launches < room;
  };
  task_run.chosen_case = halved_case(profile.inputs);
  if (profile.asks_about_device || task_run.chosen_case.empty() ||
      std::ranges::none_of(profile.kernels, may_be_too_small)) {
    return;
  }
  fs::remove(task_run.profile_file);
  run_module(task_run.workspace, answer,
             check_run(task_run, Backend::sim, rank_counts(task_run.lab).front()));
  const auto smaller = load_profile(task_run.profile_file, answer.source, "");
  if (!smaller) return;  // That size need not be legal.
  for (profile::Kernel& kernel : profile.kernels) {
    kernel.has_fixed_grid =
        std::ranges::any_of(smaller->kernels, [&](const profile::Kernel& other) {
          return other.symbol == kernel.symbol && other.threads == kernel.threads &&
                 other.blocks == kernel.blocks &&
                 other.total().instructions < 0.9 * kernel.total().instructions;
        });
  }
}

}  // namespace

std::optional<profile::Profile> load_profile(const fs::path& file, const Source& source,
                                             const std::string& report) {
  if (!fs::exists(file)) return std::nullopt;
  profile::Profile profile = profile::profiles_from_json(read_file(file)).at(0);
  for (profile::Kernel& kernel : profile.kernels) {
    add_resources(kernel, report);
    for (profile::Line& line : kernel.lines) {
      Finding place{.where = line.where};
      annotate(place, source);
      line.where = place.where;
      line.source = place.source;
    }
  }
  tell_apart(profile.kernels);
  return profile;
}

std::vector<ProfiledTask> profile_tasks(const course::Course& course, const course::Lab& lab,
                                        const Source& source,
                                        const std::vector<course::Task>& tasks, std::uint64_t seed,
                                        const std::string& chosen_case) {
  build_modules(course, lab, Module::check, Backend::sim);
  Workspace workspace = default_workspace(course);
  workspace.for_profile = true;
  Answer answer;
  std::string report;
  parallel_for(2, workspace.jobs, [&](std::size_t side) {
    if (side == 0) answer = build_answer(workspace, lab, source, Backend::sim);
    if (side == 1) report = ask_ptxas(workspace, lab_unit(course, lab, source));
  });

  std::vector<ProfiledTask> profiled(tasks.size());
  parallel_for(tasks.size(), workspace.jobs, [&](std::size_t i) {
    course::Task task = tasks[i];
    task.results_only = true;  // Whoever fails a rule on technique needs the profile most.
    const ScratchFolder scratch;
    const TaskRun task_run{workspace,
                           lab,
                           task,
                           seed,
                           chosen_case.empty() ? task.profile_case : chosen_case,
                           scratch.path() / "profile.json"};
    auto& [verdict, profile] = profiled[i];
    verdict.findings = answer.findings;
    if (!answer.library.empty()) verdict = run_checker(task_run, answer);
    conclude(task, source, verdict);
    if (verdict.status == Status::passed)
      profile = load_profile(task_run.profile_file, source, report);
    if (!profile) return;
    profile->name = task.name;
    find_fixed_grids(*profile, task_run, answer);
  });
  return profiled;
}

}  // namespace cudalab::judge
