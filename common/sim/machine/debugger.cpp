// This file alone is compiled with debugging information, so that gdb knows its variables' types.

#include "sim/machine/debugger.hpp"

#include <device_launch_parameters.h>
#include <dlfcn.h>
#include <execinfo.h>

#include <array>
#include <cstdlib>

#include "runner/protocol.hpp"
#include "sim/abi.hpp"

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

/// gdb has a breakpoint here, and goes up the stack to the frame that `pc` lies in.
extern "C" [[gnu::noinline, gnu::visibility("default")]] void __cudalab_stop(const void* pc) {
  asm volatile("" : : "r"(pc));
}

namespace cudalab::sim {

bool is_debugged() {
  static const bool is_set = std::getenv(runner::kDebugVariable) != nullptr;
  return is_set;
}

bool is_sought(const Fault& fault) {
  return is_debugged() && std::getenv(runner::kDebugVariable) ==
                              runner::fault_key(fault.kind, abi::record_of(fault.site).line);
}

void stop_in_debugger() {
  // A site lies in the student's library, as their code does.
  Dl_info own{};
  if (!is_debugged() || dladdr(reinterpret_cast<void*>(__cudalab_cursor.site), &own) == 0) return;
  std::array<void*, 64> calls{};
  backtrace(calls.data(), calls.size());
  for (const void* pc : calls) {
    Dl_info file{};
    if (dladdr(pc, &file) != 0 && file.dli_fbase == own.dli_fbase) return __cudalab_stop(pc);
  }
}

}  // namespace cudalab::sim
