#include "judge/nvcc_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <iomanip>
#include <sstream>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

using Action = std::function<void(NvccLine& line, const std::string& value)>;

/// Where a flag's value is. A `joined` one may also follow with nothing between.
enum class Value : std::uint8_t { none, apart, joined };

struct Flag {
  std::string_view names;  ///< Without dashes, and with spaces between.
  Value value;
  Action action{};  ///< None if the flag bears only on a GPU's speed, or on messages.
};

Action set_goal(Goal goal) {
  return [=](NvccLine& line, const std::string&) { line.goal = goal; };
}

Action turn_on(bool NvccLine::* field) {
  return [=](NvccLine& line, const std::string&) { line.*field = true; };
}

Action store_in(std::string NvccLine::* field) {
  return [=](NvccLine& line, const std::string& value) { line.*field = value; };
}

/// nvcc takes a list, with commas between. One in quotes or after a backslash belongs to its item.
Arguments items_of(const std::string& list) {
  Arguments items{""};
  bool is_quoted = false;
  for (const char c : list) {
    is_quoted ^= c == '"';
    if (c == ',' && items.back().ends_with('\\')) {
      items.back().back() = c;
    } else if (c == ',' && !is_quoted) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  std::erase(items, "");
  return items;
}

Action add_to(Arguments NvccLine::* field, const std::string& prefix) {
  return [=](NvccLine& line, const std::string& list) {
    for (const std::string& value : items_of(list)) (line.*field).push_back(prefix + value);
  };
}

/// The flag has no effect, which matters if its value is among `values`.
Action note_if(std::string_view values, const char* note) {
  return [=](NvccLine& line, const std::string& value) {
    if (value.empty() || is_among(value, values)) line.notes.emplace_back(note);
  };
}

void add_libraries(NvccLine& line, const std::string& list) {
  for (const std::string& name : split(list, ',')) {
    const bool is_built_in = is_among(
        name, "cudart cudart_static cudadevrt cuda culibos cublas cublasLt curand nvToolsExt");
    if (!is_built_in) line.inputs.push_back("-l" + name);
  }
}

void add_host_flags(NvccLine& line, const std::string& list) {
  for (const std::string& flag : split(replace_all(list, ",", " "), ' ')) {
    if (flag.starts_with("-D") || flag.starts_with("-U") || flag.starts_with("-I")) {
      line.compile_flags.push_back(flag);
    } else if (flag.starts_with("-std=")) {
      line.standard = flag.substr(flag.find('=') + 1);
    } else if (flag == "-fopenmp") {
      line.notes.emplace_back("-fopenmp is not honoured: each parallel region has one thread");
    } else if (!flag.empty() && !flag.starts_with("-W") && !flag.starts_with("-O") &&
               !is_among(flag, "-g -fPIC -fpic -fPIE -pthread -pedantic -rdynamic -m64")) {
      line.notes.push_back(flag + " is not passed on to the host's compiler");
    }
  }
}

void set_architecture(NvccLine& line, const std::string& value) {
  for (const char* newer : {"_9", "_10", "_11", "_12"}) {
    if (value.find(newer) == kNowhere) continue;
    line.notes.push_back(value + " is not honoured: the simulated device is always an sm_80");
    return;
  }
}

void set_language(NvccLine& line, const std::string& value) {
  if (!is_among(value, "cu c++ c")) throw UsageError("-x takes cu, c++ or c, not " + value);
  line.language = value == "cu" ? "cuda" : value;
}

void set_fusion(NvccLine& line, const std::string& value) {
  if (value == "false") line.compile_flags.emplace_back("-ffp-contract=off");
}

void add_prelude(NvccLine& line, const std::string& list) {
  for (const std::string& file : items_of(list))
    line.compile_flags = line.compile_flags + Arguments{"-include", file};
}

const std::vector<Flag>& flags() {
  using enum Value;
  static const std::vector<Flag> kFlags{
      {"c compile dc device-c dw device-w", none, set_goal(Goal::object)},
      {"dlink device-link", none, set_goal(Goal::device_link)},
      {"shared", none, set_goal(Goal::shared_library)},
      {"lib", none, set_goal(Goal::static_library)},
      {"M MM generate-dependencies generate-nonsystem-dependencies", none, set_goal(Goal::rule)},
      {"MD MMD generate-dependencies-with-compile", none, turn_on(&NvccLine::lists_dependencies)},
      {"MF dependency-output", apart, store_in(&NvccLine::dependency_file)},
      {"MT dependency-target-name", apart, store_in(&NvccLine::dependency_target)},
      {"odir output-directory", apart, store_in(&NvccLine::output_folder)},
      {"run", none, turn_on(&NvccLine::runs)},
      {"run-args", apart, add_to(&NvccLine::run_arguments, "")},
      {"V version", none, turn_on(&NvccLine::asks_version)},
      {"h help", none, turn_on(&NvccLine::asks_help)},
      {"std", apart, store_in(&NvccLine::standard)},
      {"x", apart, set_language},
      {"include pre-include", apart, add_prelude},
      {"isystem system-include", apart, add_to(&NvccLine::compile_flags, "-isystem")},
      {"Xcompiler compiler-options", apart, add_host_flags},
      {"Xlinker linker-options", apart, add_to(&NvccLine::link_flags, "-Wl,")},
      {"arch gpu-architecture", apart, set_architecture},
      {"fmad", apart, set_fusion},
      {"w disable-warnings", none,
       [](NvccLine& line, auto&) { line.compile_flags.emplace_back("-w"); }},
      {"use_fast_math", none,
       note_if("", "--use_fast_math is not honoured: results keep their precision")},
      {"ftz", apart, note_if("true", "-ftz=true is not honoured: tiny numbers are kept")},
      {"prec-div prec-sqrt", apart, note_if("false", "-prec-div and -prec-sqrt are always true")},
      {"default-stream", apart,
       note_if("per-thread",
               "--default-stream per-thread is not honoured: stream 0 stays the legacy one")},
      {"gencode generate-code code gpu-code ccbin compiler-bindir rdc relocatable-device-code "
       "cudart Ofc Ofast-compile nvlink-options ftemplate-depth ftemplate-backtrace-limit "
       "cudadevrt maxrregcount Xptxas ptxas-options Xcudafe Xnvlink Xfatbin Werror diag-suppress "
       "threads split-compile machine optimize dopt keep-dir",
       apart},
      {"g G debug device-debug lineinfo generate-line-info m64 link v verbose MP pg keep res-usage "
       "resource-usage restrict extended-lambda expt-extended-lambda expt-relaxed-constexpr "
       "Wno-deprecated-gpu-targets Wno-deprecated-declarations Wreorder allow-unsupported-compiler "
       "forward-unknown-to-host-compiler forward-unknown-to-host-linker src-in-ptx dlto "
       "extra-device-vectorization source-in-ptx lto dlink-time-opt generate-dependency-targets",
       none},
      {"o output-file", joined, store_in(&NvccLine::output)},
      {"I include-path", joined, add_to(&NvccLine::compile_flags, "-I")},
      {"D define-macro", joined, add_to(&NvccLine::compile_flags, "-D")},
      {"U undefine-macro", joined, add_to(&NvccLine::compile_flags, "-U")},
      {"L library-path", joined, add_to(&NvccLine::link_flags, "-L")},
      {"l library", joined, add_libraries},
      {"O t m", joined}};
  return kFlags;
}

/// Puts the words of each `--options-file FILE` in its place.
Arguments with_options_files(const Arguments& words) {
  Arguments all;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::size_t sign = word->find('=');
    if (!is_among(word->substr(0, sign), "-optf --options-file")) {
      all.push_back(*word);
      continue;
    }
    if (sign == kNowhere && ++word == words.end())
      throw UsageError(words.back() + " needs a value");
    std::istringstream file(read_text(word->substr(sign + 1)));
    for (std::string one; file >> std::quoted(one);) all.push_back(one);
  }
  return all;
}

