#include "support/text.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <sstream>

namespace cudalab {

std::string normalize_text(std::string_view bytes) {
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

std::size_t width_of(std::string_view text) {
  // UTF-8 starts a character with any byte but 10xxxxxx.
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string indented(std::string_view text, std::string_view margin) {
  std::string result;
  for (const std::string& line : split_lines(text)) {
    result.append(line.empty() ? "" : margin).append(line).append("\n");
  }
  return result;
}

std::string wrapped(const std::string& paragraph, std::string_view first_indent,
                    std::string_view indent) {
  constexpr std::size_t kPageWidth = 96;
  std::istringstream words(paragraph);
  std::vector<std::string> lines;
  for (std::string word; words >> word;) {
    if (!lines.empty() && width_of(lines.back()) + 1 + width_of(word) <= kPageWidth) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(std::string(lines.empty() ? first_indent : indent) + word);
    }
  }
  return join(lines, "\n") + '\n';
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

}  // namespace cudalab
