#include "graded_class.hpp"

namespace cudalab::grade {

TEST_CASE_FIXTURE(GradedClass, "students with no grade stay when another resubmits") {
  CHECK(
      points({{"a_1_10_scan.cu", "ptx"}, {"b_2_20_notes.pdf", ""}, {"c_3_30_scan.cu", "wrong"}}) ==
      "1: 2: 3:0");
  CHECK(points({{"c_3_31_scan-1.cu", "right"}}) == "1: 2: 3:10");
  CHECK_MENTIONS(remarks, "a (1): not_checked");
  CHECK_MENTIONS(remarks, "b (2): missing");
  CHECK_MENTIONS(remarks, "c (3): replaces an upload");

  write_file(out / "chosen/b_2/scan.cu", "right");
  CHECK(points({{"c_3_31_scan-1.cu", "right"}}) == "1: 2:10 3:10");
  fs::remove_all(out / "chosen");
  CHECK(points({{"b_2_20_notes.pdf", ""}}) == "1: 2: 3:10");
}

TEST_CASE_FIXTURE(GradedClass,
                  "an upload that the system dates earlier never replaces a later one") {
  const std::string attempt = "Lab_two_attempt_2026-03-0";
  for (const auto& [earlier, later] :
       {std::pair<std::string, std::string>("a_1_99_scan.cu", "a_1_100_scan-1.cu"),
        {attempt + "1-09-00-00_scan.cu", attempt + "2-08-00-00_scan.cu"}}) {
    fs::remove_all(out);
    const std::string best = points({{later, "right"}});
    CHECK(points({{earlier, "wrong"}}) == best);
    CHECK_MENTIONS(remarks, "an older upload");
  }
}

TEST_CASE_FIXTURE(GradedClass, "with no dates, an upload that was replaced stays so") {
  const std::string name = "A_1_assignsubmission_file/scan.cu";
  CHECK(points({{name, "wrong"}}) == "1:0");
  CHECK(points({{name, "right"}}) == "1:10");
  CHECK(points({{name, "wrong"}}) == "1:10");
  CHECK_MENTIONS(remarks, "an older upload");
  const fs::path kept = out / Store::upload_folder("A_1", store.load("A_1").value().replaces);
  CHECK(read_file(kept / "scan.cu") == "wrong");
  CHECK_MENTIONS(read_file(kept.string() + ".json"), "race");
}

TEST_CASE_FIXTURE(GradedClass, "a student may go back to an earlier file, or change their name") {
  CHECK(points({{"a_1_10_scan.cu", "right"}}) == "1:10");
  CHECK(points({{"a_1_11_scan.cu", "wrong"}}) == "1:0");
  CHECK(points({{"b_1_12_scan.cu", "right"}}) == "1:10");
  CHECK(points({{"a_1_11_scan.cu", "wrong"}}) == "1:10");
}

TEST_CASE_FIXTURE(GradedClass, "the same code, handed in again too late, is still on time") {
  settings = {"2026-03-01", "10%/day"};
  const std::string attempt = "Lab_two_attempt_2026-03-0";
  for (const auto& [first, again] :
       {std::pair<std::string, std::string>("a_1_10_scan.cu", "a_LATE_1_11_scan-1.cu"),
        {attempt + "1-09-00-00_scan.cu", attempt + "9-08-00-00_scan.cu"}}) {
    fs::remove_all(out);
    const std::string full = points({{first, "right"}});
    CHECK(points({{again, "right"}}) == full);
    CHECK(points({{again, "right"}}) == full);
    CHECK(points({{again, "right, and changed"}}) != full);
  }
}

TEST_CASE_FIXTURE(GradedClass, "what came between two uploads of the same code is the older") {
  CHECK(points({{"a_1_10_scan.cu", "right"}}) == "1:10");
  CHECK(points({{"a_1_12_scan.cu", "right"}}) == "1:10");
  CHECK(points({{"a_1_11_scan.cu", "wrong"}}) == "1:10");
}

TEST_CASE_FIXTURE(GradedClass, "a chosen file is not charged for a later upload that it hides") {
  settings = {"", "20%"};
  write_file(out / "chosen/a_1.cu", "right");
  CHECK(points({{"a_1_10_homework.cu", "right"}}) == "1:10");
  CHECK(points({{"a_LATE_1_11_scan.cu", "right too"}}) == "1:10");
  CHECK_MENTIONS(remarks, "a (1): has a newer upload");
}

TEST_CASE_FIXTURE(GradedClass, "an absent student's points follow the lab's") {
  CHECK(points({{"a_1_10_scan.cu", "right"}}) == "1:10");
  lab.tasks.front().points = 16;
  CHECK(points({{"b_2_20_scan.cu", "right"}}) == "1:16 2:16");
}

TEST_CASE_FIXTURE(GradedClass, "a later upload with no code takes no grade away") {
  CHECK(points({{"a_1_10_scan.cu", "right"}}) == "1:10");
  CHECK(points({{"a_1_11_report.pdf", ""}}) == "1:10");
  CHECK_MENTIONS(remarks, "no scan.cu among report.pdf");
}

TEST_CASE_FIXTURE(GradedClass, "one clone by itself keeps the id that it had in the class") {
  const ZipMember clone{"lab-a/.git/HEAD", ""};
  CHECK(points({clone, {"lab-a/scan.cu", "wrong"}, {"lab-b/.git/HEAD", ""}}) == "a:0 b:");
  CHECK(points({clone, {"lab-a/scan.cu", "right"}}) == "a:10 b:");
}

}  // namespace cudalab::grade
