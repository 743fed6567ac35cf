/// @file
/// One lab, as its folder and its `lab.json` describe it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace cudalab::course {

/// The folder in a lab whose cases are graded, but are not in the student edition.
constexpr const char* kHiddenFolder = "hidden";

/// One piece of work that is judged by itself.
struct Task {
  std::string name;
  std::string summary;
  std::vector<std::string> functions;  ///< What the answer must define for it.
  double points = 0;
  bool optional = false;
  bool hidden = false;         ///< Graded, but not in the student edition.
  double partial_credit = 0;   ///< The share of the points for right results by a wrong technique.
  bool results_only = false;   ///< Set by the grader, to judge it with no rules on technique.
  std::string profile_case{};  ///< Empty for the costliest that its checker tries.
};

/// The folder `labs/lab04_conv1d` has the id "lab04", the number 4 and the name "conv1d".
struct Lab {
  std::string id;
  int number = 0;
  std::string name;
  /// It came with the kit, perhaps after a course had a lab of that number or name. That lab then
  /// keeps the short forms, and this one's id is its folder's whole name.
  bool bundled = false;
  std::string title;
  std::vector<Task> tasks;
  std::vector<int> mpi_ranks;  ///< If not empty, each task runs under `mpiexec` with each count.
  std::vector<std::string> compile_flags;  ///< For answers, with both nvcc and the host compiler.
  std::vector<std::string> link_flags;

  fs::path folder;
  fs::path starter;   ///< The file that the student edits.
  fs::path header;    ///< The contract.
  fs::path solution;  ///< Does not exist in a student edition.
};

/// "lab04_conv1d" has both parts, and "conv1d" has no number.
struct LabName {
  std::optional<int> number;
  std::string name;
};
LabName split_name(std::string_view text);

/// What the name of a folder tells, with no title and no tasks. Nothing if it is not a lab's name.
std::optional<Lab> lab_in(const fs::path& folder);

/// Throws SetupError, naming the file and the cause, if the manifest is faulty.
Lab load_lab(const fs::path& folder);

/// Throws UsageError, with a suggestion, if the lab has no such task.
const Task& find_task(const Lab& lab, std::string_view name);

/// Those tasks in the lab's order, or all of them for no names. Throws as find_task() does.
std::vector<Task> find_tasks(const Lab& lab, const std::vector<std::string>& names);

/// The solution or the starter. Throws UsageError for a solution that this edition lacks.
fs::path answer_file(const Lab& lab, bool solution);

}  // namespace cudalab::course
