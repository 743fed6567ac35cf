/// @file
/// The runtime API for stream capture.

#include "sim/api/graphs.hpp"

using namespace cudalab::sim;

namespace {

/// Null unless the stream is being captured.
const CapturePoint* tell_status(cudaStream_t handle, cudaStreamCaptureStatus* status) {
  const Stream& stream = machine.streams.stream(handle);
  if (machine.captures.blocker_of(stream) != nullptr) {
    throw Refusal{cudaErrorStreamCaptureImplicit,
                  "The default stream cannot be used while a blocking stream is being captured."};
  }
  const CapturePoint* point = machine.captures.point_of(stream);
  result(status) = point == nullptr                    ? cudaStreamCaptureStatusNone
                   : point->capture->broken_by.empty() ? cudaStreamCaptureStatusActive
                                                       : cudaStreamCaptureStatusInvalidated;
  return point;
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return api_call([&] { machine.captures.begin(machine.streams.stream(stream), mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t handle,
                                          const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData* /*edges*/, size_t count,
                                          cudaStreamCaptureMode mode) {
  return api_call([&] {
    Graph& graph = find_graph(handle);
    machine.captures.begin(machine.streams.stream(stream), mode, &graph,
                           numbers_of(graph, dependencies, count));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return api_call([&] {
    if (graph != nullptr) result(graph) = nullptr;  // Who captures into a graph has it already.
    const Graph& captured = machine.captures.end(machine.streams.stream(stream));
    if (graph != nullptr) *graph = handle_of(captured);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return api_call([&] { tell_status(stream, status); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** nodes, const cudaGraphEdgeData** edges,
                                     size_t* count) {
  return api_call([&] {
    const CapturePoint* point = tell_status(stream, status);
    if (point == nullptr) return;
    Capture& capture = *point->capture;
    capture.handles.clear();
    for (const std::size_t node : point->nodes)
      capture.handles.push_back(handle_of(*capture.graph, node));
    if (id != nullptr) result(id) = capture.graph->id;
    if (graph != nullptr) result(graph) = handle_of(*capture.graph);
    if (nodes != nullptr) result(nodes) = capture.handles.data();
    if (edges != nullptr) result(edges) = nullptr;
    if (count != nullptr) result(count) = capture.handles.size();
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t* nodes,
                                                const cudaGraphEdgeData* /*edges*/, size_t count,
                                                unsigned flags) {
  return api_call([&] {
    CapturePoint* point = machine.captures.point_of(machine.streams.stream(stream));
    if (point == nullptr) throw Refusal{cudaErrorIllegalState, "The stream is not being captured."};
    const NodeIds numbers = numbers_of(*point->capture->graph, nodes, count);
    if (flags == cudaStreamSetCaptureDependencies) point->nodes.clear();
    point->nodes.insert(point->nodes.end(), numbers.begin(), numbers.end());
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return api_call([&] { std::swap(result(mode), machine.captures.thread_mode); });
}
