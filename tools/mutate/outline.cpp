#include "outline.hpp"

#include <algorithm>

namespace cudalab::mutate {
namespace {

Declaration declaration_at(const Tokens& tokens, std::size_t begin) {
  const auto find = [&](std::size_t from, std::initializer_list<std::string_view> choices) {
    return tokens.find({from, tokens.size()}, choices);
  };
  std::size_t after_name = find(begin, {"(", "[", "{", "=", ";"});
  if (tokens[after_name - 1] == "__launch_bounds__" || tokens[after_name - 1] == "alignas") {
    after_name = find(tokens.next(after_name), {"(", "[", "{", "=", ";"});
  }
  const std::string name(tokens[after_name - 1]);

  const std::size_t body = find(after_name, {"{", ";"});
  if (tokens[after_name] == "(" && tokens[body] == "{") {
    return {name, {begin, tokens.next(body)}, {body + 1, tokens.partner(body)}};
  }
  const std::size_t end = find(after_name, {";"});
  return {name, {begin, end + 1}, {tokens[after_name] == "{" ? end : after_name, end}};
}

void mark_used(const Tokens& tokens, std::string_view name, const std::string& task,
               std::vector<Declaration>& declarations) {
  for (Declaration& declaration : declarations) {
    std::vector<std::string>& tasks = declaration.tasks;
    if (declaration.name != name || std::count(tasks.begin(), tasks.end(), task) > 0) continue;
    tasks.push_back(task);
    for (std::size_t i = declaration.all.begin; i < declaration.all.end; ++i) {
      mark_used(tokens, tokens[i], task, declarations);
    }
  }
}

}  // namespace

std::vector<Declaration> outline(const Tokens& tokens, const course::Lab& lab) {
  std::vector<Declaration> declarations;
  for (std::size_t i = 0; i < tokens.size(); i = declarations.back().all.end) {
    declarations.push_back(declaration_at(tokens, i));
  }
  for (const course::Task& task : lab.tasks) {
    for (const std::string& name : task.functions) mark_used(tokens, name, task.name, declarations);
  }
  for (Declaration& declaration : declarations) {  // Such as a static_assert, which nothing names.
    if (declaration.tasks.empty()) declaration.tasks = {lab.tasks.front().name};
  }
  return declarations;
}

}  // namespace cudalab::mutate
