/// @file
/// `cudalab new-lab`: a small lab that works, for an author to make their own.

#include <fmt/core.h>

#include "authoring/scaffold.hpp"
#include "cli/subcommand.hpp"
#include "support/error.hpp"

namespace cudalab::cli {
namespace {

std::string new_lab_name;

int new_lab() {
  const course::Course course = course::find_course();
  const authoring::Scaffold scaffold = authoring::scaffold_lab(course, new_lab_name);
  for (const fs::path& file : scaffold.files) {
    fmt::print("wrote {}\n", fs::proximate(course.root / file).string());
  }
  fmt::print(
      "\nIt works as it is. Change it as docs/authoring.md shows, then run:\n  {} verify {}\n",
      course::tool_command(course), scaffold.id);
  return kExitSuccess;
}

const Registration kNewLab({
    .name = "new-lab",
    .audience = Audience::instructor,
    .summary = "Start a lab and its solution from a small one that works",
    .example = "new-lab prefix_sum",
    .options = {{"name", &new_lab_name, "Such as prefix_sum, or lab20_prefix_sum", "", true}},
    .run = new_lab,
});

}  // namespace
}  // namespace cudalab::cli
