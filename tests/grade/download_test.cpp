#include "grade/download.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <random>

#include "expectations.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

using namespace cudalab;
using namespace cudalab::grade;

namespace {

using Files = std::vector<ZipMember>;
using Outcomes = std::map<std::string, std::string>;

const Wanted kWanted{"conv1d.cu", "lab04_conv1d", "starter\n", {"conv1d.hpp"}};

/// From "name|id" to the chosen file's text, or to the standing.
Outcomes outcomes_of(const fs::path& path, const DownloadOptions& options = {}) {
  Spool spool;
  Outcomes outcomes;
  for (const Submission& it : read_download(path, kWanted, spool, options).submissions) {
    outcomes[it.student.name + "|" + it.student.id] =
        (it.code ? it.code->file.read() : name_of(it.standing)) +
        (it.student.late == true ? " (late)" : "");
  }
  return outcomes;
}

Download download_of(const Files& files) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "class.zip", make_zip(files));
  static Spool spool;
  return read_download(scratch.path() / "class.zip", kWanted, spool);
}

/// The same files must read alike as a zip in any order, as a folder, and wrapped in a folder.
void expect_outcomes(Files files, const Outcomes& expected) {
  const ScratchFolder scratch;
  for (const ZipMember& file : files)
    write_file(scratch.path() / "a folder" / file.path, file.bytes);
  CHECK(outcomes_of(scratch.path() / "a folder") == expected);

  std::mt19937 random(7);
  for (int round = 0; round < 3; ++round) {
    std::shuffle(files.begin(), files.end(), random);
    write_file(scratch.path() / "class.zip", make_zip(files));
    CHECK(outcomes_of(scratch.path() / "class.zip") == expected);
  }
  for (ZipMember& file : files) file.path = "week 4/" + file.path;
  files.push_back({"__MACOSX/week 4/._x", "litter"});
  write_file(scratch.path() / "class.zip", make_zip(files));
  CHECK(outcomes_of(scratch.path() / "class.zip") == expected);
}

}  // namespace

TEST_CASE("a Canvas download") {
  const std::string nested =
      make_zip({{"work/conv1d.cu", "nested"}, {"__MACOSX/work/._conv1d.cu", "litter"}});
  expect_outcomes({{"one_1_10_conv1d.cu", "plain"},
                   {"two_LATE_2_20_Conv1D-3.CU", "suffix"},
                   {"three_3_99_conv1d.cu", "earlier"},
                   {"three_3_100_conv1d-1.cu", "later"},
                   {"three_3_101_report.pdf", "report"},
                   {"学生_4_40_lab_4_5_work.zip", nested},
                   {"five_5_text.html", "typed in"},
                   {"six_6_60_homework.cu", "another name"},
                   {"_7_70_conv1d-0b0e7c52-1f0a-4c3e-9d55-3f8f1f6f9a10.cu", "uuid"},
                   {"LATE_anon_aB3x9_80_conv1d.cu", "anonymous"}},
                  {{"one|1", "plain"},
                   {"two|2", "suffix (late)"},
                   {"three|3", "later"},
                   {"学生|4", "nested"},
                   {"five|5", "missing"},
                   {"six|6", "missing"},
                   {"|7", "uuid"},
                   {"anon_aB3x9|anon_aB3x9", "anonymous (late)"}});
}

TEST_CASE("on Canvas, an upload replaces only one of the same name") {
  const auto zip = [](const char* text) { return make_zip({{"conv1d.cu", text}}); };
  expect_outcomes({{"one_1_10_conv1d.cu", "this"},
                   {"one_1_11_backup.zip", zip("or that")},
                   {"two_2_20_conv1d.cu", "this"},
                   {"two_2_21_conv1d_2.cu", "or that"},
                   {"three_3_30_Lab-4_work.zip", zip("earlier")},
                   {"three_3_31_lab-4_work-1.zip", zip("later")},
                   {"four_4_40_conv1d.cu", "beside a damaged archive"},
                   {"four_4_41_plots.zip", "cut"}},
                  {{"one|1", "ambiguous"},
                   {"two|2", "ambiguous"},
                   {"three|3", "later"},
                   {"four|4", "beside a damaged archive"}});
  const Download neither = download_of({{"one_1_10_homework.cu", ""}, {"one_1_11_notes.pdf", ""}});
  CHECK_MENTIONS(neither.submissions.at(0).cause, "homework.cu, notes.pdf");
}

