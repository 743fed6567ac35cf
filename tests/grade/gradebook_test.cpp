#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "expectations.hpp"
#include "grade/encoding.hpp"
#include "grade/filling.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

using namespace cudalab;
using namespace cudalab::grade;

namespace {

const std::string kMark = "\xEF\xBB\xBF";
const ColumnChoice kLab4{"", 4, "conv1d"};

Mark mark(const std::string& name, const std::string& id, std::optional<double> points) {
  return {.student = {"", name, id}, .points = points, .max_points = 10};
}

Filling fill(const std::string& bytes, System download, std::vector<Mark> marks,
             bool scale = false) {
  for (Mark& each : marks) each.student.system = download;
  const Gradebook book = read_gradebook(bytes, kLab4);
  return fill_gradebook(book, RowIndex(book, {}), marks, scale);
}

std::string remarks_of(const Filling& filling) { return join(filling.remarks, "\n"); }

std::string canvas(const char* first, const char* second) {
  return fmt::format(
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab 14 (70),Lab 4 (71),Current Score\n"
      ",,,,,Manual Posting,Manual Posting,\n"
      "    Points Possible,,,,,5.00,10.00,(read only)\n"
      "\"One, Zoë\",1,0012345678901234567,one@example.edu,\"A\"\"\nB\",5.00,{},50\n"
      "\"=Two, B\",2,1,two,A,,{},\n"
      "\"Three, C\",3,,three,A,,EX,\n"
      "\"Four, D\",4,,four,A,,6.00,\n"
      "\"Student, Test\",9,,f00,A,,,\n",
      first, second);
}

std::string moodle(const char* first, const char* second, const char* third) {
  return kMark + fmt::format(
                     "ID,\"Vollständiger Name\",Status,Gruppe,Bewertung,Bestwertung,Feedback\n"
                     "Teilnehmer/in1,\"Ein O'Name\",x,Rot,{},\"10,00\",\"gut, weiter\"\n"
                     "Teilnehmer/in11,Zwei,x,Blau,{},\"10,00\",\n"
                     "Teilnehmer/in12,Drei,x,Blau,{},\"10,00\",\n",
                     first, second, third);
}

}  // namespace

TEST_CASE("Canvas: one column changes, in any dialect, and every other byte stays") {
  const std::vector marks{mark("one", "1", 7.5), mark("two", "2", 0), mark("three", "3", 10),
                          mark("four", "4", std::nullopt), mark("stranger", "55", 10)};
  const std::vector<std::string (*)(const std::string&)> dialects{
      [](const std::string& text) { return text; },
      [](const std::string& text) { return kMark + replace_all(text, "\n", "\r\n"); },
      [](const std::string& text) { return replace_all(text, ",", ";"); },
      [](const std::string& text) { return "sep=,\n" + text + "\n\n"; },
      [](const std::string& text) { return convert(text, "UTF-8", "CP1252").value_or(""); }};
  for (const auto dialect : dialects) {
    const Filling filling = fill(dialect(canvas("", "3.00")), System::canvas, marks);
    CHECK(filling.bytes == dialect(canvas("7.5", "0")));
    CHECK_MENTIONS(remarks_of(filling), "stranger (55): does not match");
    CHECK_MENTIONS(remarks_of(filling), "Test (9): no submission");
    CHECK_MENTIONS(remarks_of(filling), "0 replaces the earlier grade 3.00");
    CHECK_MENTIONS(remarks_of(filling), "\"EX\" is kept");
  }
}

TEST_CASE("folders match by login, and an id that two rows have matches neither") {
  const std::string blank = canvas("", "");
  CHECK(fill(blank, System::plain, {mark("", "ONE", 1), mark("", "two", 2)}).bytes ==
        canvas("1", "2"));
  CHECK(fill(blank, System::plain, {mark("", "1", 1)}).bytes == blank);
  CHECK(fill(blank, System::plain, {mark("", "two", 1), mark("", "2", 2)}).bytes == blank);
  CHECK(fill(blank, System::moodle, {mark("", "2", 1)}).bytes == blank);
}

TEST_CASE("Moodle: in German, with groups, and never above the maximum") {
  const std::string blank = moodle("", "", "");
  CHECK(fill(blank, System::moodle, {mark("Ein OName", "1", 7.5), mark("Zwei", "11", 11)}).bytes ==
        moodle("\"7,5\"", "10", ""));
  // The group's number is also the first student's.
  CHECK(fill(blank, System::moodle, {mark("Blau", "1", 4)}).bytes == moodle("", "4", "4"));
}

