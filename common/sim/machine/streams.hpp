/// @file
/// Streams, events and the host as vector clocks. Work runs as soon as it is issued, and the clocks
/// say what a real machine would have guaranteed about its order.
#pragma once

#include <driver_types.h>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sim/machine/allocation.hpp"

namespace cudalab::sim {

/// Each device's default stream, then the main thread's `cudaStreamPerThread` on each.
constexpr std::size_t kBuiltInStreams = 2 * kMaxDevices;

struct Stream {
  std::size_t id = 0;
  int device = 0;
  bool is_blocking = true;  ///< It takes turns with its device's default stream.
  Creation created{};
  std::size_t number = 0;  ///< How many the same call of the student's code made before it.
  Frontier frontier{};     ///< What has finished when its latest work has.
  std::uint32_t tick = 0;
  bool was_polled = false;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes{};  ///< Only hints.
  std::vector<Stream> branches{};  ///< Where the nodes of its graphs run side by side.

  [[nodiscard]] bool is_default() const { return id < kMaxDevices; }
  [[nodiscard]] bool is_built_in() const { return id < kBuiltInStreams; }
  [[nodiscard]] Point end() const { return {id, tick}; }
};

struct Event {
  int device = 0;
  bool has_timing = true;
  Creation created{};
  Point point{};  ///< Tick 0 until it is recorded.
  Frontier frontier{};
  bool was_polled = false;
  double estimated_ns = 0;     ///< Streams::estimated_ns when it was recorded.
  Clock traced{};              ///< The frontier, as the trace has such things.
  std::size_t operations = 0;  ///< The length of the trace then.
};

class Streams {
 public:
  Streams();

  cudaStream_t create_stream(bool is_blocking);
  Stream create_branch(int device);
  cudaEvent_t create_event(bool has_timing);

  /// These refuse the call if the handle names nothing that is alive.
  Stream& stream(cudaStream_t handle);
  Event& event(cudaEvent_t handle);
  void destroy(cudaEvent_t handle);

  /// What new work in `stream` would have to wait for.
  [[nodiscard]] Frontier predecessors(const Stream& stream) const;

  /// Puts one more piece of work in `stream`, which also waits for `awaited`.
  void advance(Stream& stream, const Frontier& awaited = {});

  /// Makes all later work on `device` wait for `frontier`.
  void hold_back(int device, const Frontier& frontier) {
    join(devices_.at(device).awaited, frontier);
  }

  /// All work issued to `device` so far.
  [[nodiscard]] const Frontier& issued(int device) const { return devices_.at(device).issued; }

  /// Has the host wait.
  void await(const Frontier& frontier);
  void await_all();

  /// Whether the point is behind whoever, from now on, has waited for `frontier`.
  [[nodiscard]] bool is_done(Point point, const Frontier& frontier) const;
  [[nodiscard]] bool host_has_awaited(Point point) const { return is_done(point, aside_); }
  [[nodiscard]] bool all_have_awaited(Point point) const { return is_done(point, {}); }

  /// The frontier with all that it leaves out, as the trace has it.
  [[nodiscard]] Clock clock_of(const Frontier& frontier) const;

  /// Runs another host thread, or a stream's host function, which starts out having waited for
  /// `known`. Returns what it has waited for in the end: that holds for nobody else.
  template <class Body>
  Frontier run_aside(const Frontier& known, const Body& body) {
    Frontier outer = aside_;
    join(aside_, known);
    const auto outer_streams = std::exchange(own_streams_, {});
    ++depth_;
    body();
    --depth_;
    own_streams_ = outer_streams;
    return std::exchange(aside_, std::move(outer));
  }

  /// How many host threads and host functions are under way, beside the main thread.
  [[nodiscard]] int depth() const { return depth_; }

  /// The estimated cost of all work so far, as if none of it overlapped.
  double estimated_ns = 0;
  bool is_timed = false;  ///< Whether an event that can tell the time has been recorded.

  bool in_host_function = false;
  Frontier host_functions;    ///< Those that have run, for a host that watches what they store.
  std::string running_graph;  ///< While one runs, what findings call its streams.

  /// Those that are alive.
  std::map<std::size_t, Stream> all_streams;
  std::map<std::size_t, Event> all_events;

 private:
  struct DeviceFrontiers {
    Frontier issued;
    Frontier issued_blocking;
    Frontier awaited;
  };

  Clock awaited_;   // By the main thread, for each stream there has ever been.
  Frontier aside_;  // Beyond that, by what runs aside.
  int depth_ = 0;
  std::array<cudaStream_t, kMaxDevices>
      own_streams_{};  // Its `cudaStreamPerThread` on each device.
  std::size_t events_made_ = 0;
  Creation latest_stream_{};
  std::size_t streams_of_call_ = 0;
  std::array<DeviceFrontiers, kMaxDevices> devices_;
};

/// Such as "the default stream of device 1".
std::string name_of(const Stream& stream);

}  // namespace cudalab::sim
