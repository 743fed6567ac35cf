#include "judge/repairs.hpp"

#include <fmt/core.h>

#include <regex>

#include "judge/diagnostics.hpp"
#include "judge/unsupported.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

/// Joins `<< <` and `>> >`, drops the hints on unrolling, which clang is strict about, and puts
/// `alignas` before `__shared__`, where clang 19 wants it.
void mend_syntax(std::vector<std::string>& lines) {
  static const std::regex kOpening(R"(<\s*<\s*<)");
  static const std::regex kClosing(R"(>\s*>\s*>(?=\s*(\(|$)))");
  static const std::regex kUnroll(R"(^\s*#\s*pragma\s+unroll\b[^\\]*$)");
  static const std::regex kAligned(R"((__shared__)(\s+)(alignas\s*\(([^()]|\([^()]*\))*\)))");
  for (std::string& line : lines) {
    constexpr std::size_t kLongestLine = 2000;  // std::regex recurses on each character.
    if (line.size() > kLongestLine || line.find("operator") != kNowhere) continue;
    if (std::regex_match(line, kUnroll)) line.clear();
    line = std::regex_replace(line, kAligned, "$3$2$1");
    for (const auto& [pattern, joined] : {std::pair{&kOpening, "<<<"}, {&kClosing, ">>>"}}) {
      const std::string before = line;
      for (std::sregex_iterator at(before.begin(), before.end(), *pattern), end; at != end; ++at) {
        line.replace(at->position(), at->length(), fmt::format("{:<{}}", joined, at->length()));
      }
    }
  }
}

}  // namespace

Repairs::Repairs(const course::Kit& kit, fs::path directory, fs::path folder)
    : kit_(kit), directory_(std::move(directory)), folder_(std::move(folder)) {
  fs::remove_all(folder_ / "absent");
}

Arguments Repairs::flags() const {
  Arguments flags;
  for (const auto& [file, stand_in] : mended_) {
    flags = flags + Arguments{"-Xclang", "-remap-file", "-Xclang", file + ";" + stand_in.string()};
  }
  // NVIDIA's libraries need NVIDIA's own libcu++, so that takes the place of ours as a whole.
  if (!toolkit_.empty()) {
    flags = flags + Arguments{"-idirafter", toolkit_ / "cccl", "-idirafter", toolkit_};
  }
  return flags + Arguments{"-idirafter", kit_.common / "sim/include/libcudacxx", "-idirafter",
                           folder_ / "absent"};
}

bool Repairs::learn_from(const Exit& exit) {
  if (repeat_qualifiers(exit.output)) return true;
  return !exit.ok() &&
         (stand_in_for_header(exit.output) || mend_lines(exit.output) || turn_to_toolkit());
}

// An empty stand-in will do for a header that is included and never used, and is quick to read.
bool Repairs::stand_in_for_header(const std::string& output) {
  for (const Diagnostic& error : parse_diagnostics(output, "fatal error")) {
    if (!error.text.ends_with("' file not found")) continue;
    const std::string header = error.text.substr(1, error.text.rfind('\'') - 1);
    const fs::path stand_in = folder_ / "absent" / header;
    if (!is_of_the_toolkit(header) || header.find("..") != kNowhere || fs::exists(stand_in))
      continue;
    // The toolkit has no header that ends so: it is the student's own.
    if (header.starts_with("cuda_") && !header.ends_with(".h")) continue;
    write_file(stand_in, "namespace cub {}\nnamespace thrust {}\nnamespace cuda {}\n");
    if (first_absent_header_.empty()) {
      first_absent_header_ = header;
      first_absent_include_ = error.where;
    }
    return true;
  }
  return false;
}

template <class Edit>
bool Repairs::edit(const std::string& file, const Edit& change) {
  const bool is_own = !file.starts_with("/usr/") && !file.starts_with(kit_.common.string());
  if (!is_own || !fs::is_regular_file(directory_ / file)) return false;
  const auto known = mended_.find(file);
  const std::vector<std::string> before =
      split_lines(read_text(known != mended_.end() ? known->second : directory_ / file));
  std::vector<std::string> lines = before;
  change(lines);
  if (lines == before) return false;
  const fs::path fresh = folder_ / fmt::format("mended{}", mended_.size());
  write_file(mended_.try_emplace(file, fresh).first->second, join(lines, "\n") + "\n");
  return true;
}

bool Repairs::mend_lines(const std::string& output) {
  bool has_changed = false;
  for (const char* severity : {"error", "note"}) {
    for (const Diagnostic& diagnostic : parse_diagnostics(output, severity)) {
      has_changed |= edit(diagnostic.where.file, mend_syntax);
    }
  }
  return has_changed;
}

// To nvcc, a definition with no qualifier has that of its declaration. To clang it is an overload.
bool Repairs::repeat_qualifiers(const std::string& output) {
  bool has_changed = false;
  for (const char* severity : {"warning", "error"}) {
    for (const Diagnostic& diagnostic : parse_diagnostics(output, severity)) {
      const std::string& text = diagnostic.text;
      const bool is_device =
          text.find("is __host__ function, old declaration is __device__") != kNowhere;
      const bool is_both = text.starts_with("__host__ function") &&
                           text.find("cannot overload __host__ __device__") != kNowhere;
      if (!is_device && !is_both) continue;
      has_changed |= edit(diagnostic.where.file, [&](std::vector<std::string>& lines) {
        std::string& line = lines.at(diagnostic.where.line - 1);
        if (line.find("__device__") != kNowhere || trim(line).starts_with("template")) return;
        line.insert(0, is_both ? "__host__ __device__ " : "__device__ ");
      });
    }
  }
  return has_changed;
}

bool Repairs::turn_to_toolkit() {
  if (first_absent_header_.empty() || !toolkit_.empty()) return false;
  toolkit_ = course::toolkit_headers(kit_);
  return !toolkit_.empty();
}

Finding Repairs::explain(Finding refusal) const {
  if (refusal.kind != Kind::compile_error) return refusal;
  const bool is_found = !toolkit_.empty() && (fs::exists(toolkit_ / first_absent_header_) ||
                                              fs::exists(toolkit_ / "cccl" / first_absent_header_));
  if (first_absent_header_.empty() || is_found) return excuse_if_unsupported(std::move(refusal));
  return not_simulated(first_absent_include_,
                       fmt::format("the simulator does not have `{}`\nWithout it: {}",
                                   first_absent_header_, first_line(refusal.message)),
                       "CUB, Thrust and cuRAND's device functions run where the CUDA Toolkit is "
                       "installed. docs/simulator.md lists what else it supports.");
}

}  // namespace cudalab::judge
