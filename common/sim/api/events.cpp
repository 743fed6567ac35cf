/// @file
/// The runtime API for events.

#include <fmt/core.h>

#include "sim/api/call.hpp"

using namespace cudalab::sim;
using cudalab::Kind;

namespace {

/// Work that nobody has waited for is busy when first asked about, and done after that. So a loop
/// that polls ends, and code that asks once and hopes is found out.
cudaError_t poll_event(Event& event) {
  if (!machine.streams.host_has_awaited(event.point) && !std::exchange(event.was_polled, true)) {
    return cudaErrorNotReady;
  }
  machine.streams.await(event.frontier);
  return cudaSuccess;
}

void record_event(cudaEvent_t handle, cudaStream_t stream_handle, unsigned flags) {
  const Event& event = machine.streams.event(handle);
  Stream& stream = machine.streams.stream(stream_handle);
  if (event.device != stream.device) {
    throw Refusal{cudaErrorInvalidResourceHandle,
                  fmt::format("The event belongs to device {}, and the stream to device {}.",
                              event.device, stream.device),
                  "which device was current when each was created?"};
  }
  if (flags != cudaEventRecordExternal && machine.captures.record(handle, stream)) return;
  submit({machine.call.function, machine.call.site, RecordWork{handle}}, stream);
}

/// What the host may wait for, or ask about.
Event& real_event(cudaEvent_t handle) {
  machine.captures.require_real(handle);
  machine.captures.require_none();
  return machine.streams.event(handle);
}

void require_timeable(const Event& start, const Event& stop) {
  const auto refuse = [](const char* why, const char* hint) {
    throw Refusal{cudaErrorInvalidResourceHandle, why, hint};
  };
  if (start.point.tick == 0 || stop.point.tick == 0) {
    refuse("One of the events was never recorded.", "where does each event go into a stream?");
  }
  if (!start.has_timing || !stop.has_timing) {
    refuse("One of the events was made with cudaEventDisableTiming.", "does it need that flag?");
  }
  if (start.device != stop.device) {
    refuse("The events belong to different devices.", "whose clock should measure this?");
  }
}

/// No GPU made this number. It depends on the seed, so that a checker can tell it from a guess.
float stand_in_time(const Event& start, const Event& stop) {
  const double ms_per_ns =
      1e-6 * (1 + static_cast<double>(machine.session.settings.seed % 997) / 997);
  return static_cast<float>(ms_per_ns * (stop.estimated_ns - start.estimated_ns));
}

void record_timing(const Event& start, const Event& stop, float milliseconds) {
  const Site site = machine.call.site;
  if (machine.session.settings.whole_program && is_new_advice(Kind::not_simulated, 0)) {
    advise(
        {Kind::not_simulated, site,
         "this time is not a GPU's\nThe simulator has no clock. Its event times are a model's "
         "estimates, which can rank two kernels. Any speed worked out from them means nothing."});
  }
  if (!machine.session.keeps_trace()) return;
  Timing timing{site, milliseconds, {}};
  const std::vector<Operation>& operations = machine.session.trace.operations;
  for (std::size_t i = start.operations; i < operations.size(); ++i) {
    const std::size_t stream = operations[i].stream;
    const auto is_before = [&](const Event& event) {
      return stream < event.traced.size() && operations[i].clock[stream] <= event.traced[stream];
    };
    if (is_before(stop) && !is_before(start)) timing.enclosed.push_back(i);
  }
  machine.session.trace.timings.push_back(timing);
}

}  // namespace

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return api_call([&] { result(event) = machine.streams.create_event(true); });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_call([&] {
    if (flags > 7) throw Refusal{.why = "There is no such flag."};
    if ((flags & (cudaEventInterprocess | cudaEventDisableTiming)) == cudaEventInterprocess)
      throw Refusal{.why = "cudaEventInterprocess goes with cudaEventDisableTiming."};
    result(event) = machine.streams.create_event((flags & cudaEventDisableTiming) == 0);
  });
}

cudaError_t cudaEventDestroy(cudaEvent_t handle) {
  return api_call([&] {
    machine.streams.destroy(handle);
    machine.captures.forget(handle);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return api_call([&] { record_event(event, stream, cudaEventRecordDefault); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return api_call([&] { record_event(event, stream, flags); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api_call([&] { machine.streams.await(real_event(event).frontier); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return api_call([&] { return poll_event(real_event(event)); });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start_handle,
                                 cudaEvent_t stop_handle) {
  return api_call([&] {
    Event& start = machine.streams.event(start_handle);
    Event& stop = machine.streams.event(stop_handle);
    for (cudaEvent_t event : {start_handle, stop_handle}) machine.captures.require_real(event);
    require_timeable(start, stop);
    if (poll_event(stop) != cudaSuccess || poll_event(start) != cudaSuccess) {
      machine.errors.set_early_timing(
          Fault{Kind::unsynchronized, machine.call.site,
                "the time is asked for before both events have happened\nThe call fails with "
                "cudaErrorNotReady, and leaves its result as it was.",
                "recording an event only puts it in a queue: where does the host wait for it?"});
      return cudaErrorNotReady;
    }
    machine.errors.set_early_timing(std::nullopt);
    result(milliseconds) = stand_in_time(start, stop);
    record_timing(start, stop, *milliseconds);
    return cudaSuccess;
  });
}
