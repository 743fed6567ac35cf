/// @file
/// The runtime API for settings and hints. Most change only a real GPU's speed, so here they are
/// checked, and kept if the program can ask for them.

#include <fmt/core.h>

#include "sim/api/call.hpp"
#include "sim/api/launch.hpp"
#include "sim/machine/naming.hpp"

using namespace cudalab::sim;

namespace {

DeviceSettings& device_settings() { return machine.device_settings.at(machine.current_device); }

std::size_t& limit_of(cudaLimit limit) {
  if (limit == cudaLimitMallocHeapSize)
    return machine.memory.device_heaps.at(machine.current_device).limit_bytes;
  if (!device_settings().limits.contains(limit)) throw Refusal{.why = "There is no such limit."};
  return device_settings().limits[limit];
}

unsigned checked_device_flags(unsigned flags) {
  if (flags > cudaDeviceMask) throw Refusal{.why = "There is no such flag."};
  return flags;
}

/// Host memory passes, because on some machines the driver manages that too.
void require_managed(const void* pointer, std::size_t bytes) {
  const Allocation& allocation = machine.memory.at(address_of(pointer));
  if (pointer == nullptr || allocation.is_freed || allocation.space == Space::device) {
    throw Refusal{cudaErrorInvalidValue, "The pointer is not to live managed memory.",
                  "which call allocates memory that can move between the host and a device?",
                  cudalab::Kind::wrong_memory_space};
  }
  if (allocation.space == Space::managed &&
      !allocation.holds(address_of(pointer) - allocation.address, bytes)) {
    throw Refusal{.why = fmt::format("The range runs past the end of {}.", buffer_name(allocation)),
                  .kind = cudalab::Kind::out_of_bounds};
  }
}

void require_location(const cudaMemLocation& location) {
  if (location.type == cudaMemLocationTypeInvalid)
    throw Refusal{.why = "The location has no type."};
  if (location.type == cudaMemLocationTypeDevice) require_device(location.id);
}

}  // namespace

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return api_call([&] {
    require_device(device);
    if (flags == cudaInitDeviceFlagsAreValid)
      machine.device_settings.at(device).flags = checked_device_flags(device_flags);
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call([&] { device_settings().flags = checked_device_flags(flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api_call([&] { result(flags) = device_settings().flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call([&] { limit_of(limit) = value; });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call([&] { result(value) = limit_of(limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return api_call([&] { device_settings().cache = config; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return api_call([&] { result(config) = device_settings().cache; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*config*/) {
  return api_call([] {});  // Banks have been four bytes wide since Maxwell.
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return api_call([&] { result(config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*config*/) {
  return api_call([&] { find_kernel(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*config*/) {
  return api_call([&] { find_kernel(kernel); });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return api_call([] {});
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return api_call([&] {
    Stream& queue = machine.streams.stream(stream);
    if (machine.captures.point_of(queue) != nullptr) machine.captures.require_real(queue);
    require_location(location);
    require_managed(pointer, bytes);
    machine.streams.advance(queue, {});  // In the default stream, it orders the blocking ones.
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return api_call([&] {
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
      require_location(location);
    require_managed(pointer, bytes);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes,
                                     unsigned /*flags*/) {
  return api_call([&] {
    machine.streams.stream(stream);
    require_managed(pointer, bytes);
  });
}
