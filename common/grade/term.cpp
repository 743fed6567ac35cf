#include "grade/term.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grade/class_files.hpp"
#include "grade/scoring.hpp"
#include "support/csv.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

struct GradedLab {
  std::string id;
  double weight = 0;  ///< What full points add to the total.
  Roster roster;
  std::vector<Mark> marks{};
};

struct Person {
  Student student;
  std::vector<std::vector<const Mark*>> marks;  ///< For each lab.
};

GradedLab read_graded_lab(const course::Course& course, const std::string& argument,
                          const std::string& roster, std::vector<std::string>& remarks) {
  const std::size_t sign = fs::is_directory(argument) ? kNowhere : argument.rfind('=');
  const Store store(argument.substr(0, sign));
  if (!store.run())
    throw UsageError(store.folder().string() + " is not a folder that `grade` wrote");
  const course::Lab lab = course::find_lab(course, store.run()->lab);
  const std::optional<double> weight =
      sign == kNowhere ? required_points(lab) : read_number(argument.substr(sign + 1));
  if (!weight || *weight < 0)
    throw UsageError(argument + ": the weight must be a number, 0 or more");

  GradedLab graded{lab.id, *weight, open_roster(roster, store.folder())};
  const Decisions decisions = read_decisions(store, store.settings(), lab, graded.roster, {});
  remarks.insert(remarks.end(), decisions.remarks.begin(), decisions.remarks.end());
  for (const std::string& key : store.keys()) {
    const std::optional<Result> result = store.load(key);
    if (!result) throw UsageError(fmt::format("{}: the result of {} is damaged", argument, key));
    Mark& mark = graded.marks.emplace_back(mark_of(*result, lab));
    decisions.apply(mark);
  }
  return graded;
}

/// Whom a submitter's grade goes to.
std::vector<Student> owners_of(Student submitter, const Roster& roster,
                               const std::optional<RowIndex>& index) {
  // Moodle numbers its students anew for each assignment, so only their names last. The number
  // tells namesakes apart in that assignment's own worksheet.
  const Student numbered = submitter;
  if (submitter.system == System::moodle) submitter.id.clear();
  std::vector<Student> owners;
  if (index) {
    for (const std::size_t row : index->rows_of(submitter))
      owners.push_back(index->student_in(row));
    if (!owners.empty()) return owners;
    for (const std::size_t row : index->rows_of(numbered)) {
      const Student namesake = index->student_in(row);
      if (letters_of(namesake.name) == letters_of(numbered.name)) owners.push_back(namesake);
    }
    return owners;
  }
  for (const Roster::Member& member : roster.members_of(submitter)) {
    owners.push_back({"", member.id, member.id});
  }
  return owners.empty() ? std::vector{submitter} : owners;
}

std::map<std::string, Person> people_in(const std::vector<GradedLab>& labs,
                                        const std::optional<Gradebook>& book,
                                        std::vector<std::string>& remarks) {
  std::map<std::string, Person> people;
  for (std::size_t i = 0; i < labs.size(); ++i) {
    std::optional<RowIndex> index;
    if (book) index.emplace(*book, labs[i].roster);
    std::size_t strangers = 0;
    for (const Mark& mark : labs[i].marks) {
      const std::vector<Student> owners = owners_of(mark.student, labs[i].roster, index);
      if (owners.empty()) {
        ++strangers;
        remarks.push_back(fmt::format("{}: {} does not match one row of the gradebook", labs[i].id,
                                      name_and_id(mark.student)));
      }
      for (const Student& owner : owners) {
        Person& person = people[lowercase(owner.id.empty() ? owner.name : owner.id)];
        person.student = owner;
        person.marks.resize(labs.size());
        person.marks[i].push_back(&mark);
      }
    }
    if (strangers > 0 && strangers == labs[i].marks.size()) {  // It would count 0 for everyone.
      throw UsageError(
          fmt::format("no grade of {} matches a row of the gradebook. A roster can join them, with "
                      "each submitter's name and their id in the gradebook.",
                      labs[i].id));
    }
  }
  return people;
}

/// A lab that was not handed in counts 0. One that has no grade yet leaves the total open.
Mark total_of(const Person& person, const std::vector<GradedLab>& labs,
              std::vector<std::string>& remarks) {
  Mark total{.student = person.student, .points = 0};
  for (std::size_t i = 0; i < labs.size(); ++i) {
    const std::vector<const Mark*>& marks = person.marks[i];
    std::optional<double>& part = total.task_points.emplace_back();
    std::string remark;
    if (marks.empty()) {
      part = 0;
      remark = "nothing handed in, which counts 0";
    } else if (marks.size() > 1) {
      remark = "several submissions, so no total";
    } else if (!marks[0]->points) {
      remark = fmt::format("{}, so no total", name_of(marks[0]->standing));
    } else {
      part =
          marks[0]->max_points > 0 ? labs[i].weight * *marks[0]->points / marks[0]->max_points : 0;
    }
    if (!remark.empty()) {
      remarks.push_back(fmt::format("{}: {}: {}", name_and_id(person.student), labs[i].id, remark));
    }
    total.max_points += labs[i].weight;
    total.points = total.points && part ? std::optional(*total.points + *part) : std::nullopt;
  }
  return total;
}

std::string term_csv(const std::vector<GradedLab>& labs, const std::vector<Mark>& totals) {
  std::vector<std::vector<std::string>> rows{{"student", "id", "points", "max_points"}};
  for (const GradedLab& lab : labs) rows.front().push_back(lab.id);
  for (const Mark& total : totals) {
    rows.push_back({total.student.name, total.student.id, points_text(total.points),
                    points_text(total.max_points)});
    for (const auto& part : total.task_points) rows.back().push_back(points_text(part));
  }
  return csv_file(rows);
}

}  // namespace

int term(const TermOptions& options) {
  const course::Course course = course::find_course();
  const Store store(options.out);
  if (store.run()) throw UsageError("--out holds one lab's grades; name a folder for the term");
  const std::optional<Gradebook> book =
      open_gradebook(options.gradebook, {options.column, -1, "term"}, options.scale);
  Summary summary;
  std::vector<GradedLab> labs;
  for (const std::string& argument : options.labs) {
    GradedLab lab = read_graded_lab(course, argument, options.roster, summary.remarks);
    if (std::any_of(labs.begin(), labs.end(), [&](auto& other) { return other.id == lab.id; })) {
      throw UsageError(fmt::format("{} is given twice", lab.id));
    }
    labs.push_back(std::move(lab));
  }

  for (const auto& [id, person] : people_in(labs, book, summary.remarks)) {
    summary.marks.push_back(total_of(person, labs, summary.remarks));
  }
  std::string files = "  term.csv\n";
  publish_marks(store, "term.csv", term_csv(labs, summary.marks), summary);
  if (book) files += publish_gradebook(store, *book, RowIndex(*book, {}), options.scale, summary);
  print_outcome("The term", summary, store, files);
  return kExitSuccess;
}

}  // namespace cudalab::grade
