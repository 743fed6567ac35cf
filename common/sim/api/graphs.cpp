#include "sim/api/graphs.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

// A handle holds a graph's number and, below that, a node's.
constexpr std::uintptr_t kGraphHandles = 0x6700'0000'0000'0000;
constexpr std::uintptr_t kNodesInGraph = 1 << 24;

std::size_t graph_id_in(const void* handle) {
  return (address_of(handle) - kGraphHandles) / kNodesInGraph;
}
std::size_t node_in(cudaGraphNode_t handle) { return address_of(handle) % kNodesInGraph - 1; }

[[noreturn]] void refuse_handle(const char* noun) {
  throw Refusal{.why = fmt::format("The {} was never created, or has been destroyed.", noun),
                .hint = "did the call that makes it succeed, and where is it destroyed?"};
}

Graph& graph_at(const void* handle, bool is_executable, const char* noun) {
  Graph* graph = machine.graphs.find(graph_id_in(handle));
  if (graph == nullptr || (graph->use == Graph::Use::executable) != is_executable)
    refuse_handle(noun);
  return *graph;
}

/// The copy of a node in `graph` or in its children, or null.
Node* copy_of_node(Graph& graph, cudaGraphNode_t handle) {
  if (graph.source == graph_id_in(handle)) {
    const auto found = graph.nodes.find(node_in(handle));
    return found == graph.nodes.end() ? nullptr : &found->second;
  }
  for (auto& [number, node] : graph.nodes) {
    const auto* child = std::get_if<GraphWork>(&node.work.what);
    if (Node* found = child != nullptr ? copy_of_node(*child->graph, handle) : nullptr)
      return found;
  }
  return nullptr;
}

/// With no array, the code asks only how many there are.
void hand_out(const Graph& graph, const NodeIds& nodes, cudaGraphNode_t* handles,
              std::size_t* count, cudaGraphEdgeData* edges = nullptr) {
  const std::size_t room = handles == nullptr ? 0 : given(count);
  for (std::size_t i = 0; i < room; ++i) {
    result(handles + i) = i < nodes.size() ? handle_of(graph, nodes[i]) : nullptr;
    if (edges != nullptr) result(edges + i) = {};
  }
  result(count) = handles == nullptr ? nodes.size() : std::min(room, nodes.size());
}

template <class Test>
NodeIds nodes_where(const Graph& graph, const Test& test) {
  NodeIds found;
  for (const auto& [number, node] : graph.nodes) {
    if (test(node)) found.push_back(number);
  }
  return found;
}

void change_edges(Graph& graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                  std::size_t count, bool adds) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t earlier = numbers_of(graph, from + i, 1)[0];
    const std::size_t later = numbers_of(graph, to + i, 1)[0];
    NodeIds& dependencies = graph.nodes.at(later).dependencies;
    if (earlier == later) throw Refusal{.why = "A node cannot depend on itself."};
    if ((std::ranges::count(dependencies, earlier) != 0) == adds) {
      throw Refusal{.why =
                        adds ? "The dependency is already there." : "There is no such dependency."};
    }
    std::erase(dependencies, earlier);
    if (adds) dependencies.push_back(earlier);
  }
}

}  // namespace

cudaGraph_t handle_of(const Graph& graph) {
  return reinterpret_cast<cudaGraph_t>(kGraphHandles + graph.id * kNodesInGraph);
}

cudaGraphNode_t handle_of(const Graph& graph, std::size_t node) {
  return reinterpret_cast<cudaGraphNode_t>(address_of(handle_of(graph)) + node + 1);
}

Graph& find_graph(cudaGraph_t handle) { return graph_at(handle, false, "graph"); }

Graph& find_graph(cudaGraphExec_t handle) { return graph_at(handle, true, "executable graph"); }

Node& find_node(cudaGraphNode_t handle) {
  Graph& graph = graph_at(handle, false, "node");
  if (!graph.nodes.contains(node_in(handle))) refuse_handle("node");
  return graph.nodes.at(node_in(handle));
}

Node& find_node(cudaGraphExec_t executable, cudaGraphNode_t handle) {
  if (Node* node = copy_of_node(find_graph(executable), handle)) return *node;
  throw Refusal{.why = "The node was not in the graph when that was instantiated."};
}

NodeIds numbers_of(const Graph& graph, const cudaGraphNode_t* handles, std::size_t count) {
  NodeIds numbers;
  for (std::size_t i = 0; i < count; ++i) {
    find_node(given(handles + i));
    if (graph_id_in(handles[i]) != graph.id)
      throw Refusal{.why = "A node belongs to another graph."};
    numbers.push_back(node_in(handles[i]));
  }
  return numbers;
}

