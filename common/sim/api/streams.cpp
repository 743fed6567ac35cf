/// @file
/// The runtime API for streams.

#include "sim/api/call.hpp"

using namespace cudalab::sim;

namespace {

constexpr int kGreatestPriority = -5;

void create_stream(cudaStream_t* handle, unsigned flags, int priority = 0) {
  if (flags > cudaStreamNonBlocking) throw Refusal{.why = "There is no such flag."};
  result(handle) = machine.streams.create_stream(flags != cudaStreamNonBlocking);
  machine.streams.stream(*handle).attributes[cudaStreamAttributePriority].priority =
      std::clamp(priority, kGreatestPriority, 0);
}

bool host_has_awaited(const Frontier& frontier) {
  return std::all_of(frontier.begin(), frontier.end(), [](const auto& point) {
    return machine.streams.host_has_awaited({point.first, point.second});
  });
}

Stream& real_stream(cudaStream_t handle) {
  Stream& stream = machine.streams.stream(handle);
  machine.captures.require_real(stream);
  return stream;
}

void run_in_stream(cudaStream_t handle, HostWork work) {
  submit({machine.call.function, machine.call.site, std::move(work)},
         machine.streams.stream(handle));
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return api_call([&] { create_stream(stream, cudaStreamDefault); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return api_call([&] { create_stream(stream, flags); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_call([&] { create_stream(stream, flags, priority); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return api_call([&] {
    if (least != nullptr) result(least) = 0;
    if (greatest != nullptr) result(greatest) = kGreatestPriority;
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_call([&] {
    result(priority) =
        machine.streams.stream(stream).attributes[cudaStreamAttributePriority].priority;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_call([&] {
    result(flags) =
        machine.streams.stream(stream).is_blocking ? cudaStreamDefault : cudaStreamNonBlocking;
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return api_call([&] { result(id) = machine.streams.stream(stream).id; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return api_call([&] { result(device) = machine.streams.stream(stream).device; });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID id,
                                   const cudaStreamAttrValue* value) {
  return api_call([&] { machine.streams.stream(stream).attributes[id] = given(value); });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID id,
                                   cudaStreamAttrValue* value) {
  return api_call([&] { result(value) = machine.streams.stream(stream).attributes[id]; });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return api_call(
      [&] { machine.streams.stream(to).attributes = machine.streams.stream(from).attributes; });
}

cudaError_t cudaStreamDestroy(cudaStream_t handle) {
  return api_call([&] {
    Stream& stream = machine.streams.stream(handle);
    if (stream.is_built_in()) {
      throw Refusal{cudaErrorInvalidResourceHandle, "The default stream cannot be destroyed.",
                    "was this stream ever created?"};
    }
    // Its work goes on, and the host does not wait for it.
    machine.streams.all_streams.erase(stream.id);
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t handle) {
  return api_call([&] {
    const Stream& stream = real_stream(handle);
    machine.streams.await(stream.is_default() ? machine.streams.predecessors(stream)
                                              : stream.frontier);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t handle) {
  return api_call([&] {
    Stream& stream = real_stream(handle);
    const Frontier work =
        stream.is_default() ? machine.streams.predecessors(stream) : stream.frontier;
    stream.was_polled = !host_has_awaited(work) && !stream.was_polled;
    if (stream.was_polled) return cudaErrorNotReady;
    machine.streams.await(work);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned flags) {
  return api_call([&] {
    Stream& stream = machine.streams.stream(handle);
    if (flags != cudaEventWaitExternal && machine.captures.wait(event, stream)) return;
    submit({machine.call.function, machine.call.site, WaitWork{event}}, stream);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
  return api_call([&] {
    if (machine.captures.point_of(machine.streams.stream(stream)) != nullptr) real_stream(stream);
    run_in_stream(stream, {[=] { callback(stream, cudaSuccess, data); }});
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return api_call([&] { run_in_stream(stream, {[=] { function(data); }, {function, data}}); });
}
