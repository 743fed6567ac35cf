/// @file
/// `cudalab`: finds the subcommand, reads its arguments and runs it.

#include <fmt/core.h>

#include <algorithm>

#include "cli/subcommand.hpp"
#include "course/course.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/suggest.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace cudalab::cli {
namespace {

using Arguments = std::vector<std::string>;

/// The script at a course's root sets the variable. An installed tool is on PATH.
std::string program_name() {
  return environment_variable("CUDALAB_COURSE").empty() ? "cudalab" : "./cudalab";
}

[[noreturn]] void refuse_argument(const Subcommand& subcommand, const std::string& argument) {
  Arguments names;
  for (const Option& option : subcommand.options) {
    if (option.name.starts_with('-'))
      names.push_back(option.name.substr(option.name.rfind(',') + 1));
  }
  const std::string advice = argument.starts_with('-') ? suggest(argument, names) : "";
  throw UsageError(fmt::format("`{}` does not take `{}`.{}", subcommand.name, argument, advice));
}

int run_subcommand(const Subcommand& subcommand, const Arguments& arguments) {
  if (subcommand.rest_is == Rest::everything) {
    *subcommand.rest = arguments;
    return subcommand.run();
  }
  const std::string example = fmt::format("Example: {} {}", program_name(), subcommand.example);
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  Arguments rest;
  try {
    rest = parse_options(subcommand.options, {arguments.begin(), dashes},
                         {program_name() + " " + subcommand.name, subcommand.summary, example});
  } catch (const HelpWanted& help) {
    fmt::print("{}{}", help.text, subcommand.more_help ? subcommand.more_help() : "");
    return kExitSuccess;
  }
  if (!rest.empty() && subcommand.rest_is != Rest::unclaimed) refuse_argument(subcommand, rest[0]);
  if (dashes != arguments.end()) rest.insert(rest.end(), dashes + 1, arguments.end());
  if (subcommand.rest != nullptr) {
    *subcommand.rest = rest;
  } else if (!rest.empty()) {
    refuse_argument(subcommand, rest[0]);
  }
  return subcommand.run();
}

void print_overview() {
  const Painter paint = painter_for(stdout);
  fmt::print("CUDA labs, checked with or without a GPU.\nUsage: {} COMMAND [OPTIONS]\n",
             program_name());
  for (const auto& [audience, heading] :
       {std::pair(Audience::anyone, "To begin"), std::pair(Audience::student, "For students"),
        std::pair(Audience::instructor, "For instructors")}) {
    fmt::print("\n{}\n", paint(Style::bold, heading));
    for (const Subcommand& subcommand : subcommands()) {
      if (subcommand.audience != audience) continue;
      fmt::print("  {:<12}{}\n", subcommand.name, subcommand.summary);
    }
  }
  fmt::print("\n`{0} COMMAND --help` gives its options and an example.\nExample: {0} check lab01\n",
             program_name());
}

int dispatch(Arguments arguments) {
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const std::string name = arguments.empty() ? "--help" : arguments[0];
  if (name == "--help" || name == "-h") {
    print_overview();
    return arguments.empty() ? kExitUsage : kExitSuccess;
  }
  if (name == "--version") {
    fmt::print("cudalab {}\n", course::find_kit().version);
    return kExitSuccess;
  }
  Arguments names;
  for (const Subcommand& subcommand : subcommands()) {
    if (subcommand.name == name) {
      return run_subcommand(subcommand, {arguments.begin() + 1, arguments.end()});
    }
    if (subcommand.audience != Audience::hidden) names.push_back(subcommand.name);
  }
  throw UsageError(fmt::format("there is no command `{}`.{}", name, suggest(name, names)));
}

}  // namespace
}  // namespace cudalab::cli

int main(int argc, char** argv) {
  return cudalab::exit_status_of([&] { return cudalab::cli::dispatch({argv + 1, argv + argc}); });
}