cudaGraphNodeType type_of(const Work& work) {
  if (const auto* lifetime = std::get_if<LifetimeWork>(&work.what))
    return lifetime->begins ? cudaGraphNodeTypeMemAlloc : cudaGraphNodeTypeMemFree;
  if (std::holds_alternative<CopyWork>(work.what)) return cudaGraphNodeTypeMemcpy;
  if (std::holds_alternative<FillWork>(work.what)) return cudaGraphNodeTypeMemset;
  if (std::holds_alternative<HostWork>(work.what)) return cudaGraphNodeTypeHost;
  if (std::holds_alternative<GraphWork>(work.what)) return cudaGraphNodeTypeGraph;
  if (std::holds_alternative<EmptyWork>(work.what)) return cudaGraphNodeTypeEmpty;
  if (std::holds_alternative<WaitWork>(work.what)) return cudaGraphNodeTypeWaitEvent;
  if (std::holds_alternative<RecordWork>(work.what)) return cudaGraphNodeTypeEventRecord;
  return cudaGraphNodeTypeKernel;
}

}  // namespace cudalab::sim

using namespace cudalab::sim;

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return api_call([&] {
    if (flags != 0) throw Refusal{.why = "Its second argument has to be 0."};
    result(graph) = handle_of(machine.graphs.create(Graph::Use::editable));
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
  return api_call([&] {
    result(clone) = handle_of(*machine.graphs.copy(find_graph(original), Graph::Use::editable));
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* node, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return api_call([&] {
    const Graph& graph = find_graph(clone);
    if (graph.source != graph_id_in(original) || !graph.nodes.contains(node_in(original)))
      throw Refusal{.why = "The graph holds no clone of the node."};
    result(node) = handle_of(graph, node_in(original));
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t handle) {
  return api_call([&] {
    const Graph& graph = find_graph(handle);
    if (graph.use != Graph::Use::editable)
      throw Refusal{cudaErrorIllegalState, "The graph belongs to a node or to a capture."};
    machine.graphs.owned.erase(std::size_t{graph.id});
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle) {
  return api_call([&] {
    find_node(handle);
    Graph& graph = graph_at(handle, false, "node");
    if (graph.use == Graph::Use::captured)
      not_simulated(machine.call.site, "destroying a node during its capture");
    graph.nodes.erase(node_in(handle));
    for (auto& [number, node] : graph.nodes) std::erase(node.dependencies, node_in(handle));
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData* /*edges*/,
                                     size_t count) {
  return api_call([&] { change_edges(find_graph(graph), from, to, count, true); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*edges*/, size_t count) {
  return api_call([&] { change_edges(find_graph(graph), from, to, count, false); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t handle, cudaGraphNode_t* nodes, size_t* count) {
  return api_call([&] {
    const Graph& graph = find_graph(handle);
    hand_out(graph, nodes_where(graph, [](const Node&) { return true; }), nodes, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t handle, cudaGraphNode_t* nodes, size_t* count) {
  return api_call([&] {
    const Graph& graph = find_graph(handle);
    hand_out(graph, nodes_where(graph, [](const Node& node) { return node.dependencies.empty(); }),
             nodes, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t handle, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData* edges, size_t* count) {
  return api_call([&] {
    const Graph& graph = find_graph(handle);
    NodeIds earlier;
    NodeIds later;
    for (const auto& [number, node] : graph.nodes) {
      earlier.insert(earlier.end(), node.dependencies.begin(), node.dependencies.end());
      later.resize(earlier.size(), number);
    }
    std::size_t room = from == nullptr ? 0 : given(count);
    hand_out(graph, earlier, from, &room, edges);
    hand_out(graph, later, to, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                         cudaGraphEdgeData* edges, size_t* count) {
  return api_call([&] {
    hand_out(graph_at(node, false, "node"), find_node(node).dependencies, nodes, count, edges);
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                           cudaGraphEdgeData* edges, size_t* count) {
  return api_call([&] {
    find_node(node);
    const Graph& graph = graph_at(node, false, "node");
    const auto follows = [&](const Node& other) {
      return std::ranges::count(other.dependencies, node_in(node)) != 0;
    };
    hand_out(graph, nodes_where(graph, follows), nodes, count, edges);
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char* path, unsigned /*flags*/) {
  return api_call([&] {
    const Graph& graph = find_graph(handle);
    std::FILE* file = std::fopen(&given(path), "w");
    if (file == nullptr) throw Refusal{cudaErrorOperatingSystem, "The file cannot be written."};
    fmt::print(file, "digraph dot {{\n");
    for (const auto& [number, node] : graph.nodes) {
      fmt::print(file, "  {} [label=\"{}{}\"];\n", number, node.work.name, at_line(node.work.site));
      for (const std::size_t earlier : node.dependencies)
        fmt::print(file, "  {} -> {};\n", earlier, number);
    }
    fmt::print(file, "}}\n");
    std::fclose(file);
  });
}
