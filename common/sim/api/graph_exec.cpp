/// @file
/// The runtime API for executable graphs.

#include <fmt/core.h>

#include "sim/api/graphs.hpp"
#include "sim/machine/naming.hpp"

using namespace cudalab::sim;

namespace {

void instantiate(cudaGraphExec_t* handle, const Graph& graph, unsigned long long flags) {
  result(handle) = nullptr;
  static_cast<void>(graph.in_order());
  Graph& executable = *machine.graphs.copy(graph, Graph::Use::executable);
  executable.flags = flags;
  *handle = reinterpret_cast<cudaGraphExec_t>(handle_of(executable));
}

/// Nodes are paired in the order in which they were added.
cudaGraphExecUpdateResultInfo compare(const Graph& old, const Graph& next) {
  if (old.nodes.size() != next.nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  std::vector<std::size_t> partners(next.nodes_made);
  auto partner = old.nodes.begin();
  for (const auto& [number, node] : next.nodes) partners[number] = partner++->first;
  for (const auto& [number, node] : next.nodes) {
    const Node& before = old.nodes.at(partners[number]);
    if (!std::ranges::equal(before.dependencies, node.dependencies, {}, {},
                            [&](std::size_t earlier) { return partners[earlier]; })) {
      return {cudaGraphExecUpdateErrorTopologyChanged, handle_of(next, number), nullptr};
    }
    if (type_of(before.work) != type_of(node.work))
      return {cudaGraphExecUpdateErrorNodeTypeChanged, handle_of(next, number), nullptr};
    if (const auto* child = std::get_if<GraphWork>(&node.work.what)) {
      const auto inner = compare(*std::get<GraphWork>(before.work.what).graph, *child->graph);
      if (inner.result != cudaGraphExecUpdateSuccess) return inner;
    }
  }
  return {};
}

void update(Graph& old, const Graph& next) {
  auto partner = old.nodes.begin();
  for (const auto& [number, node] : next.nodes) {
    Work& work = partner++->second.work;
    if (const auto* child = std::get_if<GraphWork>(&work.what)) {
      update(*child->graph, *std::get<GraphWork>(node.work.what).graph);
    } else {
      work = node.work;
    }
  }
}

/// A launch cannot allocate what the one before it has left allocated.
void require_memory_freed(const Graph& graph) {
  for (const auto& [number, node] : graph.nodes) {
    const auto* lifetime = std::get_if<LifetimeWork>(&node.work.what);
    if (lifetime == nullptr || !lifetime->begins || !lifetime->memory->must_be_freed) continue;
    if ((graph.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) == 0) {
      throw Refusal{.why = fmt::format("{} is still allocated from the graph's last launch.",
                                       buffer_subject(*lifetime->memory)),
                    .hint = "who frees it between two launches?"};
    }
    machine.memory.release(*lifetime->memory, machine.call.site);
  }
}

}  // namespace

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return api_call([&] { instantiate(executable, find_graph(graph), flags); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return api_call([&] { instantiate(executable, find_graph(graph), flags); });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  return api_call([&] {
    result(parameters).errNode_out = nullptr;
    parameters->result_out = cudaGraphInstantiateError;
    instantiate(executable, find_graph(graph), parameters->flags);
    parameters->result_out = cudaGraphInstantiateSuccess;
  });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long* flags) {
  return api_call([&] { result(flags) = find_graph(executable).flags; });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* outcome) {
  return api_call([&] {
    result(outcome) = {cudaGraphExecUpdateError, nullptr, nullptr};
    *outcome = compare(find_graph(executable), find_graph(graph));
    if (outcome->result == cudaGraphExecUpdateSuccess) {
      update(find_graph(executable), find_graph(graph));
      return cudaSuccess;
    }
    // It counts as seen, since code may look at the outcome and not at the status.
    const Refusal refusal{cudaErrorGraphExecUpdateFailure,
                          "The two graphs differ in their nodes or dependencies.",
                          "what is left to do when an update is not possible?"};
    machine.errors.record(machine.call.function, machine.call.site, refusal, true);
    return refusal.status;
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
  return api_call([&] {
    find_graph(executable);
    machine.streams.stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t handle) {
  return api_call([&] {
    Graph& graph = find_graph(executable);
    Stream& stream = machine.streams.stream(handle);
    if (machine.captures.point_of(stream) != nullptr) machine.captures.require_real(stream);
    require_memory_freed(graph);
    // Launches of one executable graph take turns, even in different streams.
    if (machine.captures.blocker_of(stream) == nullptr)
      machine.streams.advance(stream, graph.last_launch);
    submit({"a graph", machine.call.site, GraphWork{machine.graphs.owned.at(graph.id)}}, stream);
    graph.last_launch = stream.frontier;
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
  return api_call([&] { machine.graphs.owned.erase(std::size_t{find_graph(executable).id}); });
}
