/// @file
/// Small jobs on strings, above all making other people's text safe to show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cudalab {

/// What a search in a string returns when it finds nothing.
constexpr std::size_t kNowhere = std::string::npos;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  ///< That of UTF-8.

/// Drops a UTF-8 byte order mark and turns every line ending into "\n".
std::string normalize_text(std::string_view bytes);

/// The parts between separators. A final separator does not start another.
std::vector<std::string> split(std::string_view text, char separator);
inline std::vector<std::string> split_lines(std::string_view text) { return split(text, '\n'); }
std::string first_line(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string_view trim(std::string_view text);

/// In characters, not bytes.
std::size_t width_of(std::string_view text);

/// Puts `margin` before each line that is not empty.
std::string indented(std::string_view text, std::string_view margin);

/// Breaks a paragraph between words, into lines that fit a terminal.
std::string wrapped(const std::string& paragraph, std::string_view first_indent,
                    std::string_view indent);

/// Groups the digits of a whole number, as in "1,048,576".
std::string with_commas(std::string digits);

/// Whether `word` is in a list like "add sub mul".
inline bool is_among(std::string_view word, std::string_view list) {
  return word.find(' ') == kNowhere &&
         (" " + std::string(list) + " ").find(" " + std::string(word) + " ") != kNowhere;
}

/// Whether a character can be part of a C++ name.
bool is_word_character(char c);

std::string lowercase(std::string_view text);  ///< Changes ASCII letters only.

/// Valid UTF-8 with no control character but "\n" and "\t". Anything else becomes U+FFFD.
std::string printable(std::string_view bytes);

/// printable() text that is safe in HTML content and in a quoted attribute.
std::string escape_html(std::string_view text);

/// One word for a shell command that a person will paste; quoted only if it has to be.
std::string shell_quote(std::string_view word);

}  // namespace cudalab