TEST_CASE("an ending that Windows hides is no other name") {
  expect_outcomes({{"a/conv1d.cu.txt", "a"}, {"b/conv1d.cu.cu", "b"}, {"c/conv1d.cu.o", "c"}},
                  {{"a|a", "a"}, {"b|b", "b"}, {"c|c", "missing"}});
  CHECK(is_version_of("conv1d.cu-1.txt", "conv1d.cu"));  // As Canvas renames it.
}

TEST_CASE("an untouched or empty file is graded, and pointed out") {
  const Download download = download_of({{"a.cu", "starter\r\n"}, {"b.cu", ""}, {"c.cu", "work"}});
  CHECK(download.submissions.at(0).code.has_value());
  CHECK_MENTIONS(join(download.submissions.at(0).remarks, ""), "a.cu is the starter");
  CHECK_MENTIONS(join(download.submissions.at(1).remarks, ""), "b.cu is empty");
  CHECK(download.submissions.at(2).remarks.empty());
}

TEST_CASE("the headers that a file includes come along, and no others") {
  const auto headers_in = [](const Files& files) {
    const Download download = download_of(files);
    Outcomes headers;
    for (const auto& [path, file] : download.submissions.at(0).code.value().headers) {
      headers[path] = file.read();
    }
    return headers;
  };
  const std::string source =
      "#include \"conv1d.hpp\"\r\n # include \"util/a.cuh\" // mine\r\n#include <math.h>\r\n"
      "#include \"../outside.h\"\r\n";
  const std::string a = "#include \"b.h\"\n#include \"../C.h\"\n#include \"a.cuh\"";
  CHECK(headers_in({{"one.zip", make_zip({{"work/conv1d.cu", source},
                                          {"work/conv1d.hpp", "an edited contract"},
                                          {"work/util/a.cuh", a},
                                          {"work/util/b.h", "b"},
                                          {"work/c.h", "c"},
                                          {"work/Math.h", "not the system's"},
                                          {"work/unused.h", ""},
                                          {"outside.h", ""}})}}) ==
        Outcomes{{"util/a.cuh", a}, {"util/b.h", "b"}, {"C.h", "c"}});
  CHECK(headers_in({{"one_1_10_a.cuh", "earlier"},
                    {"one_1_11_conv1d.cu", source},
                    {"one_1_12_a-1.cuh", "later"}}) == Outcomes{{"util/a.cuh", "later"}});
}

TEST_CASE("a header is part of the hash, and of what makes two files differ") {
  const std::string source = "#include \"a.h\"";
  const Download download = download_of({{"a/conv1d.cu", source},
                                         {"a/a.h", "this"},
                                         {"b/conv1d.cu", source},
                                         {"b/a.h", "that"},
                                         {"c/conv1d.cu", source},
                                         {"c/old/conv1d.cu", source},
                                         {"c/old/a.h", ""}});
  CHECK(download.submissions.at(0).code.value().sha256 !=
        download.submissions.at(1).code.value().sha256);
  CHECK(download.submissions.at(2).standing == Standing::ambiguous);
}

TEST_CASE("a pipe is not called a link") {
  const ScratchFolder scratch;
  fs::create_directories(scratch.path() / "one");
  REQUIRE(mkfifo((scratch.path() / "one/conv1d.cu").c_str(), 0600) == 0);
  Spool pipes;
  const Download download = read_download(scratch.path(), kWanted, pipes);
  CHECK_MENTIONS(download.submissions.at(0).cause, "a pipe");
}

