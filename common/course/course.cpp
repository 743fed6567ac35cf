#include "course/course.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "course/manifest.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace cudalab::course {
namespace {

fs::path find_root(const Kit& kit) {
  if (std::string given = environment_variable("CUDALAB_COURSE"); !given.empty()) return given;
  if (!kit.course.empty()) return kit.course;
  for (fs::path folder = fs::current_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (!labs_under(folder).empty()) return folder;
  }
  throw UsageError(
      "this folder is not in a course. Go to one, or make one with `cudalab init DIR`.");
}

bool answers_to(const Lab& lab, const std::string& name) {
  const std::string number = std::to_string(lab.number);
  return name == lab.id || name == lowercase(lab.name) || name == number ||
         name == "lab" + number || "lab" + name == lab.id ||
         name == lowercase(lab.folder.filename().string());
}

}  // namespace

std::vector<Lab> labs_under(const fs::path& root) {
  std::vector<Lab> labs;
  for (const fs::path& folder : list_folder(root / "labs")) {
    if (const auto lab = lab_in(folder); lab && fs::is_directory(folder)) labs.push_back(*lab);
  }
  return labs;
}

Course find_course() {
  Kit kit = find_kit();
  const fs::path root = fs::weakly_canonical(fs::absolute(find_root(kit)));
  fs::path build = environment_variable("CUDALAB_BUILD_DIR");
  if (std::error_code absent; fs::equivalent(root, kit.course, absent)) build = kit.prefix;
  return {std::move(kit), root, build.empty() ? root / "build" : fs::absolute(build)};
}

std::vector<Lab> load_labs(const Course& course) {
  std::vector<Lab> labs = labs_under(course.root);
  for (Lab& lab : labs) lab = load_lab(lab.folder);
  return labs;
}

Lab find_lab(const Course& course, std::string_view name) {
  // A shell completes `labs/lab04_conv1d/`.
  const fs::path path = (fs::path(name) / "").parent_path();
  const std::string wanted = lowercase(path.filename().string());
  std::vector<std::string> folders;
  std::vector<std::string> spellings;
  std::optional<Lab> found;
  for (const Lab& lab : labs_under(course.root)) {
    if (answers_to(lab, wanted) && (!found || found->bundled)) found = load_lab(lab.folder);
    folders.push_back(lab.folder.filename());
    spellings.insert(spellings.end(), {lab.name, folders.back()});
    // Every id is one slip from "lab99", which says nothing of what was meant.
    if (wanted.ends_with(std::to_string(lab.number))) spellings.push_back(lab.id);
  }
  if (found) return *found;
  const std::string advice = suggest(wanted, closest(wanted, spellings) ? spellings : folders);
  throw UsageError(fmt::format("there is no lab `{}`.{}", name, advice));
}

void build_targets(const Course& course, const std::vector<std::string>& targets) {
  Command command{{"bash", course.kit.common / "cmake/build.sh", course.build, course.root}};
  command.arguments.insert(command.arguments.end(), targets.begin(), targets.end());
  command.streams = Streams::to_stderr;
  if (!run_process(command).ok()) {
    throw SetupError(fmt::format("could not build {}. This is no fault of the file being checked.",
                                 join(targets, ", ")));
  }
}

std::string tool_command(const Course& course) {
  const fs::path script = course.root / "cudalab";
  if (!fs::is_regular_file(script)) return "cudalab";
  const std::string relative = script.lexically_relative(fs::current_path());
  if (relative.size() > script.string().size()) return shell_quote(script.string());
  return shell_quote(relative.starts_with("../") ? relative : "./" + relative);
}

Mpi find_mpi(const Course& course) {
  const fs::path file = course.build / "labs/mpi.json";
  if (!fs::exists(file)) {
    throw SetupError(
        "this lab needs MPI. Install it with `sudo apt install libopenmpi-dev`, or as `openmpi` "
        "from conda-forge.");
  }
  Mpi mpi;
  read_manifest(file, mpi);
  return mpi;
}

}  // namespace cudalab::course
