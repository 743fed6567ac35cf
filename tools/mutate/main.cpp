// Checks every mutant of the reference solutions, and lists those that pass. See README.md.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "judge/judge.hpp"
#include "mutants.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace cudalab::mutate {
namespace {

constexpr std::uint64_t kSeed = 7;
constexpr std::string_view kSurvived = "survived";

struct Options {
  std::vector<std::string> labs;
  std::string match;
  std::size_t sample = SIZE_MAX;
  std::pair<std::size_t, std::size_t> shard{1, 1};
  int jobs = core_count();
  bool only_survivors = false;
  bool list = false;
};

/// A hash puts them in an order that looks random and is the same everywhere.
std::vector<Mutant> choose(std::vector<Mutant> mutants, const Options& options) {
  std::map<std::string, Mutant> shuffled;
  for (Mutant& mutant : mutants) {
    if (mutant.name.find(options.match) == std::string::npos) continue;
    const std::string hash = sha256(mutant.name);
    shuffled.emplace(hash, std::move(mutant));
  }
  std::vector<Mutant> chosen;
  std::size_t place = 0;
  for (auto& [hash, mutant] : shuffled) {
    if (place == options.sample) break;
    if (place++ % options.shard.second + 1 == options.shard.first)
      chosen.push_back(std::move(mutant));
  }
  return chosen;
}

/// The kind of the first finding that stands against the file, or kSurvived.
std::string fate_of(const course::Course& course, const course::Lab& lab, const fs::path& file,
                    const std::vector<std::string>& tasks) {
  const ScratchFolder scratch;
  const auto check = [&](const std::string& task, bool nvcc) {
    const judge::Request request{file, {task}, kSeed, judge::GpuUse::never, nvcc};
    const TaskVerdict verdict =
        judge::judge_file({course, scratch.path()}, lab, request).tasks.at(0);
    if (verdict.status == Status::passed) return kSurvived;
    return verdict.status == Status::failed ? name_of(verdict.findings.at(0).kind)
                                            : name_of(verdict.status);
  };
  for (const std::string& task : tasks) {
    if (const auto fate = check(task, false); fate != kSurvived) return std::string(fate);
  }
  // nvcc is slow, so it sees only what the simulator lets through.
  return std::string(check(tasks.front(), true));
}

/// The names in the lab's file of survivors. Its other lines give the reasons.
std::set<std::string> known_survivors(const course::Course& course, const course::Lab& lab) {
  const fs::path file = course.root / "tools/mutate/survivors" / (lab.id + ".txt");
  if (!fs::exists(file)) return {};
  const auto lines = split_lines(read_text(file));
  return {lines.begin(), lines.end()};
}

/// Prints the lab's tally, and returns whether every mutant met the fate that it should.
bool try_mutants(const course::Course& course, const course::Lab& lab,
                 const std::vector<Mutant>& mutants, int jobs) {
  judge::prepare(course, lab, judge::GpuUse::never);
  const std::set<std::string> known = known_survivors(course, lab);
  std::map<std::string, int> tally;
  int surprises = 0;
  std::mutex mutex;
  parallel_for(mutants.size(), jobs, [&](std::size_t i) {
    const Mutant& mutant = mutants[i];
    const fs::path stem = course.build / "mutants" / lab.id / sha256(mutant.source).substr(0, 12);
    const fs::path file = stem.string() + ".cu";
    const fs::path record = stem.string() + ".txt";
    const auto is_expected = [&](const std::string& fate) {
      return known.contains(mutant.name) ? fate == kSurvived
                                         : fate != kSurvived && fate != "not_checked";
    };

    // A surprise is tried again on each run, since a checker may have been mended.
    std::string fate = fs::exists(record) ? read_file(record) : "not_checked";
    if (!is_expected(fate)) {
      write_file(file, mutant.source);
      fate = fate_of(course, lab, file, mutant.tasks);
      write_file(record, fate);
    }
    const std::lock_guard lock(mutex);
    ++tally[fate];
    if (is_expected(fate)) return;
    ++surprises;
    fmt::print("{}\n  {}: {}\n", mutant.name, fate, file.string());
    std::fflush(stdout);
  });

  std::string counts;
  for (const auto& [fate, count] : tally) counts += fmt::format(", {} {}", count, fate);
  fmt::print("{}: {} mutants{}; {} unexplained\n", lab.id, mutants.size(), counts, surprises);
  return surprises == 0;
}

int run(const Options& options) {
  if (options.shard.first > options.shard.second)
    throw UsageError("--shard takes i/N, with i <= N");
  const course::Course course = course::find_course();
  std::vector<course::Lab> labs;
  labs.reserve(options.labs.size());
  for (const std::string& name : options.labs) labs.push_back(course::find_lab(course, name));
  if (labs.empty()) labs = course::load_labs(course);

  bool all_expected = true;
  for (const course::Lab& lab : labs) {
    std::vector<Mutant> mutants = choose(mutants_of(lab), options);
    if (options.only_survivors) {
      const std::set<std::string> known = known_survivors(course, lab);
      std::erase_if(mutants, [&](const Mutant& mutant) { return !known.contains(mutant.name); });
    }
    if (options.list) {
      for (const Mutant& mutant : mutants)
        fmt::print("{}\t{}\n", mutant.name, join(mutant.tasks, " "));
    } else if (!mutants.empty()) {
      all_expected &= try_mutants(course, lab, mutants, options.jobs);
    }
  }
  return all_expected ? kExitSuccess : kExitFailed;
}

}  // namespace
}  // namespace cudalab::mutate

int main(int argc, char** argv) {
  cudalab::mutate::Options options;
  CLI::App app("Checks mechanical mutants of the reference solutions, and lists those that pass");
  app.add_option("labs", options.labs, "Such as lab04 (default: all)");
  app.add_option("--match", options.match, "Take only mutants with this text in their name");
  app.add_option("--sample", options.sample, "Take this many of each lab")
      ->check(CLI::PositiveNumber);
  app.add_option("--shard", options.shard, "Take the ith of N equal parts")
      ->type_name("i/N")
      ->delimiter('/')
      ->check(CLI::PositiveNumber);
  app.add_option("-j,--jobs", options.jobs, "Mutants at once (default: all cores)")
      ->check(CLI::PositiveNumber);
  app.add_flag("--survivors", options.only_survivors, "Take only those that are listed to pass");
  app.add_flag("--list", options.list, "Name the mutants and their tasks, and check none");
  CLI11_PARSE(app, argc, argv);
  return cudalab::exit_status_of([&] { return cudalab::mutate::run(options); });
}
