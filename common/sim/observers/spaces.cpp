#include "sim/observers/spaces.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstring>

#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

constexpr const char* kInputHint =
    "the caller still needs its inputs: where else could that value go?";

[[noreturn]] void fail_space(const Access& access, const std::string& headline,
                             const std::string& detail, const char* hint) {
  fail({Kind::wrong_memory_space, access.site,
        fmt::format("{}\n{}{}.", headline, sentence_of(access), detail), hint});
}

void require_not_freed(const Access& access) {
  if (!access.allocation.is_freed) return;
  fail_space(access, buffer_name(access.allocation) + " is used after it was freed",
             ", which was freed" + where_freed(access.allocation),
             "which is the last line that needs this memory?");
}

[[noreturn]] void fail_unreachable(const Access& access) {
  const std::uintptr_t address = address_of(access.data());
  if (address < 1 << 24) {
    fail({Kind::wrong_memory_space, access.site,
          fmt::format("a kernel follows a null pointer\n{} {} address {:#x}.", actor(),
                      verb_of(access.effect()), address),
          "where was this pointer given memory on the device?"});
  }
  if (machine.fibers.holds(address)) {
    fail({Kind::wrong_memory_space, access.site,
          fmt::format("a thread reaches for another's local variable\n{} {} it through a pointer.",
                      actor(), verb_of(access.effect())),
          "which kind of memory can the threads of a block all see?"});
  }
  if (const abi::Extent* variable =
          machine.program.host_variable_at(address, machine.running.launch->host_frame)) {
    fail({Kind::wrong_memory_space, access.site,
          fmt::format("a kernel uses the host's variable `{}`\n{} {} it, and it is not on the "
                      "device.",
                      variable->name, actor(), verb_of(access.effect())),
          "how does it get here: by a pointer, a reference or a captured `this`? What could be "
          "passed by value, or copied to the device?"});
  }
  // The rest of a loaded file is its code, its constants and its tables of virtual functions.
  if (Dl_info file; dladdr(access.data(), &file) != 0) {
    fail_space(access, "a kernel uses a part of the host's program", ", which is not on the device",
               "was this string, or this object with virtual functions, made on the host?");
  }
  fail_space(access, "a kernel uses pageable host memory", ", which is not on the device",
             "which of the kernel's arguments is a host pointer, and how could its data get to "
             "the device?");
}

}  // namespace

void Spaces::on_launch_start(Launch& launch) {
  const KernelInfo& kernel = *launch.work.kernel;
  if (kernel.shared_bytes > kSharedBytes) {
    blame({Kind::compile_error, launch.execution.operation.site,
           fmt::format("{} needs too much shared memory\nIt declares {} bytes, and a block has {}.",
                       launch.execution.name, kernel.shared_bytes, kSharedBytes),
           "how much of the data does one block need at a time? Only `extern __shared__` memory "
           "can be larger, on request."});
  }
  for (const auto& [offset, bytes] : kernel.parameters) {
    std::uintptr_t word = 0;
    if (bytes == sizeof word) std::memcpy(&word, launch.work.argument_at(offset), sizeof word);
    const Allocation* symbol = machine.memory.find(word);
    if (symbol != nullptr && symbol->is_symbol && !symbol->address_known &&
        symbol->address == word) {
      blame({Kind::wrong_memory_space, launch.execution.operation.site,
             fmt::format("{} is passed to a kernel as an argument\nIn host code its name is only a "
                         "symbol, and no address on the device.",
                         buffer_name(*symbol)),
             "how can a kernel use such a variable with no argument at all?"});
    }
  }
}

void Spaces::on_first_access(const Access& access) {
  const Allocation& allocation = access.allocation;
  const int device = machine.running.launch->execution.operation.device;
  require_not_freed(access);
  if (allocation.space == Space::pageable) fail_unreachable(access);
  const PeerAccess& reaches = allocation.is_stream_ordered ? machine.reaches_pool : machine.reaches;
  if (allocation.space == Space::device && allocation.device != device &&
      !reaches.at(device).at(allocation.device)) {
    fail_space(
        access,
        fmt::format("a kernel on device {} uses memory of device {}", device, allocation.device),
        fmt::format(", and device {} has no peer access to it", device),
        allocation.is_stream_ordered
            ? "memory from cudaMallocAsync lies in a pool, which has its own rights of access."
            : "which device was current at the allocation and at the launch? Peer access goes "
              "one way, from the device that was current when it was enabled.");
  }
}

void Spaces::fail_callee() {
  fail({Kind::wrong_memory_space, current_site(),
        fmt::format("a kernel calls a function that is not on the device\n{} calls it through a "
                    "pointer.",
                    actor()),
        "on which side was this function's address taken?"});
}

void Spaces::refuse_store(Access access) {
  if (access.allocation.space == Space::constant) {
    fail_space(access, "a kernel writes to constant memory", "", "who may fill constant memory?");
  }
  if (machine.session.call == 0 || !access.allocation.holds(access.offset, access.bytes)) return;
  fail({Kind::wrong_result, access.site,
        fmt::format("the input `{}` is changed\n{}.", access.allocation.name, sentence_of(access)),
        kInputHint});
}

void Spaces::refuse_host(Access access) {
  require_not_freed(access);
  fail_space(access, "host code uses memory of the device", ", which only kernels can reach",
             access.allocation.is_symbol ? "which calls copy to and from a symbol?"
                                         : "how does a value get from one side to the other?");
}

void Spaces::on_work(const Execution& execution) {
  for (const auto& [allocation, effect, ranges] : execution.footprints) {
    if (effect == Effect::read || allocation->role != Role::input || machine.session.call == 0)
      continue;
    fail({Kind::wrong_result, execution.operation.site,
          fmt::format("the input `{}` is changed\nIt is the destination of {}.", allocation->name,
                      execution.name),
          "which argument is the destination, and which the source? The caller still needs its "
          "inputs."});
  }
}

}  // namespace cudalab::sim
