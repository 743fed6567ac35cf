#include "judge/unsupported.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "support/text.hpp"

namespace cudalab::judge {
namespace {

// The starts of real CUDA's names and headers that the simulator lacks.
constexpr std::string_view kFamilies[] = {
    "cub/",   "thrust/",  "cuda/", "nv/",      "cuda_",    "cooperative_groups/",
    "cublas", "curand",   "cufft", "cusparse", "cusolver", "cudnn",
    "nccl",   "nvtx",     "nvml",  "nvrtc",    "npp",      "cuComplex",
    "mma.h",  "tex1D",    "tex2D", "tex3D",    "surf1D",   "surf2D",
    "cuInit", "cuDevice", "cuCtx", "cuMem",    "cuModule", "sm_"};

/// What nvcc accepts and clang does not, by clang's words, and the cure.
constexpr std::pair<std::string_view, std::string_view> kDifferences[] = {
    {"initialization is not supported for __shared__",
     "a __shared__ variable is never initialised, so give its type no constructor and no default "
     "values, and set it in the kernel."},
    {"in __host__ __device__ function",
     "mark the function that is called __host__ __device__ too, or keep the call to one side with "
     "#ifdef __CUDA_ARCH__."},
    {"cannot overload __host__ function",
     "give the declaration the same qualifiers as the definition."},
    {"'alignas' attribute cannot be applied to types",
     "nvcc ignores an `alignas` after the type. Begin the declaration with it."},
    {"incomplete type 'struct cuda",
     "a file of plain C gets only the basic calls. Move this to a .cu or .cpp file."},
    {"use 'template' keyword to treat", "write `template` before that name."},
    {"reference to __global__ function", "launch the kernel from the host."},
    {"kernel launch from __device__ or __global__", "launch the kernel from the host."},
    {"reference to __device__ function",
     "if only its address is taken here, take that in a __device__ variable's initialiser."}};

bool looks_like_cuda(std::string_view name) {
  return name.starts_with("__") || (name.starts_with("cuda") && name.size() > 4 &&
                                    std::isupper(static_cast<unsigned char>(name[4])) != 0);
}

/// The identifiers in a message, in order.
std::vector<std::string> words_of(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char c) { return !is_word_character(c); }, ' ');
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// `cudaMaloc` is a slip of the finger: the compiler suggests a name of nearly its length.
bool is_typo(const std::string& name, const std::vector<std::string>& words) {
  const auto mean = std::find(words.begin(), words.end(), "mean");
  return mean != words.end() && mean + 1 != words.end() && name.size() <= mean[1].size() + 2 &&
         mean[1].size() <= name.size() + 2;
}

bool says_unknown_name(const std::string& message) {
  constexpr std::array kPhrases{"undeclared",        "unknown type",  "no member named",
                                "no template named", "no type named", "undefined reference"};
  return std::any_of(kPhrases.begin(), kPhrases.end(),
                     [&](const char* phrase) { return message.find(phrase) != kNowhere; });
}

}  // namespace

bool is_of_the_toolkit(std::string_view name) {
  return std::any_of(std::begin(kFamilies), std::end(kFamilies),
                     [&](std::string_view family) { return name.starts_with(family); });
}

Finding not_simulated(Location where, std::string message, std::string_view hint) {
  return {Kind::not_simulated, Severity::note, std::move(where), std::move(message),
          std::string(hint)};
}

Finding excuse_if_unsupported(Finding refusal) {
  if (refusal.kind != Kind::compile_error || !refusal.hint.empty()) return refusal;
  // Only the first error counts. The rest may follow from it.
  const std::string error = first_line(refusal.message);
  for (const auto& [words, cure] : kDifferences) {
    // In a plain function on either side, a call across the divide is an error for nvcc too.
    if (error.find(words) == kNowhere || error.ends_with("in __host__ function")) continue;
    return not_simulated(refusal.where,
                         "nvcc may accept this, but the simulator does not: " + error, cure);
  }
  if (!says_unknown_name(error)) return refusal;
  const std::vector<std::string> words = words_of(error);
  const auto suggestion = std::find(words.begin(), words.end(), "mean");
  const std::size_t quote = error.find('\'');
  const std::string quoted = error.substr(quote + 1, error.find('\'', quote + 1) - quote - 1);
  for (const char* space : {"'cuda'", "'cuda::", "'cooperative_groups", "'nvcuda"}) {
    if (error.find(space) == kNowhere || is_typo(quoted, words)) continue;
    return not_simulated(refusal.where, fmt::format("the simulator does not have `{}`", quoted),
                         "docs/simulator.md lists what it supports.");
  }
  const auto name = std::find_if(words.begin(), suggestion, [&](const std::string& word) {
    return (is_of_the_toolkit(word) && !word.starts_with("cuda_") && !word.starts_with("sm_")) ||
           (looks_like_cuda(word) && !is_typo(word, words));
  });
  if (name == suggestion) return refusal;
  return not_simulated(refusal.where, fmt::format("the simulator does not have `{}`", *name),
                       "docs/simulator.md lists what it supports.");
}

}  // namespace cudalab::judge
