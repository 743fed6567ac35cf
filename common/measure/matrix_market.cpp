#include "measure/matrix_market.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "measure/parse_float.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cudalab::measure {
namespace {

/// Goes through a text line by line and word by word, and knows which line to blame.
class WordReader {
 public:
  WordReader(std::string_view text, std::string name) : rest_(text), name_(std::move(name)) {}

  /// Moves to the next line that is not blank. False at the end.
  bool next_line() {
    while (!rest_.empty()) {
      const auto is_break = [](char c) { return c == '\n' || c == '\r'; };
      line_ = rest_.substr(0, std::find_if(rest_.begin(), rest_.end(), is_break) - rest_.begin());
      rest_.remove_prefix(line_.size());
      if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
      ++number_;
      skip_spaces();
      if (!line_.empty()) return true;
    }
    return false;
  }

  /// The same, past comments too.
  bool next_data_line() {
    while (next_line()) {
      if (!line_.starts_with('%')) return true;
    }
    return false;
  }

  /// The line's next word, which is there to give `what`.
  std::string_view word(const char* what) {
    if (line_.empty()) refuse(fmt::format("the {} is missing", what));
    const std::string_view found =
        line_.substr(0, std::find_if(line_.begin(), line_.end(), is_gap) - line_.begin());
    line_.remove_prefix(found.size());
    skip_spaces();
    return found;
  }

  std::size_t whole_number(const char* what) {
    const std::string_view digits = word(what);
    std::size_t number = 0;
    const auto [stop, error] = std::from_chars(past_plus(digits), end_of(digits), number);
    if (error == std::errc::result_out_of_range) refuse_word(what, digits, "is too large");
    if (error != std::errc() || stop != end_of(digits)) {
      refuse_word(what, digits, "is not a whole number in plain digits");
    }
    return number;
  }

  float value() {
    const std::string_view digits = word("value");
    const float number = parse_float(digits);
    if (std::isnan(number)) refuse_word("value", digits, "is not a number like -1.5 or 2e-3");
    if (std::isinf(number)) refuse_word("value", digits, "is too large for a float");
    return number;
  }

  /// Only a comment may follow `what`.
  void end_line(const char* what) const {
    if (line_.empty() || line_.starts_with('%')) return;
    refuse_word("text", line_, fmt::format("should not follow the {}", what));
  }

  [[noreturn]] void refuse(const std::string& why) const {
    throw UsageError(fmt::format("{}, line {}: {}", name_, number_, why));
  }

  [[noreturn]] void refuse_word(const char* what, std::string_view word,
                                const std::string& why) const {
    constexpr std::size_t kMostShown = 40;
    refuse(fmt::format("the {} \"{}{}\" {}", what, printable(word.substr(0, kMostShown)),
                       word.size() > kMostShown ? "..." : "", why));
  }

 private:
  static bool is_gap(char c) { return c == ' ' || c == '\t'; }
  static const char* end_of(std::string_view word) { return word.data() + word.size(); }

  void skip_spaces() {
    while (!line_.empty() && is_gap(line_.front())) line_.remove_prefix(1);
  }

