#include <fmt/core.h>

#include "grade/dates.hpp"
#include "grade/encoding.hpp"
#include "grade/filling.hpp"
#include "graded_class.hpp"
#include "support/process.hpp"

namespace cudalab::grade {
namespace {

const std::vector<ZipMember> kCanvasClass{
    {"a_1_10_scan.cu", "right"}, {"b_LATE_2_20_scan.cu", "right"}, {"c_3_30_scan.cu", "ptx"}};

ZipMember attempt_at(const std::string& user, const std::string& stamp) {
  return {fmt::format("Lab_{}_attempt_2026-03-{}_scan.cu", user, stamp), "right"};
}

TEST_CASE_FIXTURE(GradedClass, "an adjustment stands in every run, until it is taken back") {
  write_file(out / "adjustments.csv", "id,points,note\n2,7.5,\"<b>, on appeal\"\n3,9,\n");
  settings.late_penalty = "50%";
  CHECK(points(kCanvasClass) == "1:10 2:7.5 3:9");
  const Summary summary = grade({{"a_1_11_scan.cu", "wrong"}});
  CHECK_MENTIONS(grades_csv({"scan"}, summary.marks), "c,3,9,10,adjusted,");
  CHECK_MENTIONS(to_html(summary, lab), "&lt;b&gt;, on appeal");
  CHECK_MENTIONS(store.feedback("b_2"), "7.5 of 10 points");
  CHECK_MENTIONS(store.feedback("b_2"), "<b>, on appeal");
  CHECK_FALSE(mentions(remarks, "not_checked"));

  fs::remove(out / "adjustments.csv");
  CHECK(points({{"a_1_11_scan.cu", "wrong"}}) == "1:0 2:5 3:");
}

TEST_CASE_FIXTURE(GradedClass, "a table reads alike however it was saved") {
  for (const std::string& bytes :
       {std::string("\xEF\xBB\xBFNote;Points;ID\r\n;;\r\nx;7,5;1\r\n"),
        std::string("Adjustments\r\rid , points\r\"1.0\" , 7.50\r"),
        convert("\xEF\xBB\xBFid\tpoints\tnote\nA\t7.5\té", "UTF-8", "UTF-16LE").value_or("")}) {
    write_file(out / "adjustments.csv", bytes);
    CHECK(points({kCanvasClass[0]}) == "1:7.5");
  }
}

TEST_CASE_FIXTURE(GradedClass, "a faulty row is refused with its line, before anything changes") {
  const auto complaint = [&](const char* name, const std::string& text) {
    write_file(out / name, text);
    const std::string message = refusal([&] { grade(kCanvasClass); });
    fs::remove(out / name);
    return message;
  };
  for (const auto& [row, cause] : {std::pair("9,1,", "9 matches nobody"),
                                   {"2,11,", "the points must be a number from 0 to 10"},
                                   {"2,-1,", "the points"},
                                   {"2,,", "the points"},
                                   {"1,2,", "1 has an earlier row"},
                                   {"2,7,5,late", "more cells"},
                                   {"2,1,5\" disk", "a stray"},
                                   {"2,1,caf\xE9", "save the file as"}}) {
    CHECK_MENTIONS(complaint("adjustments.csv",
                             fmt::format("id,points,note\r\n1,1,\"a\r\nb\"\r\n\r\n{}", row)),
                   fmt::format("adjustments.csv:5: {}", cause));
  }
  CHECK_MENTIONS(complaint("adjustments.csv", "1,5,\n"), "the titles id,points,note");
  CHECK_MENTIONS(complaint("extensions.csv", "id,deadline\n1,03/04/2026\n"),
                 "extensions.csv:2: \"03/04/2026\" could be 2026-03-04");
  CHECK(store.keys().empty());
}

TEST_CASE("a date is read in any spelling that means one time") {
  const std::time_t time = read_date("2026-03-25 23:59:59");
  for (const char* text :
       {"2026-03-25", "2026-03-25T23:59", "25.03.2026 23:59", "3/25/26 11:59 PM", "25/03/2026",
        "25-Mar-26", "March 25, 2026", "Wednesday, 25 March 2026, 11:59 PM"}) {
    CHECK_MESSAGE(read_date(text) == time, std::string(text));
  }
  CHECK(read_date("2026-03-25T01:00:00+01:00") == read_date("2026-03-25 00:00:00Z"));
  CHECK(read_date("4/4/2026") == read_date("2026-04-04"));
  for (const char* text :
       {"", "46106", "2026-02-30", "2026-03-25 9", "2026-03-25 9:00 EST", "1/2/26"}) {
    CHECK_THROWS_AS(read_date(text), UsageError);
  }
}

TEST_CASE_FIXTURE(GradedClass, "lateness costs for each day begun, from each student's deadline") {
  settings = {"2026-03-01 23:59", "30%/day"};
  write_file(out / "extensions.csv", "id,deadline\nd,2026-03-04\nz,2026-03-09\n");
  CHECK(points({attempt_at("a", "01-23-59-59"), attempt_at("b", "02-00-00-00"),
                attempt_at("c", "03-00-00-00"), attempt_at("d", "05-08-00-00"),
                attempt_at("e", "20-00-00-00")}) == "a:10 b:7 c:4 d:7 e:0");
  CHECK_MENTIONS(store.feedback("c"), "costs 60% of the 10 points");
  CHECK_MENTIONS(store.feedback("d"), "extended to 2026-03-04 23:59");
  CHECK_MENTIONS(remarks, "extensions.csv:3: z matches nobody");
  CHECK_THROWS_AS(read_late_rule("", "10"), UsageError);
}

TEST_CASE_FIXTURE(GradedClass, "where there is only a mark, or nothing, the instructor is told") {
  settings = {"2026-03-01", "30%/day"};
  CHECK(points(kCanvasClass) == "1:10 2:7 3:");
  CHECK_MENTIONS(remarks, "b (2): marked late with no time, and charged for one day");
  write_file(out / "extensions.csv", "id,deadline\n2,2026-03-04\n");
  CHECK(points({{"d.cu", "right"}}) == "1:10 2:10 3: d:10");
  CHECK_MENTIONS(remarks, "have no time, so they lose no points: d");
}

TEST_CASE_FIXTURE(GradedClass, "Moodle's worksheet dates an upload, and the date is kept") {
  settings = {"2026-03-01", "10%/day"};
  book = read_gradebook(
      "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
      "Participant 1,A,Submitted for grading - 1 day late,,10,\"Tuesday, 3 March 2026, 9:00 AM\"\n",
      {});
  const ZipMember upload{"A_1_assignsubmission_file/scan.cu", "right"};
  CHECK(points({upload}) == "1:8");
  book.reset();
  CHECK(points({upload}) == "1:8");
}

TEST_CASE_FIXTURE(GradedClass,
                  "an extension in Moodle's worksheet holds, unless the table has one") {
  settings = {"2026-03-01", "10%/day"};
  book = read_gradebook(
      "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
      "Participant 1,A,\"Submitted for grading - Extension granted until: Friday, 6 March 2026, "
      "11:59 PM\",,10,\"Tuesday, 3 March 2026, 9:00 AM\"\n",
      {});
  const ZipMember upload{"A_1_assignsubmission_file/scan.cu", "right"};
  CHECK(points({upload}) == "1:10");
  book.reset();
  CHECK(points({upload}) == "1:10");
  write_file(out / "extensions.csv", "id,deadline\n1,2026-03-02\n");
  CHECK(points({upload}) == "1:9");
}

TEST_CASE_FIXTURE(GradedClass,
                  "a deadline in another zone than the uploads' times is pointed out") {
  settings = {"2026-03-01 23:59 -09:17", "10%/day"};
  points({{"A_1_assignsubmission_file/scan.cu", "right"}});
  CHECK_MENTIONS(remarks, "set TZ");
}

TEST_CASE_FIXTURE(GradedClass, "a clone is dated by the last commit to its code" *
                                   doctest::skip(!find_program("git"))) {
  const fs::path clone = scratch.path() / "clones/a";
  const auto commit = [&](const char* file, const char* text, const char* date) {
    write_file(clone / file, text);
    for (const Arguments& step : {Arguments{"init"}, {"add", "."}, {"commit", "-m", file}}) {
      output_of({Arguments{"git", "-c", "user.name=a", "-c", "user.email=a@example.edu"} + step,
                 clone,
                 {{"GIT_COMMITTER_DATE", date}, {"GIT_CONFIG_GLOBAL", "/dev/null"}}});
    }
  };
  commit("src/scan.cu", "#include \"a.h\"", "2026-03-01T10:00:00+01:00");
  commit("src/a.h", "", "2026-03-02T10:00:00+01:00");
  commit("next_lab.cu", "", "2026-03-09T10:00:00+01:00");
  write_file(clone / ".git/config", "git would stop here, if it read this");
  const Download download = read_download(clone.parent_path(), wanted, code);
  CHECK(download.submissions.at(0).student.receipt.time == "2026-03-02T10:00:00+01:00");
}

TEST_CASE_FIXTURE(GradedClass, "a roster leads from GitHub names and groups to rows") {
  const std::string blank =
      "Student,ID,SIS Login ID,Lab (1)\nA,1,a@example.edu,\nB,2,b,\nC,345,c,\nD,12,d,\n";
  book = read_gradebook(blank, {});
  write_file(out / kRosterName, "submitter,id\nTwo-B,a\nb,d\nx_12,2\nx_12,345\nleft,99\n");
  grade({{"lab-two-b/scan.cu", "right"}});
  const Summary summary = grade({{"x_12_345_678_scan.cu", "wrong"}});
  const Filling filling =
      fill_gradebook(*book, RowIndex(*book, Roster(out / kRosterName)), summary.marks, false);
  CHECK(filling.bytes ==
        "Student,ID,SIS Login ID,Lab (1)\nA,1,a@example.edu,10\nB,2,b,0\nC,345,c,0\nD,12,d,\n");
  CHECK_MENTIONS(join(filling.remarks, "\n"), "roster.csv:6: 99 does not match");
  CHECK_MENTIONS(remarks, "roster.csv:6: the submitter matches nobody");
}

TEST_CASE_FIXTURE(GradedClass, "with no roster, a Canvas name with two readings is pointed out") {
  CHECK(points({{"a_1_5000_scan.cu", "right"},
                {"x_12_345_5001_scan.cu", "right"},
                {"y_7_5002_2026_work.zip", make_zip({{"scan.cu", "right"}})}}) ==
        "1:10 345:10 7:10");
  CHECK_MENTIONS(remarks, "x_12_345_5001_scan.cu is read as the group's");
}

}  // namespace
}  // namespace cudalab::grade
