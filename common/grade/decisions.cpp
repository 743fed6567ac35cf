#include "grade/decisions.hpp"

#include <fmt/core.h>

#include <set>

#include "grade/dates.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

/// Finds a student's key by their id, or else by their name, their key or their id in the roster.
class Directory {
 public:
  Directory(const Store& store, const Download& download, const Roster& roster) {
    std::map<std::string, Student> students;
    for (const Submission& it : download.submissions) students[it.student.key] = it.student;
    for (const std::string& key : store.keys()) {
      if (students.contains(key)) continue;
      if (const std::optional<Result> result = store.load(key)) {
        students[key] = result->submission.student;
      }
    }
    for (const auto& [key, student] : students) {
      by_id_[lowercase(student.id)].insert(key);
      by_alias_[lowercase(student.name)].insert(key);
      by_alias_[lowercase(key)].insert(key);
      const std::vector<Roster::Member> members = roster.members_of(student);
      for (const Roster::Member& member : members) roster_lines_used.insert(member.place);
      if (members.size() == 1) by_alias_[lowercase(members[0].id)].insert(key);
    }
  }

  /// Empty if the row's first cell is nobody's. Throws UsageError if it is in doubt.
  [[nodiscard]] std::string key_in(const TableRow& row) const {
    const std::string& id = row.cells.front();
    if (id.empty()) row.refuse("the id is empty");
    for (const Index* index : {&by_id_, &by_alias_}) {
      const auto found = index->find(lowercase(id));
      if (found == index->end()) continue;
      const std::vector<std::string> keys(found->second.begin(), found->second.end());
      if (keys.size() == 1) return keys.front();
      row.refuse(fmt::format("{} could be {}; write one of those", id, join(keys, " or ")));
    }
    return "";
  }

  std::set<std::string> roster_lines_used;

 private:
  using Index = std::map<std::string, std::set<std::string>>;

  Index by_id_;
  Index by_alias_;
};

std::string nobody_is(const TableRow& row) {
  return row.cells.front() + " matches nobody who has handed in (see `id` in grades.csv)";
}

template <class Value>
void add_once(std::map<std::string, Value>& values, const std::string& key, const Value& value,
              const TableRow& row) {
  if (!values.emplace(key, value).second) row.refuse(row.cells.front() + " has an earlier row too");
}

void add_adjustment(Decisions& decisions, const TableRow& row, const std::string& key,
                    const course::Lab& lab) {
  double most = 0;
  for (const course::Task& task : lab.tasks) most += task.points;
  const std::optional<double> points = read_number(row.cells[1]);
  if (!points || *points < 0 || *points > most) {
    row.refuse(fmt::format("the points must be a number from 0 to {}, not \"{}\"",
                           points_text(most), row.cells[1]));
  }
  if (key.empty()) row.refuse(nobody_is(row));
  add_once(decisions.adjustments, key, {*points, row.cells[2]}, row);
}

void add_extension(Decisions& decisions, const TableRow& row, const std::string& key) {
  std::time_t deadline = 0;
  try {
    deadline = read_date(row.cells[1]);
  } catch (const UsageError& error) {
    row.refuse(error.what());
  }
  // One who has an extension has often not handed in yet, which must not hold up the class.
  if (key.empty()) {
    decisions.remarks.push_back(row.place + ": " + nobody_is(row));
  } else {
    add_once(decisions.extensions, key, deadline, row);
  }
}

}  // namespace

void Decisions::apply(Mark& mark) const {
  const std::string& key = mark.student.key;
  const std::optional<double> earned = mark.points;
  const bool is_adjusted = adjustments.contains(key);
  const std::optional<std::time_t> extension =
      extensions.contains(key) ? extensions.at(key) : granted_extension(mark.student);
  if (extension) {
    mark.notes.push_back(fmt::format("The deadline was extended to {}.", date_text(*extension)));
  }
  apply_late_rule(mark, is_adjusted ? LateRule{late.deadline} : late, extension);
  if (!is_adjusted) return;

  const auto& [points, note] = adjustments.at(key);
  if (earned > points) {
    mark.remarks.push_back(fmt::format("is adjusted to {}, and the checker gives {}",
                                       points_text(points), points_text(earned)));
  }
  mark.points = points;
  mark.adjusted = true;
  mark.notes.push_back(fmt::format("The instructor set the points to {} (the checker gave {}){}",
                                   points_text(points), earned ? points_text(earned) : "no grade",
                                   note.empty() ? "." : ": " + note));
}

Decisions read_decisions(const Store& store, const Settings& settings, const course::Lab& lab,
                         const Roster& roster, const Download& download) {
  Decisions decisions{read_late_rule(settings.deadline, settings.late_penalty)};
  const Directory directory(store, download, roster);
  const Column id{{"id"}};
  for (const TableRow& row : read_table(store.folder() / "adjustments.csv",
                                        {id, {{"points"}}, {{"note", "notes"}, false}})) {
    add_adjustment(decisions, row, directory.key_in(row), lab);
  }
  for (const TableRow& row : read_table(store.folder() / "extensions.csv", {id, {{"deadline"}}})) {
    add_extension(decisions, row, directory.key_in(row));
  }
  std::vector<std::string> unused;
  for (const Roster::Member& member : roster.everyone()) {
    if (!directory.roster_lines_used.contains(member.place)) unused.push_back(member.place);
  }
  if (!unused.empty())
    decisions.remarks.push_back(first_few(unused) +
                                ": the submitter matches nobody who has handed in");
  return decisions;
}

}  // namespace cudalab::grade
