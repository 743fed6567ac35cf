#include "sim/machine/capture.hpp"

#include <fmt/core.h>

#include "sim/machine/machine.hpp"
#include "sim/machine/transfer.hpp"

namespace cudalab::sim {
namespace {

constexpr const char* kNothingRuns =
    "during a capture nothing runs: could this come before it begins, or after the graph's launch?";

[[noreturn]] void invalidate(Capture& capture, cudaError_t status, const char* why,
                             const char* hint = kNothingRuns) {
  if (capture.broken_by.empty())
    capture.broken_by = machine.call.function + at_line(machine.call.site);
  throw Refusal{status,
                fmt::format("{} That spoils the capture that began{}.", why, at_line(capture.site)),
                hint};
}

void require_intact(const Capture& capture) {
  if (capture.broken_by.empty()) return;
  throw Refusal{cudaErrorStreamCaptureInvalidated,
                fmt::format("The capture was spoilt by {}.", capture.broken_by),
                "what did that call return?"};
}

/// For each node, whether it is one of `nodes` or comes before one.
std::vector<bool> ancestors_of(const Graph& graph, NodeIds nodes) {
  std::vector<bool> found(graph.nodes_made);
  while (!nodes.empty()) {
    const std::size_t number = nodes.back();
    nodes.pop_back();
    if (found[number]) continue;
    found[number] = true;
    const NodeIds& earlier = graph.nodes.at(number).dependencies;
    nodes.insert(nodes.end(), earlier.begin(), earlier.end());
  }
  return found;
}

}  // namespace

void Captures::begin(const Stream& stream, cudaStreamCaptureMode mode, Graph* into, NodeIds after) {
  if (stream.is_default()) {
    throw Refusal{cudaErrorStreamCaptureUnsupported, "The default stream cannot be captured.",
                  "which stream of your own could take this work?"};
  }
  if (const CapturePoint* point = point_of(stream)) {
    throw Refusal{cudaErrorIllegalState,
                  fmt::format("The stream is already part of the capture that began{}.",
                              at_line(point->capture->site)),
                  "where does that capture end?"};
  }
  Graph& graph = into != nullptr ? *into : machine.graphs.create(Graph::Use::captured);
  graph.use = Graph::Use::captured;
  const Capture capture{machine.graphs.owned.at(graph.id), stream.id, mode, machine.streams.depth(),
                        machine.call.site};
  streams_[stream.id] = {std::make_shared<Capture>(capture), std::move(after), stream.device,
                         stream.is_blocking};
}

Graph& Captures::end(const Stream& stream) {
  const CapturePoint* last = point_of(stream);
  if (last == nullptr)
    throw Refusal{cudaErrorIllegalState, "The stream is not being captured.",
                  "in which stream did the capture begin?"};
  const std::shared_ptr<Capture> capture = last->capture;
  if (capture->origin != stream.id) {
    invalidate(*capture, cudaErrorStreamCaptureUnmatched, "The capture began in another stream.",
               "which stream has to wait for this one, and then end the capture?");
  }
  const std::shared_ptr<Graph> graph = std::exchange(capture->graph, nullptr);
  const std::vector<bool> is_joined = ancestors_of(*graph, last->nodes);
  const Work* loose = nullptr;
  std::erase_if(streams_, [&](const auto& one) {
    if (one.second.capture != capture) return false;
    for (const std::size_t number : one.second.nodes) {
      if (!is_joined[number]) loose = &graph->nodes.at(number).work;
    }
    return true;
  });
  capture->is_over = true;
  if (loose != nullptr || !capture->broken_by.empty()) machine.graphs.owned.erase(graph->id);
  require_intact(*capture);
  if (loose != nullptr) {
    throw Refusal{
        cudaErrorStreamCaptureUnjoined,
        fmt::format("Nothing makes this stream wait for {}{}, in another stream of the capture.",
                    loose->name, at_line(loose->site)),
        "an event took that stream into the capture: which one brings it back?"};
  }
  graph->use = Graph::Use::editable;
  return *graph;
}

CapturePoint* Captures::point_of(const Stream& stream) {
  const auto found = streams_.find(stream.id);
  return found == streams_.end() ? nullptr : &found->second;
}

const CapturePoint* Captures::blocker_of(const Stream& stream) const {
  for (const auto& [id, point] : streams_) {
    if (stream.is_default() && point.is_blocking && point.device == stream.device) return &point;
  }
  return nullptr;
}

CapturePoint* Captures::usable_point_of(const Stream& stream) {
  if (const CapturePoint* blocker = blocker_of(stream)) {
    invalidate(
        *blocker->capture, cudaErrorStreamCaptureImplicit,
        "It uses the default stream, which would have to wait for a stream that is being captured.",
        "does every launch and copy of the capture name its stream?");
  }
  CapturePoint* point = point_of(stream);
  if (point != nullptr) require_intact(*point->capture);
  return point;
}

bool Captures::add(const Work& work, const Stream& stream) {
  CapturePoint* point = usable_point_of(stream);
  if (point == nullptr) return false;
  require_fit(work);
  point->nodes = {point->capture->graph->add(work, point->nodes, stream.device)};
  return true;
}

bool Captures::record(cudaEvent_t event, const Stream& stream) {
  const CapturePoint* point = usable_point_of(stream);
  if (point != nullptr) events_[event] = *point;
  return point != nullptr;
}

bool Captures::wait(cudaEvent_t event, const Stream& stream) {
  CapturePoint* point = usable_point_of(stream);
  const auto found = events_.find(event);
  if (found == events_.end()) {
    if (point != nullptr && machine.streams.event(event).point.tick != 0) {
      invalidate(*point->capture, cudaErrorStreamCaptureIsolation,
                 "The event was recorded outside the capture.",
                 "could the stream wait for it before the graph's launch?");
    }
    return point != nullptr;
  }
  const CapturePoint& awaited = found->second;
  if (awaited.capture->is_over) require_real(event);
  require_intact(*awaited.capture);
  if (stream.is_default()) {
    invalidate(*awaited.capture, cudaErrorStreamCaptureImplicit,
               "The default stream cannot join a capture.",
               "which stream of your own could take this work?");
  }
  if (point == nullptr)
    point = &(streams_[stream.id] = {awaited.capture, {}, stream.device, stream.is_blocking});
  if (point->capture != awaited.capture) {
    invalidate(*point->capture, cudaErrorStreamCaptureMerge,
               "The event belongs to another capture.",
               "could one capture begin, and the other stream join it by an event?");
  }
  for (const std::size_t number : awaited.nodes) {
    if (std::ranges::count(point->nodes, number) == 0) point->nodes.push_back(number);
  }
  return true;
}

void Captures::require_real(const Stream& stream) {
  if (const CapturePoint* point = usable_point_of(stream)) {
    invalidate(*point->capture, cudaErrorStreamCaptureUnsupported, "The stream is being captured.");
  }
  require_none();
}

void Captures::require_real(cudaEvent_t event) {
  const auto found = events_.find(event);
  if (found == events_.end()) return;
  Capture& capture = *found->second.capture;
  if (!capture.is_over)
    invalidate(capture, cudaErrorCapturedEvent, "The event was recorded in a capture.");
  throw Refusal{cudaErrorInvalidValue,
                "The event was last recorded in a capture, where it only stood for a dependency.",
                "could it be recorded in the stream, before or after the graph's launch?"};
}

void Captures::require_real(int device) {
  for (const auto& [id, point] : streams_) {
    if (point.device != device) continue;
    invalidate(*point.capture, cudaErrorStreamCaptureUnsupported,
               "One of the device's streams is being captured.");
  }
}

void Captures::require_none() {
  if (thread_mode == cudaStreamCaptureModeRelaxed) return;
  for (const auto& [id, point] : streams_) {
    // Host threads take turns here, so that one's capture spans another's call is only chance.
    Capture& capture = *point.capture;
    if (capture.mode == cudaStreamCaptureModeRelaxed ||
        capture.host_thread != machine.streams.depth())
      continue;
    invalidate(capture, cudaErrorStreamCaptureUnsupported, "A graph cannot hold this call.");
  }
}

}  // namespace cudalab::sim
