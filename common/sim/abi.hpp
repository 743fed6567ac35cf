/// @file
/// Where the pass and the runtime meet: the tables that the pass emits, and the hooks that it
/// calls. The hooks that CUDA's headers call are in `include/cudalab_hooks.h`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/trace.hpp"

namespace cudalab::sim::abi {

// The flags of a site: what the pass knows about an instruction, beside its place.
constexpr unsigned kVolatile = 1 << 0;
constexpr unsigned kResultUnused = 1 << 1;
constexpr unsigned kCompared = 1 << 2;  ///< A load whose value goes straight into a comparison.
constexpr unsigned kInLibrary =
    1 << 3;  ///< Inside one of the toolkit's libraries, below the student's line.
constexpr unsigned kUnsetLocal = 1 << 4;  ///< A local variable starts here.
constexpr unsigned kDeadLocal = 1 << 5;   ///< It ends here.
constexpr unsigned kRedZone = 1 << 6;     ///< Stands for the bytes on either side of it.
constexpr unsigned kAsyncCopy =
    1 << 7;  ///< Set by the runtime: a copy starts here, and arrives later.

/// The name at a call whose result only passes through the function. Its caller knows a better one.
constexpr const char* kCallersName = "^";

/// What a Site points to. Records lie in the order of the code.
struct SiteRecord {
  const char* file;          ///< Null where only a library's code is involved.
  const char* name;          ///< The variable concerned, if any.
  const SiteRecord* caller;  ///< The student's call that was inlined here.
  std::uint32_t line;
  std::uint32_t function;  ///< Tells one compiled function from another.
  std::uint16_t column;
  std::uint16_t number;  ///< A short name that the runtime hands out on first use.
  std::uint8_t flags;
  std::uint8_t alignment;  ///< What an access needs.
};

inline SiteRecord& record_of(Site site) { return *reinterpret_cast<SiteRecord*>(site); }

/// Travels beside a value: 0, or the site at which the value was made from garbage.
using Origin = Site;

template <class T>
struct Table {
  const T* first;
  std::uint64_t count;

  [[nodiscard]] const T* begin() const { return first; }
  [[nodiscard]] const T* end() const { return first + count; }
};

/// A variable whose bounds a copy must keep to.
struct Extent {
  const void* address;
  std::uint64_t bytes;
  const char* name;
};

/// A running function of the student's. Frames lie on the stack.
struct Frame {
  const Frame* parent;
  Site site;  ///< Its latest call.
  Table<Extent> locals;
};

/// What compiled code keeps up to date, so that no hook has to be told.
struct Cursor {
  Site site;  ///< The latest call or loop.
  const Frame* frame;
  Origin origin;  ///< Of a call's arguments on the way in, and of its result on the way out.
};

struct Parameter {
  std::uint32_t offset;
  std::uint32_t bytes;
};

struct KernelRecord {
  const void* stub;  ///< What stands for the kernel in host code.
  void (*run)(const void* parameters);
  const char* name;
  const char* dynamic_shared_name;
  Table<Parameter> parameters;
  std::uint64_t shared_bytes;
  std::uint64_t max_threads;  ///< From `__launch_bounds__`, or 0.
  const char* symbol;
};

/// A `__device__`, `__constant__`, `__managed__` or `__shared__` variable.
struct VariableRecord {
  void** address;       ///< Code finds the variable here, wherever the runtime has put it.
  const void* initial;  ///< Null for shared memory.
  const void* shadow;   ///< Its twin in host code, if it has one.
  const char* name;
  std::uint64_t bytes;
  std::uint64_t element_bytes;
  std::uint64_t space;
};

/// One source file.
struct ModuleRecord {
  Table<KernelRecord> kernels;
  Table<VariableRecord> variables;
  Table<Extent> device_constants;       ///< Strings, tables of virtual functions and the like.
  Table<const void*> device_functions;  ///< Those whose address is taken.
  Table<Extent> host_variables;
};

/// What a run of instructions with no branch in it does, beside its accesses.
struct Stretch {
  std::uint16_t half_instructions = 0;  ///< Twice the number that an optimiser may leave.
  std::uint16_t operations = 0;         ///< In floating point.
  std::uint16_t double_operations = 0;
  std::uint16_t needs_its_loads = 0;  ///< 1 if a branch or an address waits for one of them.
};

struct Loaded {
  std::uint64_t bits;
  Origin origin;
};

/// Each local variable that stays in memory has this much room on both sides.
constexpr std::size_t kRedZoneBytes = 32;

}  // namespace cudalab::sim::abi

#pragma GCC visibility push(default)
extern "C" {

using cudalab_site = cudalab::sim::Site;

extern cudalab::sim::abi::Cursor __cudalab_cursor;
extern void* __cudalab_dynamic_shared;

void __cudalab_register(const cudalab::sim::abi::ModuleRecord* module);

// A loop goes round, or a function is called.
void __cudalab_step(cudalab_site site);

// While the running block is profiled, a thread enters an abi::Stretch.
extern bool __cudalab_is_profiled;
void __cudalab_stretch(cudalab_site site, std::uint64_t bits);

// Device code leaves its loads and stores to these. A size of its own is quicker.
cudalab::sim::abi::Loaded __cudalab_load(const void* address, std::size_t bytes, cudalab_site site);
cudalab::sim::abi::Loaded __cudalab_load1(const void* address, cudalab_site site);
cudalab::sim::abi::Loaded __cudalab_load4(const void* address, cudalab_site site);
cudalab::sim::abi::Loaded __cudalab_load_shared4(const void* address, cudalab_site site);
void __cudalab_store(void* address, std::uint64_t bits, cudalab_site origin, std::size_t bytes,
                     cudalab_site site);
void __cudalab_store4(void* address, std::uint64_t bits, cudalab_site origin, cudalab_site site);
/// `padding` has a bit for each of the first words that may hold garbage.
void __cudalab_copy(void* to, const void* from, std::size_t bytes, cudalab_site store,
                    cudalab_site load, std::uint64_t padding);
void __cudalab_fill(void* to, int value, std::size_t bytes, cudalab_site site);

// Local variables of device code that stay in memory.
void __cudalab_open_local(void* address, std::size_t bytes, cudalab_site red_zone);
void __cudalab_spoil_local(void* address, std::size_t bytes, cudalab_site origin);

// A value that is garbage decides a branch or an address.
void __cudalab_rely(cudalab_site origin, cudalab_site site);
// It goes where it cannot be followed.
void __cudalab_escape(cudalab_site origin, cudalab_site site);
int __cudalab_printf(const char* format, const char* arguments);
void __cudalab_bad_index(std::int64_t index, std::int64_t count, cudalab_site site);
void __cudalab_bad_divisor(std::uint64_t divisor, cudalab_site site);
void __cudalab_check_callee(const void* function);
void __cudalab_return();
void __cudalab_library_algorithm(const char* name);

// One `asm` statement. Each operand is 64 bits and an origin, outputs first.
void __cudalab_ptx(const char* text, cudalab::sim::abi::Loaded* operands, std::size_t count);

// Host code makes its own accesses, after these have seen them. A read is told its origin.
cudalab_site __cudalab_host_read(const void* address, std::size_t bytes, cudalab_site site);
void __cudalab_host_write(const void* address, std::size_t bytes, cudalab_site site);
}
#pragma GCC visibility pop
