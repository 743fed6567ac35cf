/// @file
/// `cudalab-pass OBJECT HOST [DEVICE] [--no-libraries] [--debug] [--profile] -- OWN_FILE...` turns
/// the two sides of a source file, as clang's bitcode, into one object that runs on the simulator.

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <algorithm>
#include <cstdio>

#include "sim/pass/steps.hpp"
#include "support/error.hpp"

namespace cudalab::pass {
namespace {

LLVMModuleRef load(LLVMContextRef context, const std::string& file) {
  LLVMMemoryBufferRef bytes = nullptr;
  LLVMModuleRef module = nullptr;
  char* error = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(file.c_str(), &bytes, &error) != 0 ||
      LLVMParseBitcodeInContext2(context, bytes, &module) != 0) {
    throw SetupError("cannot read " + file);
  }
  return module;
}

/// The processor's own multiply-add is used where it has one. The result is the same either way.
LLVMTargetMachineRef target_of(LLVMModuleRef module) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
  LLVMTargetRef target = nullptr;
  char* error = nullptr;
  if (LLVMGetTargetFromTriple(LLVMGetTarget(module), &target, &error) != 0) throw SetupError(error);
  const bool has_fma =
      std::string_view(LLVMGetHostCPUFeatures()).find("+fma,") != std::string::npos;
  return LLVMCreateTargetMachine(target, LLVMGetTarget(module), "", has_fma ? "+fma" : "",
                                 LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelDefault);
}

class Pass {
 public:
  Pass(LLVMModuleRef host, std::set<std::filesystem::path> own_files, bool for_gdb)
      : b(host), sites_(b, std::move(own_files)), target_(target_of(host)), for_gdb_(for_gdb) {}

  void run(LLVMModuleRef device, bool forbids_libraries, bool for_profile) {
    const Program program = device != nullptr ? merge(b, device) : Program{};
    optimise("globaldce");
    for (const Kernel& kernel : program.kernels) {
      if (for_gdb_) keep_kernel_whole(kernel.entry);
    }
    for_each_function([&](Value function, bool on_device) {
      mark_source(b, sites_, function);
      if (on_device && forbids_libraries) mark_library_algorithm(b, function);
      if (for_gdb_ && sites_.is_own(function)) copy_locals_for_gdb(b, function);
    });
    optimise("always-inline,elim-avail-extern,globaldce,function(mem2reg)");
    for_each_function([&](Value function, bool on_device) {
      if (on_device) hook_wide_copies(b, sites_, function);
    });
    optimise("function(sroa<preserve-cfg>)");
    for_each_function([&](Value function, bool on_device) {
      if (!on_device) return hook_host_accesses(b, sites_, function);
      use_gpu_arithmetic(b, function);
      hook_device_accesses(b, sites_, function);
      lower_assembly(b, function);
    });
    // Accesses are calls by now, so this cannot move one. It turns `a < b ? a : b` into no branch.
    optimise("function(dce,simplifycfg)");
    for_each_function([&](Value function, bool on_device) {
      if (on_device && for_profile) mark_stretches(b, sites_, function);
      if (on_device || sites_.is_own(function)) track_origins(b, sites_, function);
      track_calls(b, sites_, function);
      remove_attribute(function, "alwaysinline");  // What is left of these calls itself.
    });
    redirect_host_library(b);
    register_module(b, program);
    sites_.finish();
    if (!for_gdb_) LLVMStripModuleDebugInfo(b.module);
    optimise("always-inline,function(dce)");
    for_each_function([&](Value function, bool /*on_device*/) {
      if (for_gdb_) finish_for_gdb(b, sites_, function);
    });
  }

  void write(const std::string& object) {
    for_each_function([&](Value function, bool on_device) {
      if (on_device && !for_gdb_) return;
      // Host code is much, and seldom hot. It is compiled in the quickest way.
      add_attribute(function, "noinline");
      add_attribute(function, "optnone");
    });
    char* error = nullptr;
    if (LLVMVerifyModule(b.module, LLVMReturnStatusAction, &error) != 0 ||
        LLVMTargetMachineEmitToFile(target_, b.module, object.c_str(), LLVMObjectFile, &error)) {
      throw SetupError(error);
    }
  }

 private:
  template <class Step>
  void for_each_function(const Step& step) {
    for (Value function : functions_of(b.module)) {
      if (!LLVMIsDeclaration(function)) step(function, is_device(function));
    }
  }

  void optimise(const char* passes) {
    LLVMErrorRef error = LLVMRunPasses(b.module, passes, target_, LLVMCreatePassBuilderOptions());
    if (error != nullptr) throw SetupError(LLVMGetErrorMessage(error));
  }

  Builder b;
  Sites sites_;
  LLVMTargetMachineRef target_;
  bool for_gdb_;
};

}  // namespace
}  // namespace cudalab::pass

int main(int argc, char** argv) try {
  using namespace cudalab;
  std::vector<std::string> words(argv + 1, argv + argc);
  const bool forbids_libraries = std::erase(words, "--no-libraries") != 0;
  const bool for_gdb = std::erase(words, "--debug") != 0;
  const bool for_profile = std::erase(words, "--profile") != 0;
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes == words.end() || dashes - words.begin() < 2) {
    throw SetupError("cudalab-pass is started by cudalab, not by hand.");
  }
  LLVMContextRef context = LLVMContextCreate();
  pass::Pass pass(pass::load(context, words[1]), {dashes + 1, words.end()}, for_gdb);
  pass.run(dashes - words.begin() > 2 ? pass::load(context, words[2]) : nullptr, forbids_libraries,
           for_profile);
  pass.write(words[0]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return cudalab::kExitSetup;
}
