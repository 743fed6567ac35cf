#include "support/text.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>

namespace cudalab {
namespace {

/// Insertions, deletions, changes and swaps of neighbours, ignoring letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
           std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t change = cost[i - 1][j - 1] + (same(i, j) ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, change});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string normalize_text(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string first_line(std::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (auto at = text.find(from); !from.empty() && at != std::string_view::npos;
       at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\r\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string printable(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  std::string text;
  const char* const end = bytes.data() + bytes.size();
  for (const char* start = bytes.data(); start != end;) {
    const char* next = start;
    const utf::code_point code = utf::utf_traits<char>::decode(next, end);
    const bool valid = utf::is_valid_codepoint(code);
    const bool control =
        (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
    if (!valid) next = start + 1;
    text += valid && !control ? std::string_view(start, next) : "\xEF\xBF\xBD";
    start = next;
  }
  return text;
}

std::string escape_html(std::string_view text) {
  std::string escaped = replace_all(printable(text), "&", "&amp;");
  escaped = replace_all(replace_all(escaped, "<", "&lt;"), ">", "&gt;");
  return replace_all(replace_all(escaped, "\"", "&quot;"), "'", "&#39;");
}

std::string shell_quote(std::string_view word) {
  const bool plain = !word.empty() && std::all_of(word.begin(), word.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+./:,@").find(c) != std::string_view::npos;
  });
  return plain ? std::string(word) : "'" + replace_all(word, "'", "'\\''") + "'";
}

std::optional<std::string> closest(std::string_view typed,
                                   const std::vector<std::string>& candidates) {
  std::optional<std::string> best;
  std::size_t least = 2 + typed.size() / 4;
  for (const std::string& candidate : candidates) {
    const bool shortened = typed.size() >= 3 && candidate.starts_with(typed);
    const std::size_t distance = shortened ? 1 : edit_distance(typed, candidate);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string with_commas(std::string digits) {
  for (int place = static_cast<int>(digits.size()) - 3; place > 0; place -= 3) {
    digits.insert(place, ",");
  }
  return digits;
}

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::string suggest(std::string_view typed, const std::vector<std::string>& candidates) {
  if (const auto meant = closest(typed, candidates)) return " Did you mean `" + *meant + "`?";
  return candidates.empty() ? "" : " Choose from " + join(candidates, ", ") + ".";
}

}  // namespace cudalab
