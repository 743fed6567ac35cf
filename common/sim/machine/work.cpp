#include "sim/machine/work.hpp"

#include <fmt/core.h>

#include "sim/machine/machine.hpp"
#include "sim/machine/naming.hpp"
#include "sim/machine/transfer.hpp"

namespace cudalab::sim {
namespace {

/// Notes what it uses until the host has waited for it.
void note_pending_uses(const Execution& execution) {
  const Streams& streams = machine.streams;
  const Stream& stream = execution.stream;
  for (const Footprint& footprint : execution.footprints) {
    Allocation& allocation = *footprint.allocation;
    std::vector<PendingUse>& pending = allocation.pending;
    std::erase_if(pending, [&](const PendingUse& use) {
      return streams.all_have_awaited(use.end) ||
             (use.effect == footprint.effect && use.device == allocation.device &&
              streams.is_done(use.end, stream.frontier) && use.ranges == footprint.ranges);
    });
    // A copy from pageable memory has taken its data by the time that it returns.
    if (allocation.space == Space::pageable && footprint.effect == Effect::read) continue;
    // Forgetting the oldest can hide a race, but keeps a long run of launches linear.
    constexpr std::size_t kMostPending = 512;
    if (pending.size() == kMostPending)
      pending.erase(pending.begin(), pending.begin() + kMostPending / 4);
    pending.push_back({footprint.effect, footprint.ranges, stream.end(), allocation.device,
                       execution.operation.site, execution.name, name_of(stream)});
  }
}

void run(const Work& work, const KernelWork& what, Stream& stream, Issue /*issue*/) {
  machine.budget.charge(Budget::kLaunch);
  Launch launch{what, start_execution(work, what, stream), ++machine.schedule.launches};
  run_grid(launch);
  finish_execution(launch.execution);
}

void run(const Work& /*work*/, const HostWork& what, Stream& stream, Issue /*issue*/) {
  Streams& streams = machine.streams;
  streams.advance(stream);
  const ApiCall call = machine.call;
  streams.in_host_function = true;
  streams.run_aside(stream.frontier, what.function);
  streams.in_host_function = false;
  join(streams.host_functions, stream.frontier);
  machine.call = call;
}

void run(const Work& /*work*/, const RecordWork& what, Stream& stream, Issue /*issue*/) {
  Event& event = machine.streams.event(what.event);
  machine.captures.forget(what.event);
  machine.streams.advance(stream);
  event.point = stream.end();
  event.frontier = stream.frontier;
  if (machine.session.keeps_trace()) event.traced = machine.streams.clock_of(stream.frontier);
  event.was_polled = false;
  constexpr double kRecordNs = 1000;  // So that no interval is empty.
  event.estimated_ns = machine.streams.estimated_ns += kRecordNs;
  machine.streams.is_timed |= event.has_timing;
  event.operations = machine.session.trace.operations.size();
}

void run(const Work& /*work*/, const WaitWork& what, Stream& stream, Issue /*issue*/) {
  machine.streams.advance(stream, machine.streams.event(what.event).frontier);
}

void run(const Work& /*work*/, const EmptyWork& /*what*/, Stream& /*stream*/, Issue /*issue*/) {}

void run(const Work& work, const LifetimeWork& what, Stream& stream, Issue /*issue*/) {
  Allocation& memory = *what.memory;
  if (what.begins) {
    memory.is_freed = false;
    memory.must_be_freed = true;
    machine.memory.used_bytes.at(memory.device) += memory.bytes;
    if (!is_sampled()) fill_unset(memory.data(), memory.bytes);
  } else if (!memory.must_be_freed) {
    throw Refusal{.why = fmt::format("The graph frees {}{}, which is not allocated.",
                                     buffer_name(memory), at_line(work.site))};
  }
  mark_lifetime(work.name, work.site, memory, stream);
  if (!what.begins) machine.memory.release(memory, work.site);
}

}  // namespace

void submit(const Work& work, Stream& stream, Issue issue) {
  if (!machine.captures.add(work, stream)) execute(work, stream, issue);
}

void execute(const Work& work, Stream& stream, Issue issue) {
  std::visit([&](const auto& what) { run(work, what, stream, issue); }, work.what);
}

void mark_lifetime(const std::string& name, Site site, Allocation& allocation, Stream& stream) {
  Execution execution = start_execution(name, site, Operation::Type::fill, stream);
  execution.footprints.push_back({&allocation, Effect::write, {{0, allocation.bytes}}});
  machine.observer->on_lifetime(execution);
  note_pending_uses(execution);
}

LifetimeWork end_of_graph_memory(const void* pointer) {
  const Allocation& allocation = machine.memory.at(address_of(pointer));
  if (allocation.data() == pointer && !allocation.of_graph.expired())
    return {allocation.of_graph.lock(), false};
  throw Refusal{.why = "A graph can free only what a graph has allocated.",
                .hint = "could this memory be freed after the graph's launch?"};
}

Execution start_execution(const std::string& name, Site site, Operation::Type type, Stream& stream,
                          const Frontier& awaited) {
  machine.streams.advance(stream, awaited);
  Execution execution{name, stream, {}};
  Operation& operation = execution.operation;
  operation.type = type;
  operation.site = site;
  operation.device = stream.device;
  operation.stream = stream.id;
  operation.default_stream = stream.is_default();
  operation.from_graph = !machine.streams.running_graph.empty();
  if (machine.session.keeps_trace()) operation.clock = machine.streams.clock_of(stream.frontier);
  return execution;
}

Execution start_execution(const Work& work, const KernelWork& launch, Stream& stream) {
  Execution execution = start_execution(work.name, work.site, Operation::Type::kernel, stream);
  Kernel& kernel = execution.operation.kernel.emplace();
  kernel.name = launch.kernel->name;
  kernel.grid = launch.grid;
  kernel.block = launch.block;
  kernel.dynamic_shared_bytes = launch.shared_bytes;
  return execution;
}

void finish_execution(Execution& execution) {
  machine.observer->on_work(execution);
  note_pending_uses(execution);
  if (machine.session.keeps_trace()) {
    machine.session.trace.operations.push_back(std::move(execution.operation));
  }
}

}  // namespace cudalab::sim