  std::string_view rest_;
  std::string_view line_;
  std::string name_;
  std::size_t number_ = 0;
};

/// What the banner and the line of sizes say.
struct MatrixHeader {
  bool has_values = true;
  float mirror = 0;  ///< What an entry is multiplied by across the diagonal; 0 if it is not there.
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t entries = 0;
};

struct MatrixEntry {
  int row;
  int column;
  float value;
};

void read_banner(WordReader& reader, MatrixHeader& header) {
  const auto one_of = [&](const char* what, const std::vector<std::string>& known) {
    const std::string_view written = reader.word(what);
    std::string word = lowercase(written);
    if (std::find(known.begin(), known.end(), word) != known.end()) return word;
    reader.refuse_word(what, written,
                       fmt::format("is not supported{}. Expected: {}",
                                   word == "array" ? ", as it is dense" : "", join(known, ", ")));
  };
  // Some collections write only one percent sign.
  const std::string first = lowercase(reader.word("banner"));
  if (first != "%%matrixmarket" && first != "%matrixmarket") {
    reader.refuse("expected a banner like \"%%MatrixMarket matrix coordinate real general\"");
  }
  one_of("object", {"matrix"});
  one_of("format", {"coordinate"});
  header.has_values = one_of("field", {"real", "double", "integer", "pattern"}) != "pattern";
  const std::string symmetry = one_of("symmetry", {"general", "symmetric", "skew-symmetric"});
  header.mirror = symmetry == "general" ? 0 : symmetry == "symmetric" ? 1 : -1;
  reader.end_line("symmetry");
}

void require_within(const WordReader& reader, std::size_t count, const char* what, std::size_t most,
                    const MatrixLimits& limits) {
  if (count <= most) return;
  reader.refuse(
      fmt::format("{} {} are more than the limit of {}{}", count, what, most, limits.where));
}

void read_sizes(WordReader& reader, MatrixHeader& header, const MatrixLimits& limits) {
  if (!reader.next_data_line()) reader.refuse("the file ends before the matrix's size");
  header.rows = reader.whole_number("number of rows");
  header.columns = reader.whole_number("number of columns");
  header.entries = reader.whole_number("number of entries");
  reader.end_line("number of entries");
  require_within(reader, header.rows, "rows", limits.side, limits);
  require_within(reader, header.columns, "columns", limits.side, limits);
  require_within(reader, header.entries, "entries", limits.entries, limits);
  if (header.mirror != 0 && header.rows != header.columns) {
    reader.refuse(fmt::format("a symmetric matrix has to be square, and this one is {} by {}",
                              header.rows, header.columns));
  }
}

MatrixEntry read_entry(WordReader& reader, const MatrixHeader& header) {
  const auto index = [&](const char* what, std::size_t most) {
    const std::size_t number = reader.whole_number(what);
    if (number == 0 || number > most) {
      reader.refuse(
          fmt::format("{0} {1} is out of range: {0}s go from 1 to {2}", what, number, most));
    }
    return static_cast<int>(number - 1);
  };
  const MatrixEntry entry{index("row", header.rows), index("column", header.columns),
                          header.has_values ? reader.value() : 1};
  reader.end_line(header.has_values ? "value" : "column of a pattern");
  return entry;
}

std::vector<MatrixEntry> read_entries(WordReader& reader, const MatrixHeader& header,
                                      const MatrixLimits& limits) {
  std::vector<MatrixEntry> entries;  // It grows with the file, whatever the header claims.
  bool has_lower = false;
  bool has_upper = false;
  for (std::size_t done = 0; done < header.entries; ++done) {
    if (!reader.next_data_line()) {
      reader.refuse(fmt::format("the file ends after {} of its {} entries", done, header.entries));
    }
    const MatrixEntry entry = entries.emplace_back(read_entry(reader, header));
    if (header.mirror != 0 && entry.row != entry.column) {
      (entry.row > entry.column ? has_lower : has_upper) = true;
      if (has_lower && has_upper) {  // A file that lists both halves would count each twice.
        reader.refuse(
            "there are entries on both sides of the diagonal, so the banner should say "
            "\"general\"");
      }
      entries.push_back({entry.column, entry.row, header.mirror * entry.value});
    }
    require_within(reader, entries.size(), "entries, with their mirror images,", limits.entries,
                   limits);
  }
  if (reader.next_data_line()) {
    reader.refuse(fmt::format("there are more entries than the {} announced", header.entries));
  }
  return entries;
}

/// A counting sort by row.
problem::SparseMatrix compress(const std::vector<MatrixEntry>& entries, std::size_t rows) {
  problem::SparseMatrix matrix{std::vector<int>(rows + 1), std::vector<int>(entries.size()),
                               std::vector<float>(entries.size())};
  for (const MatrixEntry& entry : entries) ++matrix.row_start[entry.row + 1];
  std::partial_sum(matrix.row_start.begin(), matrix.row_start.end(), matrix.row_start.begin());
  std::vector<int> next = matrix.row_start;
  for (const auto& [row, column, value] : entries) {
    const int slot = next[row]++;
    matrix.column[slot] = column;
    matrix.value[slot] = value;
  }
  return matrix;
}

}  // namespace

problem::SparseMatrix parse_matrix_market(std::string_view text, const std::string& name,
                                          const MatrixLimits& limits) {
  if (text.starts_with("\x1f\x8b")) throw UsageError(name + " is compressed. Unpack it first");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw UsageError(name + " is UTF-16 text. Save it as UTF-8");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  WordReader reader(text, name);
  if (!reader.next_line()) throw UsageError(name + " is empty");
  MatrixHeader header;
  read_banner(reader, header);
  read_sizes(reader, header, limits);
  return compress(read_entries(reader, header, limits), std::max(header.rows, header.columns));
}

problem::SparseMatrix read_matrix_market(const std::string& file, const MatrixLimits& limits) {
  return parse_matrix_market(read_file(file, std::uintmax_t{2} << 30), file, limits);
}

}  // namespace cudalab::measure
