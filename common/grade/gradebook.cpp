#include "grade/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <initializer_list>

#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

using Columns = std::vector<std::size_t>;

constexpr std::string_view kDigits = "0123456789";
constexpr std::uint64_t kMaxGradebookBytes = 64 << 20;
constexpr std::size_t kRowsAboveHeader = 10;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == text.npos;
}

/// The columns whose title, in lower case, passes a test.
Columns columns_where(const Row& header, const std::function<bool(const std::string&)>& test) {
  Columns columns;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (test(lowercase(trim(header[column].value)))) columns.push_back(column);
  }
  return columns;
}

Columns columns_titled(const Row& header, std::initializer_list<std::string_view> titles) {
  return columns_where(header, [&](const std::string& title) {
    return std::find(titles.begin(), titles.end(), title) != titles.end();
  });
}

/// "Lab 4 (1234)"
bool is_canvas_assignment(const std::string& title) {
  const std::size_t open = title.rfind('(');
  return open != title.npos && title.ends_with(')') &&
         is_digits(title.substr(open + 1, title.size() - open - 2));
}

/// "Lab 4 [Total Pts: 10 Score] |1234"
bool is_blackboard_grade(const std::string& title) {
  const std::size_t bar = title.rfind('|');
  return bar != title.npos && is_digits(title.substr(bar + 1));
}

/// "Participant 12" in any language.
bool is_moodle_identifier(std::string_view cell) {
  const std::size_t number = cell.find_first_of(kDigits);
  return number != 0 && number != cell.npos && is_digits(cell.substr(number));
}

/// Fills in system and key columns if `book.header` is a header that we know.
bool recognize(Gradebook& book) {
  const Row& header = book.sheet.rows[book.header];
  const Columns id = columns_titled(header, {"id"});
  const Columns identifier = columns_titled(header, {"identifier"});
  const Columns username = columns_titled(header, {"username"});
  const bool has_next = book.header + 1 < book.sheet.rows.size();
  if (header.size() < 3) return false;
  if (!id.empty() && !columns_titled(header, {"student", "lastname"}).empty()) {
    book.system = System::canvas;
    book.id_column = id.front();
  } else if (!columns_where(header, is_blackboard_grade).empty()) {
    book.system = System::blackboard;
    book.id_column = username.empty() ? 2 : username.front();  // Titles follow the language.
  } else if (!identifier.empty()) {
    book.system = System::moodle;
    book.id_column = identifier.front();
  } else if (has_next && !header.back().value.empty() &&
             is_moodle_identifier(book.sheet.rows[book.header + 1].front().value)) {
    book.system = System::moodle;
  }
  book.alias_columns =
      columns_titled(header, {"sis user id", "sis login id", "integration id", "student id",
                              "username", "id number", "email address", "e-mail-adresse"});
  if (book.system == System::blackboard) book.alias_columns.push_back(book.id_column);
  return book.system != System::plain;
}

Gradebook find_header(std::string_view bytes) {
  std::string damage;
  for (const char separator : {'\t', ',', ';'}) {
    Gradebook book{read_sheet(bytes, separator)};
    for (; book.header < std::min(book.sheet.rows.size(), kRowsAboveHeader); ++book.header) {
      if (!recognize(book)) continue;
      if (!book.sheet.stray_quote) return book;
      damage = fmt::format("row {} has a stray quotation mark", book.sheet.rows.size() + 1);
      break;
    }
  }
  throw UsageError(!damage.empty() ? damage
                                   : "this is not a Canvas gradebook export, a Moodle grading "
                                     "worksheet or a Blackboard Grade Center download, as CSV or "
                                     "tab-separated text");
}

/// The number in "Lab 4", "lab04" or "LAB_4: ...".
std::optional<long> lab_number_in(const std::string& title) {
  for (std::size_t at = title.find("lab"); at != title.npos; at = title.find("lab", at + 1)) {
    const std::size_t next = title.find_first_not_of(" _-#", at + 3);
    if (next != title.npos && kDigits.find(title[next]) != kDigits.npos) {
      return std::strtol(&title[next], nullptr, 10);
    }
  }
  return std::nullopt;
}

Columns grade_columns(const Gradebook& book) {
  const Row& header = book.sheet.rows[book.header];
  if (book.system == System::moodle) return columns_titled(header, {"grade", "bewertung"});
  if (book.system == System::canvas) return columns_where(header, is_canvas_assignment);
  return columns_where(header, [](const std::string& title) {
    return is_blackboard_grade(title) && title.find(": up to ") == title.npos;  // A total.
  });
}

