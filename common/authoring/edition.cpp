#include "authoring/edition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "authoring/privacy.hpp"
#include "authoring/scaffold.hpp"
#include "authoring/starter.hpp"
#include "course/manifest.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::authoring {
namespace {

/// What editors and version control leave behind, which may be an earlier state of any file.
bool is_leftover(const fs::path& path) {
  const std::string name = path.filename();
  const fs::path ending = path.extension();
  return name == ".git" || name == ".DS_Store" || name.starts_with('#') || name.ends_with('~') ||
         ending == ".bak" || ending == ".orig" || ending == ".rej" || ending == ".swp";
}

/// Says why a file or a whole folder stays behind, or nothing.
using Filter = std::function<std::string(const fs::path&)>;

std::string only_dot_files(const fs::path& path) {
  return path.filename().string().starts_with('.') ? reason_to_withhold(path) : "";
}

void add(Edition& edition, const fs::path& original, const fs::path& place,
         const Filter& filter = only_dot_files) {
  if (is_leftover(original) || !fs::exists(fs::symlink_status(original))) return;
  const bool is_plain = !fs::is_symlink(original) && !fs::is_other(original);
  if (const std::string reason = is_plain ? filter(original) : "it is a link or a device";
      !reason.empty()) {
    edition.left_out[place] = reason;
  } else if (fs::is_regular_file(original)) {
    edition.files[place] = original;
  } else {
    for (const fs::path& entry : list_folder(original)) {
      add(edition, entry, place / entry.filename(), filter);
    }
  }
}

const std::set<fs::path> kKitParts{"CMakeLists.txt", "CTestCustom.cmake", "CTestTestfile.cmake",
                                   "cudalab", "common"};

/// A course's own take the place of the kit's.
const std::set<fs::path> kGuidesAndSettings{
    ".clang-format", ".clangd", ".devcontainer", ".dockerignore", ".gitattributes", ".github",
    ".gitignore",    ".vscode", "Dockerfile",    "README.md",     "docs",           "notebooks"};

void add_kit(Edition& edition, const course::Kit& kit, const fs::path& course_root) {
  const fs::path sources = kit.common.parent_path();
  for (const fs::path& name : kKitParts) add(edition, sources / name, name);
  for (const fs::path& name : kGuidesAndSettings) {
    if (fs::exists(course_root / name)) {
      add(edition, course_root / name, name, reason_to_withhold);
    } else {
      add(edition, sources / name, name);
    }
  }
  add(edition, sources / "labs/compile_flags.txt", "labs/compile_flags.txt");
}

/// A syllabus, slides, data: whatever else the instructor keeps in the course.
void add_extras(Edition& edition, const course::Course& course) {
  static const std::set<fs::path> kForMaintainers{"Testing", "benchmarks", "tests", "tools"};
  const std::vector<course::Lab> labs = course::labs_under(course.root);
  const Filter filter = [&](const fs::path& path) -> std::string {
    const std::string name = lowercase(path.filename().string());
    const auto is_for = [&](auto& lab) { return name.find(lowercase(lab.name)) != kNowhere; };
    if (name.ends_with(".cu") && std::any_of(labs.begin(), labs.end(), is_for)) {
      return "it is named like an answer to a lab";
    }
    const bool is_ours =
        path.parent_path() == course.root && kForMaintainers.contains(path.filename());
    return is_ours ? "it is for the course's maintainers" : reason_to_withhold(path);
  };
  for (const fs::path& entry : list_folder(course.root)) {
    const fs::path name = entry.filename();
    if (name == "labs" || kKitParts.contains(name) || kGuidesAndSettings.contains(name)) continue;
    const std::size_t before = edition.files.size();
    add(edition, entry, name, filter);
    if (edition.files.size() > before) edition.extras.push_back(name);
  }
  for (const fs::path& entry : list_folder(course.root / "labs")) {
    if (!course::lab_in(entry)) add(edition, entry, "labs" / entry.filename(), filter);
  }
}

void hide_tasks(Edition& edition, const course::Lab& lab, const fs::path& place) {
  for (const course::Task& task : lab.tasks) {
    if (!task.hidden) continue;
    const fs::path checker = lab.folder / "check.cpp";
    if (read_file(checker).find("TEST_CASE(\"" + task.name + '"') != kNowhere) {
      throw UsageError(fmt::format(
          "the task `{}` is hidden, but students get {}. Move its TEST_CASE to {}/check.cpp.",
          task.name, checker.string(), course::kHiddenFolder));
    }
    edition.rewritten[place / "lab.json"] = course::without_hidden_tasks(lab.folder / "lab.json");
    edition.left_out[place / ("lab.json, task " + task.name)] = "it is hidden";
  }
}

void add_lab(Edition& edition, const course::Lab& lab) {
  if (const auto solved = tasks_without_placeholder(lab); !solved.empty()) {
    throw UsageError(fmt::format(
        "{} has been worked on: the task `{}` has lost its `{}`. Restore the starter, or leave the "
        "lab out with --labs.",
        lab.starter.string(), solved[0], kPlaceholder));
  }
  const fs::path place = "labs" / lab.folder.filename();
  add(edition, lab.folder, place, [&](const fs::path& path) -> std::string {
    if (path == lab.folder || path == lab.starter || path == lab.header) return "";
    const bool may_be_answer = path.extension() == ".cu" && path.filename() != "bench.cu";
    return may_be_answer ? "it may be an answer" : reason_to_withhold(path);
  });
  edition.starters.insert(place / lab.starter.filename());
  hide_tasks(edition, lab, place);
}

/// A notebook keeps each line of code in a string of JSON.
std::string code_in(const fs::path& file) {
  std::string text = read_file(file);
  if (file.extension() != ".ipynb") return text;
  for (const nlohmann::json& value : nlohmann::json::parse(text, nullptr, false).flatten()) {
    if (value.is_string()) text += "\n" + value.get<std::string>();
  }
  return text;
}

/// Catches a copy of a solution under any name, also that of a lab that is not handed out yet. A
/// starter may build on an earlier lab's answer.
void drop_copies_of_solutions(Edition& edition, const course::Course& course) {
  std::map<std::string, std::set<std::string>> answers;
  for (const course::Lab& lab : course::labs_under(course.root)) {
    if (!fs::exists(lab.solution) || !fs::exists(lab.starter)) continue;
    answers[lab.id] = answer_lines(read_file(lab.starter), read_file(lab.solution));
  }
  std::erase_if(edition.files, [&](const auto& file) {
    if (edition.starters.contains(file.first)) return false;
    const std::set<std::string> lines = code_lines(code_in(file.second));
    for (const auto& [lab, answer] : answers) {
      if (!gives_away(lines, answer)) continue;
      edition.left_out[file.first] = fmt::format("it holds most of {}'s solution", lab);
      return true;
    }
    return false;
  });
}

}  // namespace