TEST_CASE("a Moodle download") {
  expect_outcomes({{"Student One_11_assignsubmission_file/conv1d.cu", "folder"},
                   {"Студент Два_12_assignsubmission_file_/src/conv1d (1).cu", "old folder"},
                   {"Student Three_13_assignsubmission_file_conv1d.cu", "flat"},
                   {"Student One_14_assignsubmission_file/conv1d.cu", "namesake"},
                   {"Five_15_assignsubmission_onlinetext/onlinetext.html", "typed in"},
                   {"Six_16_assignsubmission_file/a/conv1d.cu", "this"},
                   {"Six_16_assignsubmission_file/b/conv1d.cu", "or that"},
                   {". Seven_17_assignsubmission_file/conv1d.cu", "twice"},
                   {". Seven_17_assignsubmission_file/conv1d - Copy.cu", "twice"}},
                  {{"Student One|11", "folder"},
                   {"Студент Два|12", "old folder"},
                   {"Student Three|13", "flat"},
                   {"Student One|14", "namesake"},
                   {"Five|15", "missing"},
                   {"Six|16", "ambiguous"},
                   {". Seven|17", "twice"}});
}

TEST_CASE("a Blackboard download") {
  expect_outcomes(
      {{"Lab_4_1_s_one_attempt_2026-03-01-09-00-00.txt", "Name: One (Jr) (s_one)\r\nFiles:\r\n"},
       {"Lab_4_1_s_one_attempt_2026-03-01-09-00-00_conv1d.cu", "first"},
       {"Lab_4_1_s_one_attempt_2026-03-02-08-00-00_conv1d(1).cu", "second"},
       {"Lab_4_1_s_two_尝试_2026-03-01-09-00-00_conv1d.cu", "no receipt"},
       {"Lab_4_1_s_three_attempt_2026-03-01-09-00-00_conv1d.cu", "withdrawn"},
       {"Lab_4_1_s_three_attempt_2026-03-05-09-00-00.txt", "Name: Three (s_three)\n"}},
      {{"One (Jr)|s_one", "second"}, {"s_two|s_two", "no receipt"}, {"Three|s_three", "missing"}});
}

TEST_CASE("clones, folders and files") {
  const std::string in_place = "labs/lab04_conv1d/conv1d.cu";
  expect_outcomes({{"gpu-lab4-one/.git/config", ""},
                   {"gpu-lab4-one/" + in_place, "in place"},
                   {"gpu-lab4-one/build/conv1d.cu", "a leftover"},
                   {"gpu-lab4-two-b/.git/config", ""},
                   {"gpu-lab4-two-b/" + in_place, "starter\r\n"},
                   {"gpu-lab4-two-b/conv1d.cu", "elsewhere"},
                   {"three/solutions/lab04_conv1d/conv1d.cu", "the reference"},
                   {"team_1_2_x/conv1d.cu", "folder"},
                   {"team_1_2_x/.ipynb_checkpoints/conv1d.cu", "a backup"},
                   {"five.cu", "file"},
                   {"six.zip", make_zip({{"conv1d.cu", "zip"}})},
                   {".DS_Store", ""}},
                  {{"gpu-lab4-one|one", "in place"},
                   {"gpu-lab4-two-b|two-b", "ambiguous"},
                   {"three|three", "missing"},
                   {"team_1_2_x|team_1_2_x", "folder"},
                   {"five|five", "file"},
                   {"six|six", "zip"}});
}

TEST_CASE("a class of one is not taken for a wrapper, and the output is no student") {
  const ScratchFolder scratch;
  write_file(scratch.path() / "one/old/conv1d.cu", "old");
  write_file(scratch.path() / "one/new/conv1d.cu", "new");
  write_file(scratch.path() / "out/grades.csv", "");
  CHECK(outcomes_of(scratch.path(), {scratch.path() / "out/"}) ==
        Outcomes{{"one|one", "ambiguous"}});
}

