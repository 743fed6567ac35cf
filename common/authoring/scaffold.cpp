#include "authoring/scaffold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::authoring {
namespace {

/// With a third digit, `ctest -R lab10` would match lab100 too.
constexpr int kLastNumber = 99;
constexpr std::size_t kLongestName = 40;

using course::LabName;
using course::split_name;

void require_fit(const std::string& name) {
  if (name.empty() || name.size() > kLongestName || name[0] < 'a' || name[0] > 'z' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != name.npos) {
    throw UsageError(fmt::format(
        "`{}` cannot name a lab: use up to {} lower-case letters, digits and underscores, starting "
        "with a letter, as in prefix_sum",
        name, kLongestName));
  }
  // The starter would be taken for the bench, the header would hide the kit's, or `check lab04`
  // would be ambiguous.
  if (name == "bench" || name == "cudalab" || name == "problem" || split_name(name + "_").number) {
    throw UsageError(fmt::format("`{}` cannot name a lab: the kit gives it another meaning", name));
  }
}

/// Reads only the folders' names, so that a faulty lab does not stand in the way.
int claim_number(const course::Course& course, const LabName& wanted) {
  int highest = 0;
  for (const char* parent : {"labs", "solutions"}) {
    for (const fs::path& folder : list_folder(course.root / parent)) {
      const LabName taken = split_name(folder.filename().string());
      if (!taken.number) continue;
      if (taken.number == wanted.number || taken.name == wanted.name) {
        throw UsageError(fmt::format("{}/{} has that {} already", parent,
                                     folder.filename().string(),
                                     taken.name == wanted.name ? "name" : "number"));
      }
      highest = std::max(highest, *taken.number);
    }
  }
  const int number = wanted.number.value_or(highest + 1);
  if (number < 1 || number > kLastNumber) {
    throw UsageError(fmt::format("a lab's number is 1 to {}", kLastNumber));
  }
  return number;
}

}  // namespace

fs::path template_folder(const course::Kit& kit) { return kit.common / "authoring/template"; }

Scaffold scaffold_lab(const course::Course& course, std::string_view name) {
  const fs::path templates = template_folder(course.kit);
  if (!fs::exists(templates)) {
    throw UsageError("a new lab comes with its solution, which the student edition does not have");
  }
  const LabName wanted = split_name(name);
  require_fit(wanted.name);
  const int number = claim_number(course, wanted);

  Scaffold scaffold{fmt::format("lab{:02}", number)};
  std::string title = replace_all(wanted.name, "_", " ");
  title[0] = static_cast<char>(std::toupper(title[0]));
  const std::map<std::string, std::string> blanks{{"@id@", scaffold.id},
                                                  {"@name@", wanted.name},
                                                  {"@number@", std::to_string(number)},
                                                  {"@title@", title}};

  const fs::path lab = "labs/" + scaffold.id + "_" + wanted.name;
  const fs::path solution = "solutions" / lab.filename();
  const std::vector<std::pair<std::string, fs::path>> places{
      {"handout.md.in", lab / "README.md"},
      {"header.hpp.in", lab / (wanted.name + ".hpp")},
      {"starter.cu.in", lab / (wanted.name + ".cu")},
      {"problem.hpp.in", lab / "problem.hpp"},
      {"check.cpp.in", lab / "check.cpp"},
      {"experiment.cpp.in", lab / "experiment.cpp"},
      {"lab.json.in", lab / "lab.json"},
      {"solution.cu.in", solution / (wanted.name + ".cu")},
      {"walkthrough.md.in", solution / "README.md"}};
  for (const auto& [source, place] : places) {
    std::string text = read_text(templates / source);
    for (const auto& [blank, value] : blanks) text = replace_all(text, blank, value);
    write_file(course.root / place, text);
    scaffold.files.push_back(place);
  }
  return scaffold;
}

}  // namespace cudalab::authoring
