/// @file
/// What a stream is given to do, as data. Work can be kept, and run any number of times.
#pragma once

#include <cudalab_graph_types.h>

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sim/machine/program.hpp"
#include "sim/machine/streams.hpp"

namespace cudalab::sim {

struct KernelWork {
  /// Room for arguments of any alignment.
  struct alignas(64) Line {
    char bytes[64];
  };

  const KernelInfo* kernel = nullptr;
  Shape grid;
  Shape block;
  std::size_t shared_bytes = 0;
  bool is_cooperative = false;
  std::vector<Line> arguments{};  ///< Copied once, by their bytes.

  [[nodiscard]] bool has_argument_at(std::uintptr_t address) const {
    return address - address_of(arguments.data()) < arguments.size() * sizeof(Line);
  }
  [[nodiscard]] const char* argument_at(std::size_t offset) const {
    return reinterpret_cast<const char*>(arguments.data()) + offset;
  }
};

/// Slices of rows of bytes. A plain copy has one row.
struct Extent {
  std::size_t width;
  std::size_t height = 1;
  std::size_t depth = 1;

  [[nodiscard]] bool is_empty() const { return width == 0 || height == 0 || depth == 0; }
  [[nodiscard]] std::size_t rows() const { return height * depth; }
};

/// The source or the destination.
struct Side {
  const void* pointer;
  std::size_t pitch = 0;
  bool is_symbol = false;  ///< Given by its name, and so needs no address from the runtime.
  std::size_t slice_pitch = 0;
};

struct CopyWork {
  Side to;
  Side from;
  Extent extent;
  cudaMemcpyKind kind;
};

struct FillWork {
  Side to;
  int value;
  Extent extent;
  unsigned element_bytes = 1;
};

/// It sees all the stream's earlier work, though the rest of the host has not waited.
struct HostWork {
  std::function<void()> function;
  cudaHostNodeParams as_given{};
};

/// An array that a library's call reads or writes.
struct Operand {
  const char* noun;  ///< Such as "matrix A".
  Side side;
  Extent extent;
  Effect effect;
};

/// A call of cuBLAS or cuRAND. Plain code computes it, and touches nothing but the operands.
struct LibraryWork {
  std::vector<Operand> operands;
  std::function<void()> compute;
};

struct RecordWork {
  cudaEvent_t event;
};

struct WaitWork {
  cudaEvent_t event;
};

struct EmptyWork {};

/// A graph allocates or frees its memory.
struct LifetimeWork {
  std::shared_ptr<Allocation> memory;
  bool begins;
};

struct Graph;

struct GraphWork {
  std::shared_ptr<Graph> graph;
};

struct Work {
  std::string name;  ///< For findings, such as "kernel `add`" or "cudaMemcpy".
  Site site = 0;
  std::variant<KernelWork, CopyWork, FillWork, HostWork, LibraryWork, RecordWork, WaitWork,
               EmptyWork, LifetimeWork, GraphWork>
      what;
};

/// The bytes of one allocation that a piece of work touches in one way.
struct Footprint {
  Allocation* allocation;
  Effect effect;
  Ranges ranges;
};

/// One run of a piece of work.
struct Execution {
  std::string name;
  const Stream& stream;  ///< It ends with this work.
  Operation operation;
  std::vector<Footprint> footprints{};
  bool is_library_call = false;
};

/// How work is issued.
enum class Issue : std::uint8_t {
  synchronous,   ///< In the default stream, and the host waits if its own memory is involved.
  asynchronous,  ///< In any stream.
};

/// Runs work in a stream, unless that is being captured. Throws a Refusal if its memory is not fit
/// for it.
void submit(const Work& work, Stream& stream, Issue issue = Issue::asynchronous);

/// The same, with no regard to capture.
void execute(const Work& work, Stream& stream, Issue issue = Issue::asynchronous);

/// Memory from a stream exists only between two points in it. Each counts as a write to all of it.
void mark_lifetime(const std::string& name, Site site, Allocation& allocation, Stream& stream);

/// Refuses the call unless a graph has allocated the memory.
LifetimeWork end_of_graph_memory(const void* pointer);

/// Gives work its place in `stream`.
Execution start_execution(const std::string& name, Site site, Operation::Type type, Stream& stream,
                          const Frontier& awaited = {});

/// The same for a launch, which may yet be refused.
Execution start_execution(const Work& work, const KernelWork& launch, Stream& stream);

/// Shows it to the observers, and adds it to the trace.
void finish_execution(Execution& execution);

}  // namespace cudalab::sim
