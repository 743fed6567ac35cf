#include "grade/naming.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <regex>

#include "grade/archive.hpp"
#include "support/text.hpp"

namespace cudalab::grade {
namespace {

constexpr std::array kSystemNames{"plain", "Canvas", "Moodle", "Blackboard"};

/// No file system allows more, and std::regex recurses once for each character.
constexpr std::size_t kLongestName = 1024;

constexpr const char* kCanvasMark = R"(-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})";

std::string sortable(const std::string& number) { return fmt::format("{:0>24}", number); }

std::optional<Label> canvas_label(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?(anon_[A-Za-z0-9]{5})_(\d+)_(.*))");
  static const std::regex named(
      R"((.*?)_((?:LATE|late)_)?(\d+)_(?:(\d+)_(.*)|(?:text|link)\.html))");
  std::smatch part;
  if (std::regex_match(name, part, anonymous)) {
    // With its prefix, an anonymous id that is all digits cannot pass for a student's.
    return Label{part[2], part[2], sortable(part[3]), part[4], part[1].matched};
  }
  if (!std::regex_match(name, part, named)) return std::nullopt;
  const std::string original = part[5].matched ? part[5].str() : name.substr(name.rfind('_') + 1);
  return Label{part[1], part[3], sortable(part[4]), original, part[2].matched};
}

std::optional<Label> moodle_label(const std::string& name) {
  static const std::regex pattern(R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*))");
  std::smatch part;
  if (!std::regex_match(name, part, pattern)) return std::nullopt;
  return Label{.student = part[1], .id = part[2], .original = part[3]};
}

std::optional<Label> blackboard_label(const std::string& name) {
  // The word before the time is "attempt", in the course's language.
  static const std::regex pattern(R"((.+?)_[^_\d]+_(\d{4}(?:-\d\d){5})(?:_(.*)|\.txt))");
  std::smatch part;
  if (!std::regex_match(name, part, pattern)) return std::nullopt;
  std::string time = part[2];
  time[10] = ' ';
  time[13] = time[16] = ':';
  return Label{.student = part[1], .attempt = part[2], .original = part[3], .time = time};
}

std::optional<Label> plain_label(const std::string& name, bool is_folder) {
  if (is_folder) return Label{name};
  const std::size_t suffix = lowercase(name).ends_with(".cu") ? 3 : archive_suffix_size(name);
  if (suffix == 0) return std::nullopt;
  return Label{.student = name.substr(0, name.size() - suffix), .original = name};
}

}  // namespace

std::string_view name_of(System system) {
  return kSystemNames.at(static_cast<std::size_t>(system));
}

std::optional<System> system_named(std::string_view name) {
  for (std::size_t i = 0; i < kSystemNames.size(); ++i) {
    if (lowercase(kSystemNames.at(i)) == name) return static_cast<System>(i);
  }
  return std::nullopt;
}

std::optional<Label> read_label(System system, std::string_view name, bool is_folder) {
  if (name.size() > kLongestName) return std::nullopt;
  const std::string text(name);
  switch (system) {
    case System::canvas:
      return canvas_label(text);
    case System::moodle:
      return moodle_label(text);
    case System::blackboard:
      return blackboard_label(text);
    case System::plain:
      break;
  }
  return plain_label(text, is_folder);
}

std::optional<Label> read_group_label(std::string_view name) {
  static const std::regex numbered(R"((\d+)_(.*)|(?:text|link)\.html)");
  const std::optional<Label> first = read_label(System::canvas, name, false);
  std::smatch part;
  if (!first || first->late || first->id == first->student || first->attempt == sortable("") ||
      !std::regex_match(first->original, part, numbered)) {
    return std::nullopt;
  }
  return Label{first->student + "_" + first->id,
               first->attempt.substr(first->attempt.find_first_not_of('0')), sortable(part[1]),
               part[2].matched ? part[2].str() : first->original};
}

std::string letters_of(std::string_view name) {
  std::string letters = lowercase(name);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && !std::isalnum(c); });
  return letters;
}

bool is_version_of(std::string_view name, std::string_view wanted) {
  static const std::regex marks(fmt::format(
      R"((?:{0}|[_ ]\d{{1,3}}| ?\(\d+\)|(?: -)? copy){{0,4}}\.cu(?:(?:{0})?\.(?:cu|txt))?)",
      kCanvasMark));
  const std::string lower = lowercase(name);
  const std::string stem = lowercase(wanted.substr(0, wanted.rfind('.')));
  return name.size() <= kLongestName && lower.starts_with(stem) &&
         std::regex_match(lower.substr(stem.size()), marks);
}

std::string first_upload_name(std::string_view name) {
  static const std::regex mark(fmt::format(R"((?:{})(?=(?:\.[a-z0-9]+)+$))", kCanvasMark));
  return std::regex_replace(lowercase(name.substr(0, kLongestName)), mark, "");
}

}  // namespace cudalab::grade