template <class Test>
const Flag* find_flag(const Test& test) {
  const auto found = std::find_if(flags().begin(), flags().end(), test);
  return found == flags().end() ? nullptr : &*found;
}

}  // namespace

NvccLine parse_nvcc_line(const Arguments& typed_words) {
  const Arguments words = with_options_files(typed_words);
  NvccLine line;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->starts_with('-')) {
      line.inputs.push_back(*word);
      continue;
    }
    const std::string typed = *word;
    const std::string bare = typed.substr(typed.starts_with("--") ? 2 : 1);
    const std::string name = bare.substr(0, bare.find('='));
    if (is_among(name, "ptx cubin fatbin cuda optix-ir E preprocess")) {
      throw UsageError(typed +
                       " cannot be honoured: only objects, libraries and programs are made");
    }
    std::string value = bare.substr(std::min(name.size() + 1, bare.size()));
    const Flag* flag = find_flag([&](const Flag& one) { return is_among(name, one.names); });
    if (flag == nullptr && !typed.starts_with("--")) {
      value = bare.substr(std::min<std::size_t>(bare.size(), 1));
      flag = find_flag([&](const Flag& one) {
        return one.value == Value::joined && is_among(bare.substr(0, 1), one.names);
      });
    }
    if (flag == nullptr) {
      if (!typed.starts_with("-W") && !typed.starts_with("-f") && typed != "-pthread") {
        throw UsageError(typed + " is not a flag that the simulator's nvcc knows");
      }
      add_host_flags(line, typed);
      continue;
    }
    if (flag->value != Value::none && bare == name && value.empty()) {
      if (++word == words.end()) throw UsageError(typed + " needs a value");
      value = *word;
    }
    if (flag->action) flag->action(line, value);
  }
  return line;
}

}  // namespace cudalab::judge
