#include "judge/clang.hpp"

#include <unistd.h>

#include <array>
#include <map>

#include "judge/cache.hpp"
#include "judge/diagnostics.hpp"
#include "judge/repairs.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace cudalab::judge {
namespace {

const std::map<std::string, std::string> kLanguages{
    {".cu", "cuda"}, {".cpp", "c++"}, {".cc", "c++"}, {".cxx", "c++"}, {".c", "c"}};

/// The host or the device.
struct Side {
  std::string name;
  Arguments flags;
  Exit exit{};
};

/// nvcc lets these pass, and clang's notes on its own dialect are of no use to a student.
const Arguments kLeniency = split(
    "-Wno-unknown-warning-option -Wno-unused-command-line-argument -Wno-c++11-narrowing "
    "-Wno-register -Wno-non-pod-varargs -Wno-reserved-user-defined-literal "
    "-Wno-invalid-constexpr -Wno-missing-template-arg-list-after-template-kw "
    "-Wno-vla-cxx-extension -Wno-cuda-compat -Wno-ignored-attributes -Wno-writable-strings "
    "-Wno-deprecated -Wno-c++20-extensions -Wno-c99-designator -Wno-unknown-attributes "
    "-Wno-builtin-macro-redefined -Wnvcc-compat -Wuninitialized -Wno-sometimes-uninitialized",
    ' ');

/// -O1 has clang say where each local variable starts and ends. Nothing is optimised here.
/// `char` is signed on arm64 too, so that a student's laptop gives the grader's verdict.
Arguments common_flags(const course::Kit& kit, const std::string& language, std::string standard) {
  // The answer is linked by the kit's compiler, and so needs that one's C++ library.
  const fs::path gcc = first_line(output_of({{kit.compiler, "-print-libgcc-file-name"}}));
  if (standard.empty() || standard == "c++11" || standard == "c++14") standard = "c++17";
  return Arguments{kit.clang,
                   "-x",
                   language,
                   language == "c" ? "-std=gnu17" : "-std=" + standard,
                   "--gcc-install-dir=" + gcc.parent_path().string(),
                   "-isystem",
                   kit.common / "sim/include",
                   "-isystem",
                   kit.common / "include"} +
         split(
             "-O1 -Xclang -disable-llvm-passes -fPIC -gline-tables-only -fno-discard-value-names "
             "-fno-strict-aliasing -fno-strict-return -fno-finite-loops -fno-stack-protector "
             "-fno-math-errno -U_FORTIFY_SOURCE -fno-caret-diagnostics -fno-color-diagnostics "
             "-fno-crash-diagnostics -ferror-limit=8 -fsigned-char",
             ' ') +
         kLeniency;
}

fs::path header_cache(const fs::path& otherwise) {
  const fs::path given = environment_variable("XDG_CACHE_HOME");
  const fs::path root =
      (given.empty() ? fs::path(environment_variable("HOME")) / ".cache" : given) /
      "cudalab/headers";
  std::error_code no_home;
  if (root.is_absolute()) fs::create_directories(root, no_home);
  return root.is_absolute() && access(root.c_str(), W_OK) == 0 ? root : otherwise;
}

/// What nvcc includes unasked takes longer to read than a student's file, so it is read once.
fs::path precompiled_header(const course::Kit& kit, const Arguments& flags,
                            const fs::path& folder) {
  const fs::path root = header_cache(folder);
  const CacheEntry entry(root, join(flags, "\n") + stamp_of(kit.clang));
  fs::path header = entry.folder() / "prelude.pch";
  if (entry.is_current()) return header;
  if (root != folder) prune_cache(root, 7);
  const Exit exit =
      run_compiler(entry.folder(),
                   flags + Arguments{"-S", "-emit-llvm", "-Xclang", "-emit-pch",
                                     "-fpch-instantiate-templates", "-MD", "-MF", "prelude.d",
                                     kit.common / "sim/include/cudalab_prelude.h", "-o", header});
  if (!exit.ok()) throw SetupError("clang cannot compile the simulator's headers\n" + exit.output);
  entry.keep(read_dependencies(entry.folder() / "prelude.d", entry.folder()));
  return header;
}

std::vector<Side> sides_of(const course::Kit& kit, const Compilation& compilation,
                           const fs::path& folder) {
  const auto known = kLanguages.find(fs::path(compilation.file).extension());
  const std::string language = !compilation.language.empty() ? compilation.language
                               : known != kLanguages.end()   ? known->second
                                                             : "cuda";
  Arguments common = common_flags(kit, language, compilation.standard);
  if (compilation.for_gdb) {
    common = common + split("-g -gdwarf-4 -fstandalone-debug --cuda-noopt-device-debug", ' ');
  }
  const Arguments unfused{"-ffp-contract=off"};  // Host code rounds on arm64 as on x86-64.
  if (language != "cuda") return {{"host", common + unfused}};

  // Without a version, a launch would go through calls that CUDA has long dropped.
  const Arguments cuda =
      common + split(
                   "--cuda-gpu-arch=sm_80 --cuda-feature=+ptx80 -nocudainc -nocudalib "
                   "--cuda-path=/nonexistent -Xclang -target-sdk-version=12.0 "
                   "-Xclang -fcuda-allow-variadic-functions",
                   ' ');
  // A binary, even an empty one, makes clang list the kernels and variables.
  std::vector<Side> sides{
      {"host",
       cuda + unfused +
           split("--cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang /dev/null", ' ')},
      // Nothing is optimised by these aliasing tags. They tell the pass the type of a copied
      // struct.
      {"device",
       cuda + split("--cuda-device-only -fstrict-aliasing -Xclang -new-struct-path-tbaa", ' ')}};
  parallel_for(sides.size(), 2, [&](std::size_t i) {
    // assert.h is read again, in case the file is compiled with NDEBUG.
    sides[i].flags =
        sides[i].flags + Arguments{"-include-pch", precompiled_header(kit, sides[i].flags, folder),
                                   "-include", "assert.h"};
  });
  return sides;
}

/// How it went for the side that counts: the device's, unless the host's alone was refused.
const Exit& run_clang(std::vector<Side>& sides, const Compilation& compilation,
                      const Arguments& repairs, const fs::path& folder) {
  parallel_for(sides.size(), 2, [&](std::size_t i) {
    const std::string stem = folder / sides[i].name;
    sides[i].exit = run_compiler(
        compilation.directory,
        sides[i].flags + compilation.flags + repairs +
            Arguments{"-emit-llvm", "-c", "-MMD", "-MT", "object", "-MF", stem + ".d", "-o",
                      stem + ".bc",
                      (compilation.file.starts_with('-') ? "./" : "") + compilation.file});
  });
  return sides.back().exit.ok() && !sides.front().exit.ok() ? sides.front().exit
                                                            : sides.back().exit;
}

}  // namespace

