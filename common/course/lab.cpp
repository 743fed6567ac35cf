#include "course/lab.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <climits>

#include "course/manifest.hpp"
#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace cudalab::course {

LabName split_name(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789", 3);
  if (!text.starts_with("lab") || end == 3 || end == text.npos || text[end] != '_') {
    return {std::nullopt, std::string(text)};
  }
  int number = INT_MAX;  // It stays so if the digits are too many.
  std::from_chars(text.data() + 3, text.data() + end, number);
  return {number, std::string(text.substr(end + 1))};
}

std::optional<Lab> lab_in(const fs::path& folder) {
  const std::string name = folder.filename();
  const LabName parts = split_name(name);
  if (!parts.number || parts.name.empty()) return std::nullopt;
  Lab lab;
  lab.id = name.substr(0, name.find('_'));
  lab.number = *parts.number;
  lab.name = parts.name;
  lab.folder = folder;
  lab.starter = folder / (lab.name + ".cu");
  lab.header = folder / (lab.name + ".hpp");
  lab.solution = folder.parent_path().parent_path() / "solutions" / name / lab.starter.filename();
  return lab;
}

Lab load_lab(const fs::path& folder) {
  std::optional<Lab> lab = lab_in(fs::absolute(folder));
  if (!lab) throw SetupError(folder.string() + ": a lab's folder is named like lab01_some_name");
  read_manifest(folder / "lab.json", *lab);
  if (!lab->bundled) return *lab;
  for (const fs::path& other : list_folder(lab->folder.parent_path())) {
    if (other != lab->folder && other.filename().string().starts_with(lab->id + "_") &&
        fs::exists(other / "lab.json")) {
      lab->id = lab->folder.filename();
    }
  }
  return *lab;
}

const Task& find_task(const Lab& lab, std::string_view name) {
  std::vector<std::string> names;
  for (const Task& task : lab.tasks) {
    if (task.name == name) return task;
    names.push_back(task.name);
  }
  throw UsageError(fmt::format("{} has no task `{}`.{}", lab.id, name, suggest(name, names)));
}

std::vector<Task> find_tasks(const Lab& lab, const std::vector<std::string>& names) {
  for (const std::string& name : names) find_task(lab, name);
  std::vector<Task> tasks = lab.tasks;
  std::erase_if(tasks, [&](const Task& task) {
    return !names.empty() && std::ranges::find(names, task.name) == names.end();
  });
  return tasks;
}

fs::path answer_file(const Lab& lab, bool solution) {
  if (!solution) return lab.starter;
  if (fs::exists(lab.solution)) return lab.solution;
  throw UsageError(fmt::format("this edition of the course has no solution to {}", lab.id));
}

}  // namespace cudalab::course
