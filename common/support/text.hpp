/// @file
/// Small jobs on strings, above all making other people's text safe to show.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudalab {

/// What a search in a string returns when it finds nothing.
constexpr std::size_t kNowhere = std::string::npos;

/// Drops a UTF-8 byte order mark and turns every line ending into "\n".
std::string normalize_text(std::string_view bytes);

/// The parts between separators. A final separator does not start another.
std::vector<std::string> split(std::string_view text, char separator);
inline std::vector<std::string> split_lines(std::string_view text) { return split(text, '\n'); }
std::string first_line(std::string_view text);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string_view trim(std::string_view text);

/// Groups the digits of a whole number, as in "1,048,576".
std::string with_commas(std::string digits);

/// Whether a character can be part of a C++ name.
bool is_word_character(char c);

/// " Did you mean `x`?" if a candidate is near, and otherwise a sentence that lists them all.
std::string suggest(std::string_view typed, const std::vector<std::string>& candidates);
std::string lowercase(std::string_view text);  ///< Changes ASCII letters only.

/// Valid UTF-8 with no control character but "\n" and "\t". Anything else becomes U+FFFD.
std::string printable(std::string_view bytes);

/// printable() text that is safe in HTML content and in a quoted attribute.
std::string escape_html(std::string_view text);

/// One word for a shell command that a person will paste; quoted only if it has to be.
std::string shell_quote(std::string_view word);

/// The candidate that `typed` is most likely a slip for, if any is near.
std::optional<std::string> closest(std::string_view typed,
                                   const std::vector<std::string>& candidates);

}  // namespace cudalab