bool is_source_file(const fs::path& file) { return kLanguages.contains(file.extension()); }

Compiled compile_for_simulator(const course::Kit& kit, const Compilation& compilation,
                               const fs::path& folder) {
  if (!fs::exists(kit.compiler)) throw SetupError("no C++ compiler was found. Install g++.");
  if (!fs::exists(kit.clang)) throw SetupError("clang 19 or newer was not found. Install it.");
  std::vector<Side> sides = sides_of(kit, compilation, folder);
  Repairs repairs(kit, compilation.directory, folder);
  Exit read;
  do {
    read = run_clang(sides, compilation, repairs.flags(), folder);
  } while (repairs.learn_from(read));
  if (!read.ok()) return {false, {repairs.explain(explain_refusal(read, compilation.file))}};

  Compiled compiled{true};
  Arguments pass{kit.libraries / "cudalab-pass", kObjectName};
  std::string warnings;
  for (const Side& side : sides) {
    pass.push_back(side.name + ".bc");
    warnings += side.exit.output;
    for (const fs::path& file :
         read_dependencies(folder / (side.name + ".d"), compilation.directory)) {
      compiled.dependencies.push_back(file);
    }
  }
  if (compilation.is_answer) pass.emplace_back("--no-libraries");
  if (compilation.for_gdb) pass.emplace_back("--debug");
  if (compilation.for_profile && !compilation.for_gdb) pass.emplace_back("--profile");
  pass.emplace_back("--");
  pass.insert(pass.end(), compiled.dependencies.begin(), compiled.dependencies.end());
  const Exit exit = run_compiler(folder, pass);
  for (const Side& side : sides) fs::remove(folder / (side.name + ".bc"));
  if (!exit.ok()) {
    return {
        false,
        {setup_fault("the simulator could not prepare this file\n" + exit.output.substr(0, 2000))}};
  }
  compiled.findings = explain_warnings(warnings);
  return compiled;
}

std::string stamp_of_front_end(const course::Kit& kit) {
  std::string stamps = stamp_of(kit.clang) + stamp_of(kit.compiler) +
                       stamp_of(kit.libraries / "cudalab-pass") +
                       stamp_of(kit.libraries / "libcudalab_sim.so");
  // The compiler's list leaves out the system's headers, and these count as such.
  for (const char* headers : {"include", "sim/include"}) {
    for (const auto& file : fs::recursive_directory_iterator(kit.common / headers)) {
      stamps += stamp_of(file);
    }
  }
  return stamps;
}

}  // namespace cudalab::judge
