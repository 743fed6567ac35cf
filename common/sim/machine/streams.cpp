#include "sim/machine/streams.hpp"

#include <fmt/core.h>

#include "sim/machine/machine.hpp"

namespace cudalab::sim {
namespace {

// A handle is an index plus one of these, so that a stray value is told from a real one.
constexpr std::uintptr_t kStreamHandles = 0x0057'0000'0000;
constexpr std::uintptr_t kEventHandles = 0x00e7'0000'0000;

template <class T>
T& look_up(std::map<std::size_t, T>& alive, std::size_t index, std::size_t made, const char* noun) {
  if (const auto found = alive.find(index); found != alive.end()) return found->second;
  throw Refusal{
      cudaErrorInvalidResourceHandle,
      fmt::format("The {} {}.", noun, index < made ? "has been destroyed" : "was never created"),
      fmt::format("where is this {} created, and where is it destroyed?", noun)};
}

}  // namespace

Streams::Streams() : awaited_(kBuiltInStreams) {
  for (std::size_t id = 0; id < kBuiltInStreams; ++id) {
    all_streams[id] = {.id = id, .device = static_cast<int>(id % kMaxDevices)};
  }
}

cudaStream_t Streams::create_stream(bool is_blocking) {
  if (latest_stream_.call != machine.session.call) streams_of_call_ = 0;
  latest_stream_ = machine.creation();
  const std::size_t id = awaited_.size();
  awaited_.push_back(0);
  all_streams[id] = {id, machine.current_device, is_blocking, latest_stream_, streams_of_call_++};
  return reinterpret_cast<cudaStream_t>(kStreamHandles + id);
}

Stream Streams::create_branch(int device) {
  awaited_.push_back(0);
  return {.id = awaited_.size() - 1, .device = device, .is_blocking = false};
}

cudaEvent_t Streams::create_event(bool has_timing) {
  all_events[events_made_] = {machine.current_device, has_timing, machine.creation()};
  return reinterpret_cast<cudaEvent_t>(kEventHandles + events_made_++);
}

Stream& Streams::stream(cudaStream_t handle) {
  if (handle == nullptr || handle == cudaStreamLegacy) return all_streams[machine.current_device];
  if (handle == cudaStreamPerThread) {
    if (depth_ == 0) return all_streams[kMaxDevices + machine.current_device];
    cudaStream_t& own = own_streams_.at(machine.current_device);
    if (own == nullptr) stream(own = create_stream(true)).created = {};  // It is no leak.
    handle = own;
  }
  return look_up(all_streams, address_of(handle) - kStreamHandles, awaited_.size(), "stream");
}

Event& Streams::event(cudaEvent_t handle) {
  return look_up(all_events, address_of(handle) - kEventHandles, events_made_, "event");
}

void Streams::destroy(cudaEvent_t handle) {
  event(handle);
  all_events.erase(address_of(handle) - kEventHandles);
}

Frontier Streams::predecessors(const Stream& stream) const {
  const DeviceFrontiers& device = devices_.at(stream.device);
  Frontier frontier = stream.frontier;
  join(frontier, aside_);
  join(frontier, device.awaited);
  if (stream.is_default()) {
    join(frontier, device.issued_blocking);
  } else if (stream.is_blocking) {
    join(frontier, all_streams.at(stream.device).frontier);
  }
  return frontier;
}

void Streams::advance(Stream& stream, const Frontier& awaited) {
  stream.frontier = predecessors(stream);
  join(stream.frontier, awaited);
  std::erase_if(stream.frontier,
                [&](const auto& point) { return point.second <= awaited_[point.first]; });
  stream.frontier[stream.id] = ++stream.tick;

  DeviceFrontiers& device = devices_.at(stream.device);
  join(device.issued, stream.frontier);
  if (stream.is_blocking) join(device.issued_blocking, stream.frontier);
}

void Streams::await(const Frontier& frontier) {
  if (depth_ != 0) return join(aside_, frontier);
  for (const auto& [stream, tick] : Frontier(frontier)) {  // It may be one of those below.
    awaited_[stream] = std::max(awaited_[stream], tick);
    for (DeviceFrontiers& device : devices_) {
      for (Frontier* open : {&device.issued, &device.issued_blocking, &device.awaited}) {
        const auto found = open->find(stream);
        if (found != open->end() && found->second <= tick) open->erase(found);
      }
    }
  }
}

void Streams::await_all() {
  for (const DeviceFrontiers& device : devices_) await(device.issued);
}

bool Streams::is_done(Point point, const Frontier& frontier) const {
  if (point.tick <= awaited_[point.stream]) return true;
  const auto found = frontier.find(point.stream);
  return found != frontier.end() && point.tick <= found->second;
}

Clock Streams::clock_of(const Frontier& frontier) const {
  Clock clock = awaited_;
  for (const auto& [stream, tick] : frontier) clock[stream] = std::max(clock[stream], tick);
  return clock;
}

std::string name_of(const Stream& stream) {
  if (!machine.streams.running_graph.empty()) return machine.streams.running_graph;
  const std::string device =
      machine.spec.devices > 1 ? fmt::format(" of device {}", stream.device) : "";
  if (stream.is_default()) return "the default stream" + device;
  if (stream.id < kBuiltInStreams) return "the per-thread stream" + device;
  return fmt::format("your {}stream #{}{}", stream.is_blocking ? "" : "non-blocking ",
                     stream.number, device);
}

}  // namespace cudalab::sim
