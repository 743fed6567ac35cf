/// @file
/// Stream capture: work that is given to a stream goes into a graph, and does not run.
#pragma once

#include "sim/machine/errors.hpp"
#include "sim/machine/graphs.hpp"

namespace cudalab::sim {

struct Capture {
  std::shared_ptr<Graph> graph;
  std::size_t origin;  ///< The stream in which it began, and has to end.
  cudaStreamCaptureMode mode;
  int host_thread;
  Site site;
  bool is_over = false;
  std::string broken_by{};                 ///< The call that invalidated it, if one has.
  std::vector<cudaGraphNode_t> handles{};  ///< What a query for a stream's dependencies hands out.
};

/// Where a stream or an event stands in a capture.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  NodeIds nodes{};  ///< What the next node depends on.
  int device = 0;
  bool is_blocking = false;
};

/// A call that breaks a rule of capture is refused, and invalidates the captures concerned.
class Captures {
 public:
  /// Captures into a new graph, or else into `into`, after its nodes `after`.
  void begin(const Stream& stream, cudaStreamCaptureMode mode, Graph* into = nullptr,
             NodeIds after = {});
  Graph& end(const Stream& stream);

  /// Null unless the stream is being captured.
  CapturePoint* point_of(const Stream& stream);

  /// Each of these returns false if the call is no part of a capture, and so has yet to be run.
  bool add(const Work& work, const Stream& stream);
  bool record(cudaEvent_t event, const Stream& stream);
  bool wait(cudaEvent_t event, const Stream& stream);

  /// The event has been recorded for real, or destroyed.
  void forget(cudaEvent_t event) { events_.erase(event); }

  /// The host is about to wait for one of these, or to ask about it.
  void require_real(const Stream& stream);
  void require_real(cudaEvent_t event);
  void require_real(int device);

  /// The present call takes effect at once, so a graph would silently lack it.
  void require_none();

  /// Whether using `stream` would mean waiting for a stream that is being captured.
  [[nodiscard]] const CapturePoint* blocker_of(const Stream& stream) const;

  cudaStreamCaptureMode thread_mode = cudaStreamCaptureModeGlobal;

 private:
  CapturePoint* usable_point_of(const Stream& stream);

  std::map<std::size_t, CapturePoint> streams_;
  std::map<cudaEvent_t, CapturePoint> events_;
};

}  // namespace cudalab::sim
