#include "judge/link.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/diagnostics.hpp"
#include "judge/unsupported.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

using Symbols = std::vector<std::string>;

Symbols symbols_of(const course::Kit& kit, const fs::path& folder, const Arguments& selection) {
  // A toolchain that is not on PATH, such as conda's, has its own nm.
  const fs::path beside = kit.compiler.parent_path() / "nm";
  const std::string nm = fs::exists(beside) ? beside.string() : "nm";
  // Told the format, nm does not load the plug-ins of every compiler to guess it.
  Symbols symbols = split_lines(
      output_of({Arguments{nm, "--portability", "--target=elf64-little"} + selection, folder}));
  for (std::string& line : symbols) line.resize(std::min(line.find(' '), line.size()));
  return symbols;
}

/// The symbols of every global function with this name, whatever its parameters.
Symbols overloads(Symbols symbols, const std::string& function) {
  const std::string prefix = fmt::format("_Z{}{}", function.size(), function);
  std::erase_if(symbols, [&](const std::string& symbol) {
    return symbol != function && !symbol.starts_with(prefix);
  });
  return symbols;
}

bool reaches_into_the_kit(const std::string& symbol) {
  const auto has = [&](const char* part) { return symbol.find(part) != std::string::npos; };
  return has("7cudalab") || has("7doctest") || symbol == "cudalab_main" || symbol == "dlsym" ||
         symbol == "dlvsym" || symbol == "dlopen" || symbol == "dlmopen";
}

Finding missing_function(const Unit& unit, const std::string& function, const Symbols& namesakes) {
  Finding finding{.kind = Kind::missing_function,
                  .where = {unit.source.name, line_of_function(unit.source, function)},
                  .message = namesakes.empty()
                                 ? fmt::format("the file does not define `{}`", function)
                                 : fmt::format("`{}` has the wrong parameters", function)};
  if (unit.header.empty()) return finding;
  finding.message += "\nexpected: " + declaration_of(read_source(unit.header), function);
  for (const std::string& symbol : namesakes) finding.message += "\nfound:    " + demangled(symbol);
  finding.hint = fmt::format(
      "does yours match {} to the letter, with every `const`, outside any namespace, and with no "
      "`static`, `inline` or `__global__`?",
      unit.header.filename().string());
  return finding;
}

}  // namespace

void link_answer(const course::Kit& kit, const Unit& unit, const fs::path& folder,
                 const Arguments& objects, const fs::path& runtime, Answer& answer) {
  const Symbols imports = symbols_of(kit, folder, Arguments{"--undefined-only"} + objects);
  const auto forbidden = std::find_if(imports.begin(), imports.end(), reaches_into_the_kit);
  if (!unit.caller.empty() && forbidden != imports.end()) {
    answer.findings = {{.kind = Kind::compile_error,
                        .where = {unit.source.name, 0},
                        .message = fmt::format("an answer may not use `{}`\nIt would reach into "
                                               "the checker.",
                                               demangled(*forbidden))}};
    return;
  }

  const Symbols defined =
      symbols_of(kit, folder, Arguments{"--defined-only", "--extern-only"} + objects);
  const Symbols called =
      unit.caller.empty() ? Symbols{}
                          : symbols_of(kit, folder, {"--dynamic", "--undefined-only", unit.caller});
  Symbols exports;
  Arguments stand_ins;
  for (const std::string& function : unit.functions) {
    const Symbols found = overloads(defined, function);
    bool complete = !found.empty();
    exports = exports + found;
    for (const std::string& wanted : overloads(called, function)) {
      if (std::find(found.begin(), found.end(), wanted) != found.end()) continue;
      // A module that takes the function's address must still load, for the other tasks' sake.
      complete = false;
      exports.push_back(wanted);
      stand_ins.push_back("-Wl,--defsym=" + wanted + "=1");
    }
    if (!complete) answer.missing[function] = missing_function(unit, function, found);
  }
  const std::string globals = exports.empty() ? "" : "global: " + join(exports, "; ") + ";";
  write_file(folder / "exports", "{ " + globals + " local: *; };\n");

  const Exit linked = run_compiler(
      folder, Arguments{kit.compiler, "-shared", "-o", kLibraryName, "-pthread",
                        "-Wl,-Bsymbolic,--version-script=exports,--no-undefined"} +
                  objects +
                  Arguments{"-Xlinker", "-rpath", "-Xlinker", runtime.parent_path(), runtime} +
                  stand_ins + unit.link_flags);
  for (const std::string& object : objects) fs::remove(folder / object);
  if (linked.ok()) return;
  answer.findings = {excuse_if_unsupported(explain_link_failure(linked, unit.source))};
}

}  // namespace cudalab::judge
