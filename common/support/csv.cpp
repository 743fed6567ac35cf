#include "support/csv.hpp"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "support/text.hpp"

namespace cudalab {
namespace {

bool is_formula(const std::string& cell) {
  char* end = nullptr;
  std::strtod(cell.c_str(), &end);
  return trim(cell).find_first_of("=+-@") == 0 && *end != '\0';
}

}  // namespace

std::string csv_line(const std::vector<std::string>& cells) {
  std::ostringstream line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line << ',';
    const std::string text = is_formula(cell) ? "'" + cell : cell;
    if (text.find_first_of(",;\"\t\r\n") == kNowhere) {
      line << text;
    } else {
      line << std::quoted(text, '"', '"');
    }
  }
  return line.str() + '\n';
}

std::string csv_file(const std::vector<std::vector<std::string>>& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) text += csv_line(row);
  const bool is_ascii =
      std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
  return is_ascii ? text : std::string(kByteOrderMark) + text;
}

}  // namespace cudalab
