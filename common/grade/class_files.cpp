#include "grade/class_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grade/feedback_archive.hpp"
#include "grade/leaderboard.hpp"
#include "grade/similar_files.hpp"
#include "grade/table.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

std::string write_feedback_archive(const Store& store, const std::optional<RowIndex>& worksheet,
                                   Summary& summary) {
  const std::vector<ZipMember> members = feedback_archive(store, summary.marks, worksheet);
  if (members.empty()) return "";
  store.write("feedback.zip", make_zip(members));
  const bool may_have_groups =
      !worksheet && std::any_of(summary.marks.begin(), summary.marks.end(),
                                [](auto& mark) { return mark.student.system == System::moodle; });
  return fmt::format("  feedback.zip to upload, for {} students{}\n", members.size(),
                     may_have_groups ? " (for groups, first run again with --gradebook)" : "");
}

std::string write_leaderboard(const Ledger& ledger, Summary& summary) {
  ledger.store.write("leaderboard.csv", leaderboard_csv(summary.marks, ledger.terms.seed));
  if (std::none_of(summary.marks.begin(), summary.marks.end(),
                   [](const Mark& mark) { return mark.to_yardstick; })) {
    summary.remarks.emplace_back("the leaderboard is empty: no optional task was timed on a GPU");
  }
  return "  leaderboard.csv to show to the class\n";
}

/// Only a name's letters count, since a file of grades may guard it against spreadsheets.
std::string row_key(std::string_view name, const std::string& id) {
  return letters_of(name) + " " + id;
}

/// The points in a file that an earlier run wrote, by row_key().
std::map<std::string, std::string> points_in(const fs::path& file) {
  std::map<std::string, std::string> points;
  try {
    for (const TableRow& row : read_table(file, {{{"student"}}, {{"id"}}, {{"points"}}})) {
      points[row_key(row.cells[0], row.cells[1])] = row.cells[2];
    }
  } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): publish() tells of the edit.
  }
  return points;
}

}  // namespace

void publish_marks(const Store& store, const fs::path& name, std::string_view bytes,
                   Summary& summary) {
  const std::map<std::string, std::string> before = points_in(store.folder() / name);
  for (const Mark& mark : summary.marks) {
    const auto old = before.find(row_key(mark.student.name, mark.student.id));
    const std::string now = points_text(mark.points);
    if (old == before.end() || old->second.empty() || points_text(read_number(old->second)) == now)
      continue;
    summary.remarks.push_back(fmt::format("{}: had {} points, and now has {}",
                                          name_and_id(mark.student), old->second,
                                          now.empty() ? "no grade" : now));
  }
  publish(store, name, bytes, summary);
}

void write_class_files(const Ledger& ledger, const Download& download,
                       const std::optional<Gradebook>& book, const Roster& roster, bool scale) {
  const Store& store = ledger.store;
  Summary summary = ledger.merge(download);
  std::vector<std::string> tasks;
  tasks.reserve(ledger.lab.tasks.size());
  for (const course::Task& task : ledger.lab.tasks) tasks.push_back(task.name);
  publish_marks(store, "grades.csv", grades_csv(tasks, summary.marks), summary);

  std::string files = "  grades.csv, summary.html, feedback/ for the students, results/ for you\n";
  std::optional<RowIndex> index;
  if (book) files += publish_gradebook(store, *book, index.emplace(*book, roster), scale, summary);
  if (book && book->system != System::moodle) index.reset();
  files += write_feedback_archive(store, index, summary);
  if (ledger.terms.leaderboard) files += write_leaderboard(ledger, summary);
  write_similar_files(store, ledger.lab, summary);
  files += fmt::format(
      "  similar.csv with answers that are alike, as leads for you to read (pairs: {})\n",
      summary.similar.size());
  store.write("summary.html", to_html(summary, ledger.lab));
  print_outcome(ledger.lab.id, summary, store, files);
}

void publish(const Store& store, const fs::path& name, std::string_view bytes, Summary& summary) {
  if (const std::optional<fs::path> kept = store.publish(name, bytes)) {
    summary.remarks.push_back(
        fmt::format("{} had been edited. Your version is now {}, and the new one does not have "
                    "your changes; those in adjustments.csv last",
                    name.string(), kept->string()));
  }
}

std::string publish_gradebook(const Store& store, const Gradebook& book, const RowIndex& index,
                              bool scale, Summary& summary) {
  const Filling filling = fill_gradebook(book, index, summary.marks, scale);
  fs::path name = "gradebook" + book.file.extension().string();
  if (std::error_code absent; fs::equivalent(store.folder() / name, book.file, absent)) {
    name = "filled-" + name.string();
  }
  publish(store, name, filling.bytes, summary);
  for (const std::string& remark : filling.remarks) {
    summary.remarks.push_back("gradebook: " + remark);
  }
  return fmt::format("  {} to upload to {}, with {} grades in \"{}\"\n", name.string(),
                     name_of(book.system), filling.filled,
                     printable(book.sheet.rows[book.header][book.grade_column].value));
}

void print_outcome(const std::string& title, const Summary& summary, const Store& store,
                   const std::string& files) {
  if (!summary.remarks.empty()) {
    fmt::print("To look at:\n  {}\n\n", printable(join(summary.remarks, "\n  ")));
  }
  const auto graded = std::count_if(summary.marks.begin(), summary.marks.end(),
                                    [](const Mark& mark) { return mark.points.has_value(); });
  fmt::print("{}: {} of {} students have a grade.\n{}\nIn {}:\n{}", title, graded,
             summary.marks.size(), summary.details, store.folder().string(), files);
}

}  // namespace cudalab::grade