TEST_CASE("Moodle: as a spreadsheet saves it, with semicolons, decimal commas and moved columns") {
  const auto file = [](const char* grade) {
    return fmt::format(
        "Identifier;Full name;Maximum Grade;Grade;Last modified (grade)\n"
        "Participant 1;One;10,00;{};Monday, 2 March 2026, 10:00\n"
        "Participant 2;Two;10,00;;Monday, 2 March 2026, 10:00\n",
        grade);
  };
  CHECK(fill(file(""), System::moodle, {mark("One", "1", 7.5)}).bytes == file("7,5"));
}

TEST_CASE("Blackboard: UTF-16 with tabs, and scaled") {
  const auto file = [](const char* grade) {
    return convert(kMark + fmt::format("\"Last Name\"\t\"First Name\"\t\"Username\"\t"
                                       "\"Total [Total Pts: up to 100 Score] |1\"\t"
                                       "\"Conv1D [Total Pts: 100 Score] |2\"\r\n"
                                       "\"学\"\t\"生\"\t\"s_one\"\t\"\"\t\"{}\"\r\n",
                                       grade),
                   "UTF-8", "UTF-16LE")
        .value_or("");
  };
  const std::vector marks{mark("", "s_one", 7.5)};
  CHECK(fill(file("Needs Grading"), System::blackboard, marks, true).bytes == file("75"));
  CHECK_MENTIONS(remarks_of(fill(file(""), System::blackboard, marks)), "--scale");
}

TEST_CASE("Blackboard groups a maximum's thousands") {
  const Gradebook book = read_gradebook(
      "Last Name,First Name,Username,\"Lab 4 [Total Pts: 1,000 Score] |1\"\nA,B,a,\n", kLab4);
  CHECK(book.maximum == 1000);
  CHECK_FALSE(book.decimal_comma);
}

TEST_CASE("a maximum of 0 is none, so nothing is scaled to it") {
  CHECK_FALSE(
      read_gradebook("Student,ID,Section,Lab 4 (1)\nPoints Possible,,,0.00\n", kLab4).maximum);
}

TEST_CASE("a column is never guessed") {
  const std::string header = "Student,ID,Section,Lab 4 (1),Lab 4 report (2),Quiz (3)\n";
  CHECK_THROWS_AS(read_gradebook(header, kLab4), UsageError);
  CHECK(read_gradebook(header, {"lab 4"}).grade_column == 3);
  CHECK(read_gradebook(header, {"report"}).grade_column == 4);
  CHECK_THROWS_AS(read_gradebook(header, {"Section"}), UsageError);
  CHECK_THROWS_AS(read_gradebook("Student,ID,Section,Lab 3 (1)\n", kLab4), UsageError);
  const std::string lone = "Student,ID,Section,Homework (1)\nPoints Possible,,,10\nA,1,x,";
  CHECK(read_gradebook(lone, kLab4).grade_column == 3);
  CHECK_THROWS_AS(read_gradebook(lone + "7", kLab4), UsageError);
  CHECK_THROWS_AS(read_gradebook("a,b,c\n1,2,3\n", kLab4), UsageError);
  CHECK_THROWS_AS(read_gradebook(canvas("\"", ""), kLab4), UsageError);
}

TEST_CASE("filling any sheet changes just the cells that were asked for") {
  std::mt19937 random(3);
  const std::vector<std::string> spellings{"", "x", " x ", "\"\"", "\"a,\"\"\r\nb\"", "007"};
  for (int round = 0; round < 300; ++round) {
    std::string text;
    for (int row = 0; row < 4; ++row) {
      text += "id";
      for (auto cells = random() % 4; cells > 0; --cells) text += "," + spellings[random() % 6];
      text += std::vector{"\n", "\r\n", "\n\n", "\r"}[random() % 4];
    }
    const Sheet before = read_sheet(trim(text), ',');
    const Sheet after = read_sheet(with_numbers(before, 2, {{1, "1,5"}, {3, "1,5"}}), ',');
    REQUIRE(after.rows.size() == 4);
    for (std::size_t row = 0; row < 4; ++row) {
      for (std::size_t column = 0; column < 5; ++column) {
        const bool is_filled = column == 2 && row % 2 == 1;
        CHECK(std::string(value_at(after.rows[row], column)) ==
              std::string(is_filled ? "1,5" : value_at(before.rows[row], column)));
      }
    }
  }
}
