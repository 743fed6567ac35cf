/// @file
/// `cudalab verify`: the author's gate before a course is handed out.

#include <fmt/core.h>

#include <map>

#include "authoring/verdicts.hpp"
#include "cli/subcommand.hpp"
#include "judge/judge.hpp"
#include "judge/module.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cudalab::cli {
namespace {

struct {
  std::vector<std::string> labs;
  std::optional<std::uint64_t> seed;
} verify_options;

/// Returns how many there are.
std::size_t print_faults(const std::vector<authoring::Fault>& faults, Painter paint) {
  for (const authoring::Fault& fault : faults) {
    std::string place = fs::proximate(fault.file);
    if (fault.line > 0) place += fmt::format(":{}", fault.line);
    fmt::print("{} {} {}\n", paint(Style::bold, printable(place) + ":"),
               paint(Style::red, "error:"), replace_all(printable(fault.message), "\n", "\n    "));
  }
  return faults.size();
}

enum class LabIs : std::uint8_t { sound, faulty, without_mpi };

/// Reading comes first, since it is quick and explains more.
LabIs verify_lab(const course::Course& course, const fs::path& folder, Painter paint) try {
  const course::Lab lab = course::load_lab(folder);
  if (print_faults(authoring::disagreements(lab), paint) > 0) return LabIs::faulty;
  const std::size_t leftovers = print_faults(authoring::template_leftovers(course.kit, lab), paint);
  course::build_targets(course, {});
  if (!lab.mpi_ranks.empty() && !fs::exists(course.build / "labs/mpi.json")) {
    return leftovers > 0 ? LabIs::faulty : LabIs::without_mpi;
  }
  judge::prepare(course, lab, judge::GpuUse::if_usable);
  if (fs::exists(folder / "experiment.cpp")) {
    judge::build_modules(course, lab, judge::Module::experiment, judge::Backend::sim);
  }
  const std::uint64_t seed = verify_options.seed.value_or(judge::fresh_seed());
  const auto faults = authoring::wrong_verdicts(judge::default_workspace(course), lab, seed);
  return leftovers + print_faults(faults, paint) > 0 ? LabIs::faulty : LabIs::sound;
} catch (const SetupError& error) {  // A faulty manifest, or a checker that does not compile.
  fmt::print("{} {}\n", paint(Style::red, "error:"), printable(error.what()));
  return LabIs::faulty;
}

std::vector<fs::path> folders_to_verify(const course::Course& course) {
  std::vector<fs::path> folders;
  folders.reserve(verify_options.labs.size());
  for (const std::string& name : verify_options.labs) {
    folders.push_back(course::find_lab(course, name).folder);
  }
  if (!folders.empty()) return folders;
  for (const course::Lab& lab : course::labs_under(course.root)) folders.push_back(lab.folder);
  return folders;
}

int verify() {
  const course::Course course = course::find_course();
  if (!fs::exists(course.root / "solutions")) {
    throw UsageError(
        "`verify` needs the solutions, which this edition of the course does not have");
  }
  const Painter paint = painter_for(stdout);
  const std::vector<fs::path> folders = folders_to_verify(course);
  const bool in_place = print_faults(authoring::misplaced_folders(course), paint) == 0;
  const std::map<LabIs, std::string> words{
      {LabIs::sound, paint(Style::green, "is sound")},
      {LabIs::faulty, paint(Style::red, "has faults")},
      {LabIs::without_mpi, "was read but not run: it needs MPI (apt install libopenmpi-dev)"}};
  std::map<LabIs, int> count;
  for (const fs::path& folder : folders) {
    const LabIs lab_is = verify_lab(course, folder, paint);
    ++count[lab_is];
    fmt::print("{} {}\n", paint(Style::bold, printable(folder.filename().string())),
               words.at(lab_is));
    std::fflush(stdout);
  }
  fmt::print("verify: {} passed, {} failed, {} skipped\n", count[LabIs::sound],
             count[LabIs::faulty], count[LabIs::without_mpi]);
  return in_place && count[LabIs::faulty] == 0 ? kExitSuccess : kExitFailed;
}

const Registration kVerify({
    .name = "verify",
    .audience = Audience::instructor,
    .summary = "Prove that starters, solutions, checkers and handouts agree",
    .example = "verify lab04",
    .options = {{"labs", &verify_options.labs, "Only these labs (default: all)"},
                {"--seed", &verify_options.seed, "Fix the inputs (default: random)", "NUMBER"}},
    .run = verify,
});

}  // namespace
}  // namespace cudalab::cli
