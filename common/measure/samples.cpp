#include "measure/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "measure/parse_float.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cudalab::measure {
namespace {

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{2} << 30;

constexpr auto is_space = [](char c) { return c == ' ' || ('\t' <= c && c <= '\r'); };

bool holds_only_numbers(std::string_view text) {
  return text.find_first_not_of("0123456789.+-eE \t\r\n") == std::string_view::npos;
}

std::string complaint(std::string_view word, bool too_large) {
  constexpr std::size_t kMostShown = 40;
  if (word.starts_with("\xff\xfe") || word.starts_with("\xfe\xff")) {
    return "this is UTF-16 text. Save it as UTF-8";
  }
  const std::string shown = fmt::format("\"{}{}\"", printable(word.substr(0, kMostShown)),
                                        word.size() > kMostShown ? "..." : "");
  if (too_large) return shown + " is too large for a float, which ends at 3.4e38";
  if (std::any_of(word.begin(), word.end(), [](char c) { return (c & 0x80) != 0; })) {
    return shown +
           " is not a number. It holds a character outside ASCII, perhaps a typographic "
           "minus sign or a no-break space";
  }
  return shown + " is not a number. Write numbers like -1.5 or 2e-3, with white space between them";
}

[[noreturn]] void refuse(std::string_view text, const char* word, const std::string& name,
                         bool too_large) {
  const std::string before = normalize_text(text.substr(0, word - text.data()));
  const char* word_end = std::find_if(word, text.data() + text.size(), is_space);
  throw UsageError(fmt::format("{}, line {}: {}", name,
                               1 + std::count(before.begin(), before.end(), '\n'),
                               complaint({word, word_end}, too_large)));
}

}  // namespace

std::vector<float> parse_samples(std::string_view text, const std::string& name) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<float> samples;
  const char* const end = text.data() + text.size();
  for (const char* word = text.data(); (word = std::find_if_not(word, end, is_space)) != end;) {
    const char* const stop = std::find_if(word, end, is_space);
    const float sample = parse_float({word, stop});
    if (!std::isfinite(sample)) refuse(text, word, name, std::isinf(sample));
    samples.push_back(sample);
    word = stop;
  }
  if (samples.empty()) throw UsageError(name + " holds no numbers");
  return samples;
}

std::vector<float> read_samples(const std::string& file) {
  return parse_samples(read_file(file, kMaxFileBytes), file);
}

void check_output_path(const std::string& output, const std::string& input) {
  // Folders on the way will be made, after which "new/../input" is the input too.
  const fs::path resolved = fs::weakly_canonical(fs::current_path() / output);
  if (std::error_code either_is_absent; fs::equivalent(resolved, input, either_is_absent)) {
    throw UsageError(
        fmt::format("--output {} is the input, which would be lost", shell_quote(output)));
  }
  if (!resolved.has_filename() || (fs::exists(resolved) && !fs::is_regular_file(resolved))) {
    throw UsageError(fmt::format("--output {} is not a plain file", shell_quote(output)));
  }
  // An earlier result may be replaced, but a slip must not cost a source file or a report.
  if (fs::exists(resolved) && !holds_only_numbers(read_file(resolved, kMaxFileBytes))) {
    throw UsageError(
        fmt::format("--output {} holds something other than a signal, which would be lost",
                    shell_quote(output)));
  }
}

void write_samples(const std::string& file, std::span<const float> samples) {
  std::string text;
  std::array<char, 32> digits{};
  for (const float sample : samples) {
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), sample).ptr) += '\n';
  }
  write_file(file, text);
}

}  // namespace cudalab::measure
