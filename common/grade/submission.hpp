/// @file
/// Who handed in what, as plain data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grade/code.hpp"
#include "grade/naming.hpp"

namespace cudalab::grade {

/// What a download says about the upload that counts. Each is empty where it does not say.
struct Receipt {
  std::string order{};  ///< Later uploads sort after earlier ones.
  std::string time{};   ///< As read_date() takes it.
  std::string
      attachment{};         ///< Canvas: the number and the name of the graded file, "678_work.zip".
  std::string extension{};  ///< Moodle: the student's own deadline, as read_date() takes it.
  bool is_backdated =
      false;  ///< Whether the time is that of an earlier upload, which still counts.
};

struct Student {
  std::string key;                ///< Unique in the class, and safe as a file's name.
  std::string name;               ///< As the download spells it.
  std::string id;                 ///< What a gradebook knows the student by.
  std::optional<bool> late{};     ///< Empty where the download does not say.
  System system = System::plain;  ///< Where the id comes from.
  Receipt receipt{};
};

/// The `status` column of grades.csv. Only the first two come with points.
enum class Standing : std::uint8_t {
  graded,
  compile_error,
  not_checked,  ///< This machine cannot judge a required task.
  error,        ///< The grader or the machine failed.
  missing,
  ambiguous,
  unreadable,
};

constexpr std::array kStandingNames{"graded",  "compile_error", "not_checked", "error",
                                    "missing", "ambiguous",     "unreadable"};

constexpr const char* name_of(Standing standing) {
  return kStandingNames.at(static_cast<std::size_t>(standing));
}

/// The code to grade, or why there is none.
struct Submission {
  Student student;
  Standing standing = Standing::graded;  ///< Or `missing`, `ambiguous` or `unreadable`.
  std::string cause{};
  std::string path{};  ///< Within the download.
  std::optional<Code> code{};
  std::vector<std::string> remarks{};  ///< What else the instructor should know.
};

}  // namespace cudalab::grade
