#include "authoring/agreement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "authoring/scaffold.hpp"
#include "authoring/starter.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tutor/handout.hpp"

namespace cudalab::authoring {
namespace {

using Names = std::set<std::string>;
using Faults = std::vector<Fault>;

/// How a kind of file names a task.
struct Marker {
  std::string before;
  std::string after;
};

Names names_in(std::string_view text, const Marker& marker) {
  Names names;
  for (std::size_t at = 0; (at = text.find(marker.before, at)) != text.npos;) {
    at += marker.before.size();
    names.emplace(text.substr(at, text.find(marker.after.front(), at) - at));
  }
  return names;
}

/// The words of C++ source, less those in `//` comments.
std::set<std::string> words_in(const std::string& code) {
  std::set<std::string> words;
  for (const std::string& line : split_lines(code)) {
    std::string word;
    for (const char c : line.substr(0, line.find("//")) + ' ') {
      if (is_word_character(c)) {
        word += c;
      } else {
        words.insert(std::move(word));
        word.clear();
      }
    }
  }
  return words;
}

void compare_tasks(Faults& faults, const course::Lab& lab, const fs::path& file, const Names& named,
                   const Marker& marker) {
  Names unknown = named;
  for (const course::Task& task : lab.tasks) {
    unknown.erase(task.name);
    if (named.contains(task.name) || task.hidden) continue;
    faults.push_back({file, fmt::format("lacks the task `{0}` of lab.json: add {1}{0}{2}",
                                        task.name, marker.before, marker.after)});
  }
  for (const std::string& name : unknown) {
    faults.push_back({file, fmt::format("has a task `{}` that lab.json lacks", name)});
  }
}

void read_header(Faults& faults, const course::Lab& lab) {
  const std::string text = read_text(lab.header);
  const Marker marker{"/// Task `", "`"};
  compare_tasks(faults, lab, lab.header, names_in(text, {"Task `", "`"}), marker);
  const std::set<std::string> words = words_in(text);
  for (const course::Task& task : lab.tasks) {
    for (const std::string& function : task.functions) {
      if (words.contains(function)) continue;
      faults.push_back({lab.header, fmt::format("does not declare {}(), which the task `{}` needs",
                                                function, task.name)});
    }
  }
}

void read_checker(Faults& faults, const course::Lab& lab, const fs::path& checker) {
  std::string code;
  for (const std::string& line : split_lines(read_text(checker))) {
    code += line.substr(0, line.find("//"));
  }
  const Marker marker{"TEST_CASE(\"", "\")"};
  compare_tasks(faults, lab, checker, names_in(code, marker), marker);
}

void read_handout(Faults& faults, const course::Lab& lab, const fs::path& handout) {
  Names named;
  for (const tutor::TaskSection& section : tutor::parse_handout(read_file(handout))) {
    named.insert(section.task);
    if (!section.hints.empty()) continue;
    faults.push_back({handout, fmt::format("has no hint on the task `{}`: add "
                                           "<details><summary>Hint 1</summary> ... </details>",
                                           section.task)});
  }
  compare_tasks(faults, lab, handout, named, {"### Task `", "`"});
}

void read_answers(Faults& faults, const course::Lab& lab) {
  for (const std::string& task : tasks_without_placeholder(lab)) {
    faults.push_back({lab.starter, fmt::format("has no `{}` in a function of the task `{}`",
                                               kPlaceholder, task)});
  }
  if (const auto line = first_line_not_kept(read_file(lab.starter), read_file(lab.solution))) {
    faults.push_back({lab.starter,
                      "the solution has changed, moved or dropped this line, but may only fill in "
                      "its starter",
                      *line});
  }
}

}  // namespace

std::vector<Fault> disagreements(const course::Lab& lab) {
  const fs::path checker = lab.folder / "check.cpp";
  const fs::path handout = lab.folder / tutor::kHandoutName;
  Faults faults;
  for (const fs::path& file : {lab.header, lab.starter, checker, handout, lab.solution}) {
    if (!fs::is_regular_file(file)) faults.push_back({file, "is missing"});
  }
  if (!faults.empty()) return faults;

  read_header(faults, lab);
  read_checker(faults, lab, checker);
  read_handout(faults, lab, handout);
  read_answers(faults, lab);
  return faults;
}

std::vector<Fault> template_leftovers(const course::Kit& kit, const course::Lab& lab) {
  const fs::path templates = template_folder(kit);
  const fs::path walkthrough = lab.solution.parent_path() / "README.md";
  if (!fs::exists(templates) || !fs::exists(walkthrough) ||
      words_in(read_text(lab.header)) == words_in(read_text(templates / "header.hpp.in"))) {
    return {};
  }
  const std::string original = read_text(templates / "walkthrough.md.in");
  std::vector<std::string> prose = split_lines(read_text(walkthrough));
  std::erase_if(prose, [](const std::string& line) { return line.empty() || line[0] == '#'; });
  const auto kept = std::count_if(prose.begin(), prose.end(), [&](const std::string& line) {
    return original.find("\n" + line + "\n") != kNowhere;
  });
  if (2 * kept <= std::ssize(prose)) return {};
  return {{walkthrough, "is still the template's walk-through, though the lab has changed"}};
}

std::vector<Fault> misplaced_folders(const course::Course& course) {
  // A bundled lab gives way to an instructor's own.
  const auto has_ceded_number = [](const fs::path& folder) {
    try {
      return course::load_lab(folder).id == folder.filename();
    } catch (const SetupError&) {
      return false;
    }
  };
  Faults faults;
  std::set<int> numbers;
  for (const fs::path& folder : list_folder(course.root / "labs")) {
    if (!fs::is_directory(folder) || folder.filename().string().starts_with('.')) continue;
    const std::optional<course::Lab> lab = course::lab_in(folder);
    if (!lab) {
      faults.push_back({folder, "is not named like lab01_some_name, so no command sees it"});
    } else if (!has_ceded_number(folder) && !numbers.insert(lab->number).second) {
      faults.push_back({folder, "has the number of another lab"});
    }
  }
  for (const fs::path& folder : list_folder(course.root / "solutions")) {
    if (course::lab_in(folder) && !fs::exists(course.root / "labs" / folder.filename())) {
      faults.push_back({folder, "has no lab of that name"});
    }
  }
  return faults;
}

}  // namespace cudalab::authoring
