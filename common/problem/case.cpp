#include "problem/case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace cudalab::problem {
namespace {

const Value* find_named(const Case& values, const std::string& name) {
  const auto found = std::find_if(values.begin(), values.end(),
                                  [&](const Value& value) { return value.name == name; });
  return found == values.end() ? nullptr : &*found;
}

std::string describe(const Range& range) {
  const char* kind = range.step == 2 && range.least % 2 == 1 ? "an odd" : "a whole";
  const std::string text = fmt::format("{} number from {} to {}", kind, range.least, range.most);
  return range.step == 1 ? text : fmt::format("{}, in steps of {}", text, range.step);
}

}  // namespace

Case::Case(std::initializer_list<Value> values) : std::vector<Value>(values) {}

Cases::Cases(std::initializer_list<Case> cases) : std::vector<Case>(cases) {}

Cases::Cases(const std::vector<std::size_t>& sizes)
    : std::vector<Case>(sizes.begin(), sizes.end()) {}

Cases operator+(Cases first, const Cases& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Cases combinations(const Cases& left, const Cases& right) {
  Cases all;
  for (const Case& start : left) {
    for (const Case& end : right) {
      Case& both = all.emplace_back(start);
      both.insert(both.end(), end.begin(), end.end());
    }
  }
  return all;
}

Case parse_case(std::string_view text) {
  Case values;
  for (const std::string& item : split(text.substr(0, text.find(';')), ',')) {
    const std::size_t equals = std::min(item.find('='), item.size());
    Value value(std::string(trim(item.substr(std::min(equals + 1, item.size())))));
    value.name = trim(item.substr(0, equals));
    if (value.name.empty() || value.text.empty()) {
      throw UsageError(fmt::format("`{}` is not NAME=VALUE, as in n=513,taps=3", trim(item)));
    }
    if (find_named(values, value.name) != nullptr) {
      throw UsageError(fmt::format("`{}` is given twice", value.name));
    }
    values.push_back(value);
  }
  if (values.empty()) throw UsageError("a case is NAME=VALUE, as in n=513,taps=3");
  return values;
}

std::optional<std::size_t> parse_count(const std::string& text) {
  const bool power = text.starts_with("2^");
  const char* end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data() + (power ? 2 : 0), end, value);
  // "10.000" is ten thousand to half the world, so a point is allowed only before an exponent.
  const bool ambiguous = text.find('.') != text.npos && text.find_first_of("eE") == text.npos;
  if (error != std::errc() || stop != end || ambiguous) return std::nullopt;
  if (power) value = std::exp2(value);
  if (value < 0 || value >= 0x1p53 || value != std::trunc(value)) return std::nullopt;
  return static_cast<std::size_t>(value);
}

std::optional<sim::Shape> parse_block(const std::string& text) {
  const std::size_t cross = text.find_first_of("xX");
  if (cross == kNowhere) return std::nullopt;
  const std::size_t x = parse_count(text.substr(0, cross)).value_or(0);
  const std::size_t y = parse_count(text.substr(cross + 1)).value_or(0);
  if (x == 0 || y == 0 || x > kMaxThreads / y) return std::nullopt;
  return sim::Shape{static_cast<unsigned>(x), static_cast<unsigned>(y)};
}

std::size_t Parameters::number(const std::string& name, Range legal) {
  const std::optional<std::size_t> value = parse_count(find(name).value_or(""));
  if (!value || *value < legal.least || *value > legal.most ||
      (*value - legal.least) % legal.step != 0) {
    refuse(name, describe(legal));
  }
  record(name, std::to_string(*value));
  return *value;
}

std::string Parameters::choice(const std::string& name, const std::vector<std::string>& words) {
  std::string word = find(name).value_or(words.front());
  if (std::count(words.begin(), words.end(), word) == 0) refuse(name, join(words, " or "));
  record(name, word);
  return word;
}

sim::Shape Parameters::block_shape(const std::string& name) {
  const std::optional<sim::Shape> shape = parse_block(find(name).value_or(""));
  if (!shape) refuse(name, fmt::format("a shape such as 32x8, of 1 to {} threads", kMaxThreads));
  record(name, fmt::format("{}x{}", shape->x, shape->y));
  return *shape;
}

void Parameters::require_all_used() const {
  for (const Value& value : given_) {
    if (value.name.empty() || find_named(used_, value.name) != nullptr) continue;
    std::vector<std::string> names;
    for (const Value& known : used_) names.push_back(known.name);
    throw UsageError(
        fmt::format("there is no parameter `{}`.{}", value.name, suggest(value.name, names)));
  }
}

bool Parameters::matches(const Case& other) const {
  const auto [mine, theirs] =
      std::mismatch(used_.begin(), used_.end(), other.begin(), other.end(),
                    [](const Value& a, const Value& b) { return a.text == b.text; });
  return mine == used_.end() || theirs == other.end();
}

std::string Parameters::case_name() const {
  std::vector<std::string> parts;
  for (const Value& value : used_) parts.push_back(value.name + " = " + value.text);
  return join(parts, ", ") + (circumstances.empty() ? "" : "; " + circumstances);
}

std::optional<std::string> Parameters::find(const std::string& name) const {
  if (const Value* named = find_named(given_, name)) return named->text;
  if (is_named() || used_.size() >= given_.size()) return std::nullopt;
  return given_[used_.size()].text;
}

void Parameters::refuse(const std::string& name, const std::string& legal) const {
  const std::optional<std::string> text = find(name);
  throw UsageError(text ? fmt::format("{} = {} is not legal: `{}` is {}", name, *text, name, legal)
                        : fmt::format("the case lacks `{}`, which is {}", name, legal));
}

void Parameters::record(const std::string& name, std::string text) {
  used_.emplace_back(std::move(text)).name = name;
}

}  // namespace cudalab::problem