bool holds_grades(const Gradebook& book, std::size_t column) {
  return std::any_of(book.sheet.rows.begin(), book.sheet.rows.end(), [&](const Row& row) {
    return !value_at(row, book.id_column).empty() && read_number(value_at(row, column));
  });
}

std::size_t choose_column(const Gradebook& book, const ColumnChoice& choice) {
  const Row& header = book.sheet.rows[book.header];
  const Columns fillable = grade_columns(book);
  const auto those = [&](const std::function<bool(const std::string&)>& test) {
    Columns columns = fillable;
    std::erase_if(columns, [&](std::size_t at) { return !test(lowercase(header[at].value)); });
    return columns;
  };

  const std::string named = lowercase(trim(choice.title));
  Columns found;
  if (named.empty()) {
    // A worksheet is one assignment's. Elsewhere, a lone column with grades may be another's.
    const bool any_will_do =
        fillable.size() == 1 && (book.system == System::moodle || !holds_grades(book, fillable[0]));
    found = those([&](const std::string& title) {
      const std::optional<long> number = lab_number_in(title);
      if (number) return *number == choice.lab_number;
      return any_will_do || title.find(choice.lab_name) != title.npos;
    });
  } else {
    found = book.system == System::moodle
                ? columns_titled(header, {named})
                : those([&](const std::string& title) {
                    return title.starts_with(named + " (") || title.starts_with(named + " [");
                  });
    if (found.empty()) found = those([&](auto& title) { return title.find(named) != title.npos; });
  }
  if (found.size() == 1) return found.front();

  std::string message = found.empty() ? "no column is clearly the one to fill"
                                      : "several columns could be the one to fill";
  message += "; name one with --column, after making the assignment if it is not there yet";
  for (const std::size_t column : found.empty() ? fillable : found) {
    message += "\n  " + header[column].value;
  }
  throw UsageError(message);
}

/// The grade column's maximum, as the file spells it.
std::string maximum_text(const Gradebook& book) {
  const std::vector<Row>& rows = book.sheet.rows;
  if (book.system == System::blackboard) {
    const std::string& title = rows[book.header][book.grade_column].value;
    const std::size_t start = title.find_first_of(kDigits, title.rfind('['));
    if (start == title.npos || start > title.rfind(']')) return "";
    const std::string number =
        title.substr(start, title.find_first_not_of("0123456789.,", start) - start);
    const bool has_thousands = number.size() > 4 && number[number.size() - 4] == ',';  // "1,000".
    return has_thousands ? replace_all(number, ",", "") : number;
  }
  // Canvas has it in a row with no id near the top; Moodle has it beside every grade.
  const bool is_canvas = book.system == System::canvas;
  const Columns titled = columns_titled(rows[book.header], {"maximum grade"});
  const std::size_t column = titled.empty() ? book.grade_column + (is_canvas ? 0 : 1) : titled[0];
  for (std::size_t row = book.header + 1; row < std::min(rows.size(), book.header + 4); ++row) {
    const std::string_view cell = value_at(rows[row], column);
    if (read_number(cell) && (!is_canvas || value_at(rows[row], book.id_column).empty())) {
      return std::string(cell);
    }
  }
  return "";
}

}  // namespace

std::optional<double> read_number(std::string_view text) {
  std::string number(trim(text));
  if (number.find_first_of(kDigits) == number.npos) return std::nullopt;
  // The last mark is the decimal one, as the systems themselves read it.
  if (const std::size_t mark = number.find_last_of(".,"); mark != number.npos) {
    number = replace_all(replace_all(number.substr(0, mark), ",", ""), ".", "") + "." +
             number.substr(mark + 1);
  }
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  return *end == '\0' ? std::optional(value) : std::nullopt;
}

Gradebook read_gradebook(std::string_view bytes, const ColumnChoice& choice) {
  Gradebook book = find_header(bytes);
  book.grade_column = choose_column(book, choice);
  const std::string maximum = maximum_text(book);
  book.maximum = read_number(maximum);
  if (book.maximum == 0.0) book.maximum.reset();  // As for an assignment that is not for points.
  const std::size_t mark = maximum.find_last_of(".,");
  book.decimal_comma = mark != maximum.npos && maximum[mark] == ',';
  return book;
}

std::optional<Gradebook> open_gradebook(const fs::path& file, const ColumnChoice& choice,
                                        bool scale) {
  if (file.empty()) {
    if (scale || !choice.title.empty())
      throw UsageError("--column and --scale go with --gradebook");
    return std::nullopt;
  }
  const std::string bytes = read_file(file, kMaxGradebookBytes);
  try {
    Gradebook book = read_gradebook(bytes, choice);
    if (scale && !book.maximum) throw UsageError("--scale needs a column that states its maximum");
    book.file = file;
    return book;
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace cudalab::grade
