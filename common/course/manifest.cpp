#include "course/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "course/course.hpp"
#include "runner/protocol.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace cudalab::course {
namespace {

using Json = nlohmann::ordered_json;
using Strings = std::vector<std::string>;

constexpr std::uintmax_t kMaxBytes = 1 << 20;

/// A JSON object, and the words that lead a person to it.
class Object {
 public:
  Object(Json json, std::string place) : json_(std::move(json)), place_(std::move(place)) {
    require(json_.is_object(), "expected an object, in { }");
  }

  void require(bool holds, std::string_view cause) const {
    if (!holds) throw SetupError(fmt::format("{}: {}", place_, cause));
  }

  template <class Value>
  void get(const char* key, Value& value, const char* type) const {
    require(json_.contains(key), fmt::format("\"{}\" is missing", key));
    try {
      json_.at(key).get_to(value);
    } catch (const Json::type_error&) {
      require(false, fmt::format("\"{}\" must be {}", key, type));
    }
  }

  template <class Value>
  void get_if_present(const char* key, Value& value, const char* type) const {
    if (json_.contains(key)) get(key, value, type);
  }

  [[nodiscard]] std::string text(const char* key) const {
    std::string value;
    get(key, value, "a string");
    return value;
  }

  /// Catches a slip such as "optinal", which would otherwise pass in silence. Any other field
  /// only gets a warning: it may be a later version's, or the author's own.
  void allow_only(const Strings& known) const {
    for (const auto& item : json_.items()) {
      if (std::find(known.begin(), known.end(), item.key()) != known.end()) continue;
      if (const auto meant = closest(item.key(), known)) {
        require(false,
                fmt::format(R"(unknown field "{}". Did you mean "{}"?)", item.key(), *meant));
      }
      fmt::print(stderr, "warning: {}: unknown field \"{}\" is ignored\n", place_,
                 printable(item.key()));
    }
  }

 private:
  Json json_;
  std::string place_;
};

Object parse(const fs::path& file) {
  try {
    return {Json::parse(read_text(file, kMaxBytes)), file.string()};
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw SetupError(fmt::format("{}:{}", file.string(), cause.substr(cause.find(']') + 1)));
  } catch (const UsageError& error) {
    throw SetupError(error.what());
  }
}

bool is_identifier(const std::string& name) {
  return !name.empty() && std::all_of(name.begin(), name.end(), is_word_character);
}

double read_partial_credit(const Object& object, double share) {
  object.get_if_present("partial_credit", share, "a number");
  object.require(share >= 0 && share <= 1, "\"partial_credit\" must be from 0 to 1");
  return share;
}

Task read_task(const Object& object, double partial_credit, const std::string& profile_case) {
  object.allow_only({"name", "summary", "functions", "points", "optional", "hidden",
                     "partial_credit", "profile_case"});
  Task task;
  task.name = object.text("name");
  object.require(is_identifier(task.name) && task.name == lowercase(task.name),
                 "\"name\" must be in snake_case");
  task.summary = object.text("summary");
  object.get("functions", task.functions, "a list of strings");
  object.require(!task.functions.empty() &&
                     std::all_of(task.functions.begin(), task.functions.end(), is_identifier),
                 "\"functions\" must list one or more plain names of functions");
  object.get("points", task.points, "a number");
  object.require(task.points >= 0 && task.points <= 1e6, "\"points\" must be from 0 to a million");
  object.get_if_present("optional", task.optional, "true or false");
  object.get_if_present("hidden", task.hidden, "true or false");
  task.partial_credit = read_partial_credit(object, task.optional ? 0 : partial_credit);
  task.profile_case = profile_case;
  object.get_if_present("profile_case", task.profile_case, "a string");
  return task;
}

}  // namespace

void read_manifest(const fs::path& file, Lab& lab) {
  const Object object = parse(file);
  object.allow_only({"version", "title", "tasks", "mpi_ranks", "compile_flags", "link_flags",
                     "partial_credit", "profile_case", "bundled"});
  double version = 0;
  object.get("version", version, "a number");
  object.require(version == 1, "\"version\" must be 1");
  lab.title = object.text("title");
  object.get_if_present("bundled", lab.bundled, "true or false");
  object.get_if_present("compile_flags", lab.compile_flags, "a list of strings");
  object.get_if_present("link_flags", lab.link_flags, "a list of strings");
  object.get_if_present("mpi_ranks", lab.mpi_ranks, "a list of numbers");
  for (const int ranks : lab.mpi_ranks) {
    object.require(ranks >= 1 && ranks <= runner::kMaxProcesses,
                   fmt::format("\"mpi_ranks\" must be from 1 to {}", runner::kMaxProcesses));
  }

  Json::array_t tasks;
  object.get("tasks", tasks, "a list");
  object.require(!tasks.empty(), "\"tasks\" is empty");
  const double partial_credit = read_partial_credit(object, 0);
  std::string profile_case;
  object.get_if_present("profile_case", profile_case, "a string");
  for (const Json& entry : tasks) {
    Task task = read_task({entry, fmt::format("{}: task {}", file.string(), lab.tasks.size() + 1)},
                          partial_credit, profile_case);
    for (const Task& other : lab.tasks) {
      object.require(other.name != task.name, fmt::format("two tasks are named \"{}\"", task.name));
    }
    lab.tasks.push_back(std::move(task));
  }
  object.require(!std::all_of(lab.tasks.begin(), lab.tasks.end(), std::mem_fn(&Task::hidden)),
                 "every task is hidden");
}

std::string without_hidden_tasks(const fs::path& file) {
  Json manifest = Json::parse(read_text(file));
  std::erase_if(manifest.at("tasks").get_ref<Json::array_t&>(),
                [](const Json& task) { return task.value("hidden", false); });
  return manifest.dump(2) + "\n";
}

void read_manifest(const fs::path& file, Kit& kit) {
  const Object object = parse(file);
  const auto path = [&](const char* key) -> fs::path {
    const std::string text = object.text(key);
    if (text.empty()) return {};
    // Bare names, as an installed kit has, are looked up on PATH.
    if (text.find('/') == std::string::npos) return find_program(text).value_or(fs::path());
    return (file.parent_path() / text).lexically_normal();
  };
  kit.version = object.text("version");
  kit.clang = path("clang");
  kit.common = path("common");
  kit.compiler = path("compiler");
  kit.nvcc = path("nvcc");
  kit.cudart = path("cudart");
  kit.course = path("course");
}

void read_manifest(const fs::path& file, Mpi& mpi) {
  const Object object = parse(file);
  mpi.mpiexec = object.text("mpiexec");
  object.get("compile_flags", mpi.compile_flags, "a list of strings");
  object.get("link_flags", mpi.link_flags, "a list of strings");
  std::erase(mpi.compile_flags, "");
  std::erase(mpi.link_flags, "");
}

void read_manifest(const fs::path& file, Demo& demo) {
  const Object object = parse(file);
  demo = {object.text("lab"), object.text("task"), object.text("flaw"), object.text("replace"),
          object.text("with")};
}

}  // namespace cudalab::course
