/// @file
/// The steps of the pass, in the order in which main.cpp takes them. One file holds each.
#pragma once

#include "sim/pass/ir.hpp"
#include "sim/pass/sites.hpp"

namespace cudalab::pass {

/// A kernel, and what stands for it in host code.
struct Kernel {
  Value stub;
  Value entry;  ///< Takes a pointer to the bytes of the arguments.
  std::string name;
  Values parameters;  ///< Each an abi::Parameter.
  std::uint64_t max_threads;
  std::string symbol;
};

/// A device variable, and its twin in host code.
struct Shadow {
  std::string variable;
  Value twin;
};

/// Both sides of a source file, in one module.
struct Program {
  std::vector<Kernel> kernels;
  std::vector<Shadow> shadows;
};

/// A global that refers to what only the runtime will use, until that is registered.
constexpr const char* kKeptName = "cudalab.kept";

/// Moves the device's code into the host's module, with an entry for each kernel.
Program merge(const Builder& b, LLVMModuleRef device);

/// A call whose result is assigned to a variable gets that one's name, with this after it.
constexpr const char* kAssigned = ".assigned";

/// Marks what inlining would blur: subscripts, `return`s, and where locals start and end.
void mark_source(const Builder& b, Sites& sites, Value function);

/// The stand-in from which a local variable is filled when it starts or ends.
bool is_garbage_source(Value global);
Details details_of_garbage(Value global);

// For a build that gdb is to run, in the order of their use.
void keep_kernel_whole(Value entry);
void copy_locals_for_gdb(const Builder& b, Value function);
bool is_copy_for_gdb(Value local);
void describe_through_pointer(const Builder& b, Value variable, Value address);
void finish_for_gdb(const Builder& b, Sites& sites, Value function);

/// Makes a library's algorithm report itself, for labs, in which it is no answer.
void mark_library_algorithm(const Builder& b, Value function);

/// Hooks the copies of vectors, which the move to registers would cut into single numbers.
void hook_wide_copies(const Builder& b, Sites& sites, Value function);

/// Fuses multiply-adds, and defines conversions and shifts as a GPU does.
void use_gpu_arithmetic(const Builder& b, Value function);

/// Puts a hook in place of, or on the host before, each access that may reach beyond a register.
void hook_device_accesses(const Builder& b, Sites& sites, Value function);
void hook_host_accesses(const Builder& b, Sites& sites, Value function);

/// Hands inline PTX, and the intrinsics that stand for it, to the runtime.
void lower_assembly(const Builder& b, Value function);

/// For the profiler, marks each basic block with what it computes. Their sites are in order.
void mark_stretches(const Builder& b, Sites& sites, Value function);

/// Computes, beside each value that may be garbage, where that garbage came from.
void track_origins(const Builder& b, Sites& sites, Value function);

/// Keeps abi::Cursor up to date, counts steps, and checks the marked subscripts.
void track_calls(const Builder& b, Sites& sites, Value function);

/// Sends the host's calls for memory and threads to the runtime.
void redirect_host_library(const Builder& b);

/// Lets the runtime place each variable, and has the module register itself when it is loaded.
void register_module(const Builder& b, const Program& program);

/// Whether a global is a variable that register_module() hands to the runtime.
bool is_device_variable(Value global);
bool is_shared_variable(Value global);

}  // namespace cudalab::pass
