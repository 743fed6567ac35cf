#include "grade/sheet.hpp"

#include <boost/spirit/home/x3.hpp>
#include <utility>

#include "grade/encoding.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

/// Reads one cell as RFC 4180 has it, and moves `at` past it. A stray quotation mark is not passed.
std::string read_cell(const char*& at, const char* end, char separator) {
  namespace x3 = boost::spirit::x3;
  using x3::standard::char_;
  using x3::standard::lit;
  const auto in_quotes = lit('"') >> *(~char_('"') | (lit('"') >> char_('"'))) >> lit('"');
  const auto bare = *(~char_("\"\r\n") - lit(separator));
  std::string value;
  if (x3::parse(at, end, *lit(' ') >> in_quotes >> *lit(' '), value)) return value;
  value.clear();
  x3::parse(at, end, bare, value);
  return std::string(trim(value));
}

void split_into_rows(Sheet& sheet) {
  const char* const start = sheet.text.c_str();
  const char* const end = start + sheet.text.size();
  Row row;
  for (const char* at =
           start + (sheet.text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
       ; ++at) {
    const std::size_t begin = at - start;
    std::string value = read_cell(at, end, sheet.separator);
    row.push_back({std::move(value), begin, static_cast<std::size_t>(at - start)});
    if (*at == sheet.separator) continue;
    if (at != end && *at != '\r' && *at != '\n') {
      sheet.stray_quote = at - start;
      return;
    }
    if (row.size() > 1 || !row[0].value.empty()) sheet.rows.push_back(row);
    if (at == end) return;
    row.clear();
  }
}

}  // namespace

Sheet read_sheet(std::string_view bytes, char separator) {
  Sheet sheet{.text = std::string(bytes), .utf16 = utf16_order(bytes), .separator = separator};
  if (sheet.utf16 != nullptr) {
    auto text = convert(bytes, sheet.utf16, "UTF-8");
    if (!text) throw UsageError("the file starts as UTF-16 but is damaged or cut short");
    sheet.text = std::move(*text);
  }
  split_into_rows(sheet);
  return sheet;
}

std::string_view value_at(const Row& row, std::size_t column) {
  return column < row.size() ? std::string_view(row[column].value) : std::string_view();
}

std::string with_numbers(const Sheet& sheet, std::size_t column,
                         const std::map<std::size_t, std::string>& numbers) {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [index, number] : numbers) {
    const Row& row = sheet.rows[index];
    const bool is_short = column >= row.size();
    const Cell old = is_short ? Cell{"", row.back().end, row.back().end} : row[column];
    text.append(sheet.text, copied, old.begin - copied);
    if (is_short) text.append(column + 1 - row.size(), sheet.separator);
    const bool quote = sheet.text[old.begin] == '"' || number.find(sheet.separator) != number.npos;
    text += quote ? '"' + number + '"' : number;
    copied = old.end;
  }
  text.append(sheet.text, copied);
  return sheet.utf16 == nullptr ? text : convert(text, "UTF-8", sheet.utf16).value_or("");
}

}  // namespace cudalab::grade
