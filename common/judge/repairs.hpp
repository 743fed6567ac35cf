/// @file
/// Mends copies of files that nvcc accepts and clang does not, which is never the student's error.
#pragma once

#include <map>

#include "course/kit.hpp"
#include "judge/compiler.hpp"

namespace cudalab::judge {

/// What one file needs beyond the usual flags. No line of the student's moves.
class Repairs {
 public:
  /// The compiler runs in `directory`. Stand-ins for files go into `folder`.
  Repairs(const course::Kit& kit, fs::path directory, fs::path folder);

  [[nodiscard]] Arguments flags() const;

  /// Reads what clang has said of the file. True if there is something new to try.
  bool learn_from(const Exit& exit);

  /// What clang's last refusal comes to.
  [[nodiscard]] Finding explain(Finding refusal) const;

 private:
  bool stand_in_for_header(const std::string& output);
  bool mend_lines(const std::string& output);
  bool repeat_qualifiers(const std::string& output);
  bool turn_to_toolkit();

  /// Changes the lines of a stand-in for one of the student's files. False if they stay the same.
  template <class Edit>
  bool edit(const std::string& file, const Edit& change);

  const course::Kit& kit_;
  fs::path directory_;
  fs::path folder_;
  std::map<std::string, fs::path> mended_;
  Location first_absent_include_;
  std::string first_absent_header_;
  fs::path toolkit_;  // Its folder of headers, once those are in use.
};

}  // namespace cudalab::judge
