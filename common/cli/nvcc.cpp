/// @file
/// `cudalab nvcc`: stands in for nvcc in a Makefile. What it builds runs on the simulator.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/subcommand.hpp"
#include "judge/clang.hpp"
#include "judge/diagnostics.hpp"
#include "judge/nvcc_line.hpp"
#include "judge/unsupported.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "verdict/text.hpp"

namespace cudalab::cli {
namespace {

using judge::Goal;

constexpr const char* kNvccHelp =
    "Stands in for nvcc. The program that comes out runs on the simulator, with all checks, and\n"
    "exits with 1 after a finding. It takes nvcc's usual flags, and names any that it cannot "
    "honour.\n"
    "CUDALAB_DEVICES gives the program more than one GPU.\n\n"
    "Example: make NVCC='path/to/cudalab nvcc'\n";

Arguments nvcc_words;

/// Thrown once the reason has been printed.
struct BuildFailed {
  int status;
};

void show_findings(const std::vector<Finding>& findings, const judge::Source& source) {
  for (Finding finding : findings) {
    judge::annotate(finding, source);
    fmt::print(stderr, "{}", to_text(finding, painter_for(stderr)));
  }
  const Status status = status_of(findings);
  if (status != Status::passed)
    throw BuildFailed{status == Status::failed ? kExitFailed : kExitSetup};
}

std::string rule_for_make(const std::string& target, const std::vector<fs::path>& files) {
  std::string rule = target + ":";
  std::string phonies;  // So that make does not stop at a header that has been removed.
  for (const fs::path& file : std::set(files.begin(), files.end())) {
    const std::string name = replace_all(fs::proximate(file).string(), " ", "\\ ");
    rule += " " + name;
    if (!judge::is_source_file(file)) phonies += name + ":\n";
  }
  return rule + "\n" + phonies;
}

class NvccBuild {
 public:
  explicit NvccBuild(judge::NvccLine line) : line_(std::move(line)) {}

  /// Returns the file that it has made last.
  fs::path run() {
    Arguments linked;
    for (const std::string& input : line_.inputs) {
      if (!input.starts_with("-l") && !fs::exists(input))
        throw UsageError("there is no file " + input);
      linked.push_back(is_source(input) ? compile(input) : input);
    }
    if (line_.goal == Goal::object || line_.goal == Goal::rule) return {};
    if (line_.goal == Goal::device_link) {
      // The objects are complete as they are, so what would join them is empty.
      return finish({kit_.compiler, "-c", "-x", "c++", "/dev/null", "-o", output_or("a_dlink.o")});
    }
    if (line_.goal == Goal::static_library) {
      fs::remove(output_or("a.a"));
      return finish(Arguments{"ar", "rcs", output_or("a.a")} + linked);
    }
    const Arguments runtime{"-Wl,--no-as-needed",
                            kit_.libraries / "libcudalab_sim_standalone.so",
                            kit_.libraries / "libcudalab_sim.so",
                            "-Xlinker",
                            "-rpath",
                            "-Xlinker",
                            kit_.libraries};
    return finish(
        Arguments{kit_.compiler, line_.goal == Goal::program ? "-pie" : "-shared", "-pthread"} +
        line_.link_flags + linked + runtime + Arguments{"-o", output_or("a.out")});
  }

 private:
  [[nodiscard]] bool is_source(const fs::path& input) const {
    const bool is_binary = input.string().starts_with("-l") || input.extension() == ".o" ||
                           input.extension() == ".a" || input.extension() == ".so";
    return judge::is_source_file(input) || (!line_.language.empty() && !is_binary);
  }

  [[nodiscard]] std::string output_or(const std::string& usual) const {
    return line_.output.empty() ? (fs::path(line_.output_folder) / usual).string() : line_.output;
  }

  std::string compile(const std::string& file) {
    const fs::path folder = scratch_.path() / std::to_string(compiled_++);
    fs::create_directories(folder);
    const judge::Compiled compiled = judge::compile_for_simulator(
        kit_, {fs::current_path(), file, line_.compile_flags, line_.language, line_.standard},
        folder);
    show_findings(compiled.findings, judge::read_source(file));

    const std::string usual = fs::path(file).stem().string() + ".o";
    const std::string object = line_.goal == Goal::object ? output_or(usual) : usual;
    const std::string rule = rule_for_make(
        line_.dependency_target.empty() ? object : line_.dependency_target, compiled.dependencies);
    if (line_.goal == Goal::object) write_file(object, read_file(folder / judge::kObjectName));
    if (line_.goal == Goal::rule || line_.lists_dependencies) write_rule(rule, object);
    return folder / judge::kObjectName;
  }

  void write_rule(const std::string& rule, fs::path object) const {
    if (!line_.dependency_file.empty()) return write_file(line_.dependency_file, rule);
    if (line_.goal != Goal::rule) return write_file(object.replace_extension(".d"), rule);
    if (!line_.output.empty()) return write_file(line_.output, rule);
    fmt::print("{}", rule);
  }

  [[nodiscard]] fs::path finish(const Arguments& command) const {
    const Exit exit = judge::run_compiler(fs::current_path(), command);
    if (exit.ok()) return fs::absolute(output_or("a.out"));
    const judge::Source program{output_or("a.out"), "", ""};
    show_findings({judge::excuse_if_unsupported(judge::explain_link_failure(exit, program))},
                  program);
    return {};
  }

  judge::NvccLine line_;
  course::Kit kit_ = course::find_kit();
  ScratchFolder scratch_;
  int compiled_ = 0;
};

int stand_in_for_nvcc() {
  const judge::NvccLine line = judge::parse_nvcc_line(nvcc_words);
  if (line.asks_help || line.asks_version) {
    // Makefiles read the release from nvcc's words.
    fmt::print("{}", line.asks_help ? kNvccHelp
                                    : "cudalab's stand-in for nvcc\nCuda compilation tools, "
                                      "release 13.0, V13.0.0\n");
    return kExitSuccess;
  }
  if (line.inputs.empty()) throw UsageError("no file was given to compile");
  if (line.goal == Goal::object && !line.output.empty() &&
      std::count_if(line.inputs.begin(), line.inputs.end(), judge::is_source_file) > 1) {
    throw UsageError("-o names one object, but -c was given several files");
  }
  for (const std::string& note : line.notes) {
    fmt::print(stderr, "{}", note_text(note + ".", painter_for(stderr)));
  }
  try {
    const fs::path made = NvccBuild(line).run();
    if (line.runs && line.goal == Goal::program)
      replace_process(Arguments{made} + line.run_arguments);
  } catch (const BuildFailed& failure) {
    return failure.status;
  }
  return kExitSuccess;
}

const Registration kNvcc({
    .name = "nvcc",
    .summary = "Stand in for nvcc in a Makefile, and build for the simulator",
    .example = "",
    .run = stand_in_for_nvcc,
    .rest = &nvcc_words,
    .rest_is = Rest::everything,
});

}  // namespace
}  // namespace cudalab::cli
