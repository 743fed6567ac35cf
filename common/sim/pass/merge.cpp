#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>

#include <map>

#include "sim/pass/steps.hpp"
#include "support/error.hpp"

namespace cudalab::pass {
namespace {

/// What clang's host code would tell NVIDIA's runtime: each stub or twin, by the device's name.
std::map<std::string, Value> take_registrations(LLVMModuleRef host) {
  std::map<std::string, Value> registered;
  Value constructor = LLVMGetNamedFunction(host, "__cuda_module_ctor");
  if (constructor == nullptr) return registered;
  for (Value call : instructions_of(LLVMGetNamedFunction(host, "__cuda_register_globals"))) {
    if (!is_call(call)) continue;
    std::size_t size = 0;
    const char* name = LLVMGetAsString(LLVMGetInitializer(operand(call, 2)), &size);
    registered[std::string(kDevicePrefix) + name] = operand(call, 1);
  }
  Values body = instructions_of(constructor);
  body.pop_back();  // It still returns.
  for (auto one = body.rbegin(); one != body.rend(); ++one) replace(*one);
  return registered;
}

/// Up to version 19, clang lists a kernel's bounds apart from the kernel.
std::uint64_t annotated_bound(LLVMModuleRef device, Value kernel) {
  Values notes(LLVMGetNamedMetadataNumOperands(device, "nvvm.annotations"));
  LLVMGetNamedMetadataOperands(device, "nvvm.annotations", notes.data());
  for (Value note : notes) {
    if (LLVMGetMDNodeNumOperands(note) != 3) continue;
    Values parts(3);
    LLVMGetMDNodeOperands(note, parts.data());
    unsigned size = 0;
    const char* key = LLVMGetMDString(parts[1], &size);
    if (parts[0] == kernel && std::string_view(key, size) == "maxntidx") {
      return LLVMConstIntGetZExtValue(parts[2]);
    }
  }
  return 0;
}

std::uint64_t launch_bound(LLVMModuleRef device, Value kernel) {
  LLVMAttributeRef bound = find_attribute(kernel, LLVMAttributeFunctionIndex, "nvvm.maxntid");
  unsigned size = 0;
  return bound != nullptr ? std::stoull(LLVMGetStringAttributeValue(bound, &size))
                          : annotated_bound(device, kernel);
}

/// Hooks, the C library's mathematics and `threadIdx` are the same for both sides.
bool is_shared_with_host(Value global) {
  const std::string name = name_of(global);
  if (!LLVMIsDeclaration(global)) return false;
  if (LLVMIsAFunction(global)) return !name.starts_with("_Z");
  return name == "threadIdx" || name == "blockIdx" || name == "blockDim" || name == "gridDim";
}

void set_apart(Value global) {
  if (name_of(global) == "vprintf") rename(global, "__cudalab_printf");
  if (is_shared_with_host(global)) return;
  rename(global, std::string(kDevicePrefix) + name_of(global));
  if (LLVMGetComdat(global) == nullptr) return;
  LLVMSetComdat(global, nullptr);
  // Each file may keep a template's functions and shared arrays to itself.
  if (LLVMIsAFunction(global) || LLVMGetPointerAddressSpace(LLVMTypeOf(global)) != 1) {
    LLVMSetLinkage(global, LLVMInternalLinkage);
  }
}

/// As a GPU's compiler does, inline all that can be. A site then knows the calls that led to it.
void retarget(Value function, bool is_kernel) {
  for (const char* attribute : {"target-cpu", "target-features", "frame-pointer", "optnone"}) {
    remove_attribute(function, attribute);
  }
  LLVMSetFunctionCallConv(function, LLVMCCallConv);
  if (is_kernel) remove_attribute(function, "noinline");
  if (LLVMIsDeclaration(function)) return;
  if (!find_attribute(function, LLVMAttributeFunctionIndex, "noinline")) {
    add_attribute(function, "alwaysinline");
  }
}

/// Defines `void entry(const void* bytes)`, which calls the kernel with the arguments found there.
Kernel add_entry(const Builder& b, Value kernel, Value stub, std::uint64_t max_threads) {
  Value entry = b.define(name_of(kernel) + ".entry", {b.pointer});
  LLVMSetLinkage(entry, LLVMExternalLinkage);  // So that it stays until it is registered.
  Values arguments;
  Values parameters;
  std::uint64_t end = 0;
  for (unsigned i = 0; i < LLVMCountParams(kernel); ++i) {
    Type by_value = by_value_type(kernel, i);
    Type type = by_value != nullptr ? by_value : LLVMTypeOf(LLVMGetParam(kernel, i));
    LLVMAttributeRef aligned = by_value ? find_attribute(kernel, i + 1, "align") : nullptr;
    const std::uint64_t alignment =
        aligned ? LLVMGetEnumAttributeValue(aligned) : LLVMABIAlignmentOfType(b.layout, type);
    const std::uint64_t begin = (end + alignment - 1) / alignment * alignment;
    end = begin + b.size_of(type);
    parameters.push_back(
        b.record({LLVMConstInt(b.i32, begin, 0), LLVMConstInt(b.i32, end - begin, 0)}));
    Value address = b.offset(LLVMGetParam(entry, 0), begin);
    arguments.push_back(by_value != nullptr ? address : LLVMBuildLoad2(b.at, type, address, ""));
  }
  Value call = LLVMBuildCall2(b.at, LLVMGlobalGetValueType(kernel), kernel, arguments.data(),
                              arguments.size(), "");
  for (unsigned i = 1; i <= arguments.size(); ++i) {
    if (LLVMAttributeRef by_value = find_attribute(kernel, i, "byval")) {
      LLVMAddCallSiteAttribute(call, i, by_value);
    }
  }
  LLVMBuildRetVoid(b.at);
  LLVMSetLinkage(kernel, LLVMInternalLinkage);
  return {stub,       entry,       source_name(name_of(kernel)),
          parameters, max_threads, name_of(kernel).substr(kDevicePrefix.size())};
}

}  // namespace

Program merge(const Builder& b, LLVMModuleRef device) {
  const std::map<std::string, Value> registered = take_registrations(b.module);
  LLVMSetTarget(device, LLVMGetTarget(b.module));
  LLVMSetDataLayout(device, LLVMGetDataLayoutStr(b.module));

  std::map<std::string, std::uint64_t> bounds;
  for (Value function : functions_of(device)) {
    set_apart(function);
    const bool is_kernel = registered.contains(name_of(function));
    retarget(function, is_kernel);
    if (!is_kernel) continue;
    bounds[name_of(function)] = launch_bound(device, function);
    LLVMSetLinkage(function, LLVMExternalLinkage);  // The linker would drop it otherwise.
  }
  Program program;
  for (Value global : globals_of(device)) {
    set_apart(global);
    const auto twin = registered.find(name_of(global));
    if (twin == registered.end()) continue;
    program.shadows.push_back({twin->first, twin->second});
    if (LLVMGetLinkage(global) == LLVMExternalLinkage)
      LLVMSetLinkage(twin->second, LLVMWeakAnyLinkage);
  }
  if (LLVMLinkModules2(b.module, device) != 0) throw SetupError("the two sides cannot be merged");

  for (const auto& [name, max_threads] : bounds) {
    Value kernel = LLVMGetNamedFunction(b.module, name.c_str());
    program.kernels.push_back(add_entry(b, kernel, registered.at(name), max_threads));
  }
  // Nothing else may refer to these, and they must outlast the removal of dead code.
  Values kept;
  for (const auto& [name, host_side] : registered) {
    kept.push_back(host_side);
    if (Value variable = LLVMGetNamedGlobal(b.module, name.c_str())) {
      kept.push_back(LLVMConstPointerCast(variable, b.pointer));
    }
  }
  LLVMSetInitializer(b.import(kKeptName, LLVMTypeOf(b.record(kept))), b.record(kept));
  return program;
}

}  // namespace cudalab::pass
