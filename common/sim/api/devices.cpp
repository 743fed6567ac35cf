/// @file
/// The runtime API that chooses, awaits and resets devices, and joins them as peers.

#include <fmt/core.h>

#include "sim/api/call.hpp"
#include "sim/machine/variables.hpp"

using namespace cudalab::sim;

namespace {

bool can_reach(int device, int peer) {
  require_device(device);
  require_device(peer);
  return machine.spec.peer_access && device != peer;
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  return api_call([&] { result(count) = machine.spec.devices; });
}

cudaError_t cudaGetDevice(int* device) {
  return api_call([&] { result(device) = machine.current_device; });
}

cudaError_t cudaSetDevice(int device) {
  return api_call([&] {
    require_device(device);
    machine.current_device = device;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return api_call([] {
    machine.captures.require_real(machine.current_device);
    machine.streams.await(machine.streams.issued(machine.current_device));
  });
}

cudaError_t cudaDeviceReset() {
  return api_call([] {
    const int device = machine.current_device;
    machine.streams.await(machine.streams.issued(device));
    for (const auto& [serial, allocation] : std::map(machine.memory.live())) {
      if (allocation->is_symbol) reset_device_copy(*allocation, device);
      // Memory from a stream belongs to its pool, which outlives the reset.
      if (allocation->must_be_freed && allocation->device == device &&
          !allocation->is_stream_ordered) {
        machine.memory.release(*allocation, machine.call.site);
      }
    }
    machine.memory.device_heaps.at(device).clear();
    machine.memory.device_heaps.at(device).limit_bytes = DeviceHeap{}.limit_bytes;
    machine.device_settings.at(device) = {};
    std::erase_if(machine.streams.all_streams, [&](const auto& one) {
      return one.second.device == device && !one.second.is_built_in();
    });
    std::erase_if(machine.streams.all_events,
                  [&](const auto& one) { return one.second.device == device; });
    for (const auto& [id, graph] : machine.graphs.owned) graph->created = {};  // No longer a leak.
    machine.reaches.at(device) = {};
    for (auto& peers : machine.reaches) peers.at(device) = false;
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return api_call([&] { result(can_access) = can_reach(device, peer) ? 1 : 0; });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
  return api_call([&] {
    if (device == peer) throw Refusal{cudaErrorInvalidDevice, "A device is not its own peer."};
    result(value) = can_reach(device, peer) && attribute != cudaDevP2PAttrPerformanceRank ? 1 : 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return api_call([&] {
    const int device = machine.current_device;
    if (flags != 0) throw Refusal{.why = "Its second argument has to be 0."};
    if (device == peer) {
      throw Refusal{cudaErrorPeerAccessUnsupported,
                    fmt::format("Device {} is current, and is not its own peer.", device),
                    "the call lets the current device reach the one that it names: which of the "
                    "two has to be current?"};
    }
    if (!can_reach(device, peer)) {
      throw Refusal{cudaErrorPeerAccessUnsupported,
                    fmt::format("On this machine, device {} cannot reach device {}.", device, peer),
                    "how can you ask first whether it can?"};
    }
    if (std::exchange(machine.reaches.at(device).at(peer), true)) {
      throw Refusal{cudaErrorPeerAccessAlreadyEnabled,
                    fmt::format("Device {} can already reach device {}.", device, peer),
                    "this error is harmless: how can you accept it, and clear it?"};
    }
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return api_call([&] {
    require_device(peer);
    if (std::exchange(machine.reaches.at(machine.current_device).at(peer), false)) return;
    throw Refusal{
        cudaErrorPeerAccessNotEnabled,
        fmt::format("Device {} has no access to device {}.", machine.current_device, peer),
        "which device was current when access was enabled?"};
  });
}
