/// @file
/// `benchmark_goals RESULTS DOCS` rewrites the table and the chart of DOCS/performance.md from the
/// JSON files that performance.sh saves in RESULTS. Its status is 1 if a goal is missed.

#include "goals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "measure/columns.hpp"
#include "measure/formats.hpp"
#include "measure/sizing.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace cudalab::benchmark {
namespace {

using namespace measure;

/// For each case of a lab's bench, the most time that the reference may take over the vendor's.
const std::map<std::string, std::vector<double>> kBenchGoals{
    {"lab01", {1.00, 1.00}},   {"lab03", {0.95, 0.99}}, {"lab04", {1.00, 1.00, 1.50}},
    {"lab05", {1.00, 1.00}},   {"lab09", {1.00, 1.00}}, {"lab10", {1.05, kNoGoal}},
    {"lab11", {0.75, 0.95}},   {"lab12", {0.95}},       {"lab13", {1.25}},
    {"lab14", {0.85, 1.00}},   {"lab15", {1.15}},       {"lab16", {1.02, 0.80}},
    {"lab17", {1.05, kNoGoal}}};
constexpr double kPortableGoal = 1.50;  // Of lab 17 with `mma.sync`.
constexpr double kStreamsGoal = 1.10;

constexpr std::string_view kTableBegin =
    "<!-- benchmarks/measure/performance.sh writes from here -->\n";
constexpr std::string_view kTableEnd = "<!-- to here -->\n";

Results load(const fs::path& file, std::size_t sections) {
  Results results = results_from_json(read_file(file));
  if (results.backend != "gpu" || !results.left_out.empty() ||
      results.sections.size() != sections) {
    throw UsageError(file.string() + " is not a complete run on a GPU");
  }
  return results;
}

const Row& row_of(const Section& section, std::string_view version) {
  for (const Row& row : section.rows) {
    if (std::get<std::string>(row.at(kVersion.key)) == version) return row;
  }
  throw UsageError(fmt::format("`{}` lacks a row that the table needs", section.title));
}

Standing standing(const std::string& job, const Row& reference, const Row& yardstick,
                  const Column& time, double goal) {
  return {job,
          std::get<std::string>(yardstick.at(kVersion.key)),
          1000 * *number_in(reference, time.key),
          1000 * *number_in(yardstick, time.key),
          *number_in(reference, kSpread.key),
          *number_in(reference, kBandwidth.key),
          number_in(reference, kShareOfPeak.key).value_or(0),
          goal};
}

Standing bench_standing(const Section& section, double goal, const std::string& who = "reference") {
  const Row& reference = row_of(section, "reference");
  const Row& vendor = *std::min_element(  // Their rows follow the reference's.
      &reference + 1, section.rows.data() + section.rows.size(),
      [](const Row& a, const Row& b) { return a.at(kKernelMs.key) < b.at(kKernelMs.key); });
  return standing(section.title, row_of(section, who), vendor, kKernelMs, goal);
}

Standing streams_standing(const Section& section) {
  const Row& reference = row_of(section, "many_streams, 32");
  Standing result = standing("32 streams, " + count_text(*number_in(reference, "n")), reference,
                             section.rows.back(), kTotalMs, kStreamsGoal);
  result.yardstick = "both copies at once";
  return result;
}

bool is_met(const Standing& one) { return one.goal == kNoGoal || one.ratio() <= one.goal; }

std::string to_markdown(const std::vector<Standing>& standings, const Results& run) {
  std::string text = fmt::format(
      "\nMeasured on one {}, whose memory peaks at {:.0f} GB/s.\n\n"
      "| job | reference, µs | spread | GB/s | of peak | yardstick | its µs | ratio | goal |\n"
      "| --- | ---: | ---: | ---: | ---: | --- | ---: | ---: | ---: |\n",
      run.device, run.peak_gb_per_s);
  for (const Standing& one : standings) {
    text += fmt::format(
        "| {} | {:.1f} | {:.1f}% | {:.0f} | {} | {} | {:.1f} | **{:.3f}** | {}{} |\n", one.job,
        one.reference_us, one.spread_percent, one.gb_per_s,
        one.percent_of_peak > 0 ? fmt::format("{:.0f}%", one.percent_of_peak) : "", one.yardstick,
        one.yardstick_us, one.ratio(), one.goal == kNoGoal ? "" : fmt::format("{:.2f}", one.goal),
        is_met(one) ? "" : ", missed");
  }
  return text + '\n';
}

void replace_table(const fs::path& page, const std::string& table) {
  const std::string text = read_text(page);
  const std::size_t begin = text.find(kTableBegin);
  const std::size_t end = text.find(kTableEnd, begin);
  if (end == std::string::npos) throw UsageError(page.string() + " has no marks around its table");
  write_file(page, text.substr(0, begin + kTableBegin.size()) + table + text.substr(end));
}

int update(const fs::path& saved, const fs::path& docs) {
  const Results streams = load(saved / "run_lab06.json", 2);
  std::vector<Standing> standings;
  for (const auto& [lab, goals] : kBenchGoals) {
    const Results bench = load(saved / ("bench_" + lab + ".json"), goals.size());
    if (bench.device != streams.device) throw UsageError("the results are from different cards");
    for (std::size_t i = 0; i < goals.size(); ++i) {
      standings.push_back(bench_standing(bench.sections[i], goals[i]));
    }
    if (lab == "lab05") standings.push_back(streams_standing(streams.sections.front()));
    if (lab != "lab17") continue;
    standings.push_back(bench_standing(bench.sections.front(), kPortableGoal, "student"));
    standings.back().job = "half matrix product with mma.sync";
  }

  const std::string table = to_markdown(standings, streams);
  replace_table(docs / "performance.md", table);
  write_file(docs / "performance.svg", to_svg(standings, streams.device));
  fmt::print("{}", table);
  return std::all_of(standings.begin(), standings.end(), is_met) ? kExitSuccess : kExitFailed;
}

}  // namespace
}  // namespace cudalab::benchmark

int main(int argc, char** argv) {
  return cudalab::exit_status_of([&] {
    if (argc != 3) throw cudalab::UsageError("usage: benchmark_goals RESULTS DOCS");
    return cudalab::benchmark::update(argv[1], argv[2]);
  });
}
