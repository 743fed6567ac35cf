#include "support/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "support/error.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace cudalab {
namespace {

using Arguments = std::vector<std::string>;

/// CLI11 would read "010" as octal and let "-1" wrap around.
template <class Number>
Number whole_number(const Option& option, const std::string& text) {
  Number number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error == std::errc() && end == last && !text.starts_with('-')) return number;
  throw UsageError(fmt::format("{} takes a whole number from 0 to {}, not `{}`", option.name,
                               std::numeric_limits<Number>::max(), text));
}

void store(const Option& option, const std::string& text) {
  if (const auto* number = std::get_if<int*>(&option.target)) {
    **number = whole_number<int>(option, text);
  } else if (const auto* wide = std::get_if<std::optional<std::uint64_t>*>(&option.target)) {
    **wide = whole_number<std::uint64_t>(option, text);
  } else if (text.empty()) {
    throw UsageError(fmt::format("{} was given an empty value", option.name));
  } else if (!option.choices.empty() &&
             std::count(option.choices.begin(), option.choices.end(), text) == 0) {
    throw UsageError(
        fmt::format("{} cannot be `{}`.{}", option.name, text, suggest(text, option.choices)));
  } else if (const auto* list = std::get_if<Arguments*>(&option.target)) {
    (*list)->push_back(text);
  } else {
    *std::get<std::string*>(option.target) = text;
  }
}

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* added = nullptr;
  if (const auto* flag = std::get_if<bool*>(&option.target)) {
    added = app.add_flag_callback(option.name, [flag] { **flag = true; }, option.help);
    added->disable_flag_override();
  } else {
    const auto store_all = [&option](const Arguments& texts) {
      for (const std::string& text : texts) store(option, text);
      return true;
    };
    added = app.add_option(option.name, CLI::callback_t(store_all), option.help);
    added->type_name(option.choices.empty() ? option.value_name : join(option.choices, "|"));
    if (std::holds_alternative<Arguments*>(option.target)) {
      added->take_all()->allow_extra_args(!option.name.starts_with('-'));
    }
  }
  added->required(option.required);
  if (!option.excludes.empty()) added->excludes(app.get_option(option.excludes));
}

}  // namespace

Arguments parse_options(const std::vector<Option>& options, const Arguments& arguments,
                        const Usage& usage) {
  CLI::App app(usage.summary, usage.program);
  app.allow_extras()->footer(usage.example);
  for (const Option& option : options) add_option(app, option);
  try {
    app.parse(Arguments(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    throw HelpWanted{app.help()};
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(trim(fmt::format("{}\n{}", error.what(), usage.example))));
  }
  return app.remaining();
}

}  // namespace cudalab