Edition student_edition(const course::Course& course, const std::vector<course::Lab>& labs) {
  Edition edition;
  add_kit(edition, course.kit, course.root);
  // It holds the solution of every lab that is still as `new-lab` made it.
  std::erase_if(edition.files, [&](const auto& file) {
    return file.second.parent_path() == template_folder(course.kit);
  });
  // A README that is still the kit's opens with commands that need the solutions.
  if (fs::path& readme = edition.files["README.md"];
      !fs::exists(readme) || read_file(readme).find("./cudalab demo") != std::string::npos) {
    readme = course.kit.common / "authoring/course/student_readme.md.in";
  }
  for (const course::Lab& lab : labs) add_lab(edition, lab);
  add_extras(edition, course);
  drop_copies_of_solutions(edition, course);
  return edition;
}

Edition instructor_edition(const course::Kit& kit, KitIs kit_is) {
  const fs::path sources = kit.common.parent_path();
  if (!fs::exists(sources / "solutions")) {
    throw UsageError("a new course comes with solutions, which the student edition does not have");
  }
  Edition edition;
  add_kit(edition, kit, sources);
  for (const char* name : {"labs", "solutions"}) add(edition, sources / name, name);
  if (kit_is == KitIs::linked) {
    std::erase_if(edition.files, [](auto& file) { return *file.first.begin() == "common"; });
    edition.files["CMakeLists.txt"] = kit.common / "authoring/course/CMakeLists.txt.in";
    edition.files["cudalab"] = kit.common / "authoring/course/cudalab";
  }
  return edition;
}

std::set<std::string> lab_ids(const course::Course& course, std::string_view list) {
  const auto lab_named = [&](const std::string& name) {
    if (!trim(name).empty()) return course::find_lab(course, trim(name));
    throw UsageError(fmt::format("cannot read --labs {}: write it like 1-4 or 1,3,5-7", list));
  };
  std::set<std::string> ids;
  for (const std::string& item : split(list, ',')) {
    const std::size_t dash = item.find('-');
    const course::Lab first = lab_named(item.substr(0, dash));
    const course::Lab last = dash == item.npos ? first : lab_named(item.substr(dash + 1));
    if (last.number < first.number) {
      throw UsageError(fmt::format("the range {} runs backwards", item));
    }
    ids.insert({first.id, last.id});
    for (int number = first.number + 1; number < last.number; ++number) {
      ids.insert(fmt::format("lab{:02}", number));
    }
  }
  return ids;
}

}  // namespace cudalab::authoring
