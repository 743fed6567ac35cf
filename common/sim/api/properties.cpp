/// @file
/// The runtime API that describes a device, and what it lacks.

#include <fmt/core.h>

#include <cstring>

#include "sim/api/call.hpp"

using namespace cudalab::sim;

namespace {

/// Clocks and buses are there only because code divides by them.
cudaDeviceProp properties_of(int device) {
  require_device(device);
  cudaDeviceProp p{};
  std::strncpy(p.name, "cudalab simulator", sizeof p.name - 1);
  p.major = 8;
  p.totalGlobalMem = kDeviceBytes;
  p.totalConstMem = 64 << 10;
  p.memPitch = kDeviceBytes - 1;
  p.textureAlignment = 512;
  p.sharedMemPerBlock = kSharedBytes;
  p.sharedMemPerBlockOptin = kSharedBytesOnRequest;
  p.sharedMemPerMultiprocessor = kSharedBytesOfMultiprocessor;
  p.multiProcessorCount = kMultiprocessors;
  p.warpSize = kWarpSize;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = machine.max_threads(device);
  p.maxThreadsDim[2] = kMaxBlock.z;
  p.maxGridSize[0] = kMaxGrid.x;
  p.maxGridSize[1] = p.maxGridSize[2] = kMaxGrid.y;
  p.maxThreadsPerMultiProcessor = kThreadsPerMultiprocessor;
  p.maxBlocksPerMultiProcessor = kBlocksPerMultiprocessor;
  p.regsPerBlock = p.regsPerMultiprocessor = 64 << 10;
  p.clockRate = p.memoryClockRate = 1'000'000;
  p.memoryBusWidth = 128;
  p.l2CacheSize = 1 << 20;
  p.asyncEngineCount = 2;
  p.deviceOverlap = p.concurrentKernels = p.cooperativeLaunch = 1;
  p.canMapHostMemory = p.unifiedAddressing = p.memoryPoolsSupported = 1;
  p.managedMemory = p.concurrentManagedAccess = 1;
  p.streamPrioritiesSupported = p.globalL1CacheSupported = p.localL1CacheSupported = 1;
  p.hostRegisterSupported = p.canUseHostPointerForRegisteredMem = p.computePreemptionSupported = 1;
  p.texturePitchAlignment = 32;
  p.reservedSharedMemPerBlock = kReservedSharedBytes;
  p.persistingL2CacheMaxSize = p.l2CacheSize / 2;
  p.accessPolicyMaxWindowSize = 128 << 20;
  p.singleToDoublePrecisionPerfRatio = 2;
  p.pciBusID = device + 1;
  p.uuid.bytes[15] = static_cast<char>(device + 1);
  return p;
}

std::size_t attribute_of(const cudaDeviceProp& p, cudaDeviceAttr attribute) {
  // clang-format off
  switch (attribute) {
    case cudaDevAttrMaxThreadsPerBlock: return p.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return p.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return p.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return p.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return p.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return p.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return p.maxGridSize[2];
    case cudaDevAttrMaxSharedMemoryPerBlock: return p.sharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return p.totalConstMem;
    case cudaDevAttrWarpSize: return p.warpSize;
    case cudaDevAttrMaxPitch: return p.memPitch;
    case cudaDevAttrMaxRegistersPerBlock: return p.regsPerBlock;
    case cudaDevAttrClockRate: return p.clockRate;
    case cudaDevAttrTextureAlignment: return p.textureAlignment;
    case cudaDevAttrGpuOverlap: return p.deviceOverlap;
    case cudaDevAttrMultiProcessorCount: return p.multiProcessorCount;
    case cudaDevAttrKernelExecTimeout: return p.kernelExecTimeoutEnabled;
    case cudaDevAttrIntegrated: return p.integrated;
    case cudaDevAttrCanMapHostMemory: return p.canMapHostMemory;
    case cudaDevAttrComputeMode: return p.computeMode;
    case cudaDevAttrConcurrentKernels: return p.concurrentKernels;
    case cudaDevAttrEccEnabled: return p.ECCEnabled;
    case cudaDevAttrPciBusId: return p.pciBusID;
    case cudaDevAttrPciDeviceId: return p.pciDeviceID;
    case cudaDevAttrMemoryClockRate: return p.memoryClockRate;
    case cudaDevAttrGlobalMemoryBusWidth: return p.memoryBusWidth;
    case cudaDevAttrL2CacheSize: return p.l2CacheSize;
    case cudaDevAttrMaxThreadsPerMultiProcessor: return p.maxThreadsPerMultiProcessor;
    case cudaDevAttrAsyncEngineCount: return p.asyncEngineCount;
    case cudaDevAttrUnifiedAddressing: return p.unifiedAddressing;
    case cudaDevAttrPciDomainId: return p.pciDomainID;
    case cudaDevAttrComputeCapabilityMajor: return p.major;
    case cudaDevAttrComputeCapabilityMinor: return p.minor;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return p.sharedMemPerMultiprocessor;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return p.regsPerMultiprocessor;
    case cudaDevAttrManagedMemory: return p.managedMemory;
    case cudaDevAttrPageableMemoryAccess: return p.pageableMemoryAccess;
    case cudaDevAttrConcurrentManagedAccess: return p.concurrentManagedAccess;
    case cudaDevAttrCooperativeLaunch: return p.cooperativeLaunch;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return p.sharedMemPerBlockOptin;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return p.maxBlocksPerMultiProcessor;
    case cudaDevAttrMemoryPoolsSupported: return p.memoryPoolsSupported;
    case cudaDevAttrStreamPrioritiesSupported: return p.streamPrioritiesSupported;
    case cudaDevAttrGlobalL1CacheSupported: return p.globalL1CacheSupported;
    case cudaDevAttrLocalL1CacheSupported: return p.localL1CacheSupported;
    case cudaDevAttrCanUseHostPointerForRegisteredMem: return p.canUseHostPointerForRegisteredMem;
    case cudaDevAttrHostRegisterSupported: return p.hostRegisterSupported;
    case cudaDevAttrTexturePitchAlignment: return p.texturePitchAlignment;
    case cudaDevAttrComputePreemptionSupported: return p.computePreemptionSupported;
    case cudaDevAttrReservedSharedMemoryPerBlock: return p.reservedSharedMemPerBlock;
    case cudaDevAttrMaxPersistingL2CacheSize: return p.persistingL2CacheMaxSize;
    case cudaDevAttrMaxAccessPolicyWindowSize: return p.accessPolicyMaxWindowSize;
    case cudaDevAttrSingleToDoublePrecisionPerfRatio: return p.singleToDoublePrecisionPerfRatio;
    default: return 0;  // The rest describe what the device does not have, such as textures.
  }
  // clang-format on
}

std::string bus_id_of(int device) {
  return fmt::format("0000:{:02X}:00.0", properties_of(device).pciBusID);
}

}  // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api_call([&] { result(properties) = properties_of(device); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_call([&] {
    const cudaDeviceProp properties = properties_of(device);
    if (attribute <= 0 || attribute >= cudaDevAttrMax)
      throw Refusal{.why = "There is no such attribute."};
    result(value) = static_cast<int>(attribute_of(properties, attribute));
  });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return api_call([&] { result(version) = machine.spec.cuda_version * 1000; });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return api_call([&] { result(version) = machine.spec.cuda_version * 1000; });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
  return api_call([&] { result(device) = 0; });  // None is better than the first.
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int room, int device) {
  return api_call([&] {
    if (room <= 0) throw Refusal{.why = "There is no room for the text."};
    const std::string id = bus_id_of(device).substr(0, room - 1);
    require_result_pointer(text, id.size() + 1);
    std::memcpy(text, id.c_str(), id.size() + 1);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* text) {
  return api_call([&] {
    for (int candidate = 0; text != nullptr && candidate < machine.spec.devices; ++candidate) {
      if (bus_id_of(candidate) != text) continue;
      result(device) = candidate;
      return;
    }
    throw Refusal{cudaErrorInvalidDevice, "No device has that place on the bus."};
  });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* /*texture*/,
                                    const cudaResourceDesc* /*resource*/,
                                    const cudaTextureDesc* /*sampling*/,
                                    const cudaResourceViewDesc* /*view*/) {
  not_simulated(current_site(), "textures");
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t /*texture*/) {
  not_simulated(current_site(), "textures");
}