TEST_CASE("links are listed and not followed") {
  const ScratchFolder scratch;
  write_file(scratch.path() / "private/conv1d.cu", "secret");
  fs::create_directories(scratch.path() / "class/one");
  fs::create_directories(scratch.path() / "class/two");
  fs::create_symlink(scratch.path() / "private/conv1d.cu", scratch.path() / "class/one/conv1d.cu");
  fs::create_symlink(scratch.path() / "private", scratch.path() / "class/two/src");
  fs::create_symlink(scratch.path() / "private", scratch.path() / "class/three");
  CHECK(outcomes_of(scratch.path() / "class") ==
        Outcomes{{"one|one", "unreadable"}, {"two|two", "missing"}, {"three|three", "unreadable"}});
}

TEST_CASE("what is past a limit costs that student alone, and the cause is named") {
  std::string deep = make_zip({{"conv1d.cu", "deep"}});
  for (int level = 0; level < kMaxNesting; ++level) deep = make_zip({{"inner.zip", deep}});
  const std::string whole = make_zip({{"conv1d.cu", "cut"}});
  const Download download = download_of({{"a.zip", deep},
                                         {"b.cu", std::string((kMaxSourceMiB << 20U) + 1, ' ')},
                                         {"c.zip", whole.substr(0, whole.size() / 2)},
                                         {"d.zip", make_zip({{"../../conv1d.cu", "outside"}})},
                                         {"e.zip", make_zip(Files(kMaxEntries + 1, {"empty", ""}))},
                                         {"f.cu", "fine"},
                                         {"../g.cu", "outside"},
                                         {"notes.txt", ""}});
  const std::vector<std::string> causes{"nested deeper", "limit of 1 MiB", "c.zip", "leads outside",
                                        "limit of 20000"};
  REQUIRE(download.submissions.size() == causes.size() + 1);
  for (std::size_t i = 0; i < causes.size(); ++i) {
    CHECK(download.submissions[i].standing == Standing::unreadable);
    CHECK_MENTIONS(download.submissions[i].cause, causes[i]);
  }
  CHECK(download.submissions.back().code.value().file.read() == "fine");
  CHECK(download.strays == std::vector<std::string>{"../g.cu", "notes.txt"});
}

TEST_CASE("any names give distinct keys that are safe as file names") {
  std::mt19937 random(1);
  const std::vector<std::string> pieces{"a", "A", " ", "_", ".", "-", "<", "=", "é", "字", "'"};
  std::map<std::string, std::string> files;
  while (files.size() < 300) {
    std::string name = "s";
    for (auto count = random() % 2 == 0 ? 3 : 90; count > 0; --count) {
      name += pieces[random() % pieces.size()];
    }
    files[name + "/conv1d.cu"] = name;
  }
  Files members;
  for (const auto& [path, text] : files) members.push_back({path, text});

  std::map<std::string, int> uses;
  for (const Submission& submission : download_of(members).submissions) {
    const std::string& key = submission.student.key;
    CHECK(submission.code.value().file.read() == submission.student.name);
    CHECK(key.find_first_of("/<=' ") == std::string::npos);
    CHECK(printable(key) == key);
    ++uses[lowercase(key)];
  }
  CHECK(uses.size() == files.size());
}

TEST_CASE("a download that is damaged or empty is refused") {
  const ScratchFolder scratch;
  CHECK_THROWS_AS(outcomes_of(scratch.path()), UsageError);
  const std::string zip = make_zip({{"a.cu", "a"}, {"b.cu", "b"}});
  write_file(scratch.path() / "cut.zip", zip.substr(0, zip.size() / 2));
  CHECK_THROWS_AS(outcomes_of(scratch.path() / "cut.zip"), UsageError);
}
