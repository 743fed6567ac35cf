#include "sim/api/launch.hpp"

#include <fmt/core.h>

#include <cstring>

#include "sim/api/call.hpp"
#include "sim/machine/naming.hpp"

namespace cudalab::sim {
namespace {

unsigned thread_limit_under(unsigned launch_bounds) {
  const unsigned device_limit = machine.max_threads(machine.current_device);
  return launch_bounds == 0 ? device_limit : std::min(launch_bounds, device_limit);
}

bool fits(const Shape& shape, const Shape& limit) {
  return shape.x <= limit.x && shape.y <= limit.y && shape.z <= limit.z;
}

void require_shape(const KernelWork& launch) {
  const auto refuse = [](std::string why, const char* hint) {
    const bool is_old = machine.spec.cuda_version < 13;
    throw Refusal{is_old ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue, std::move(why),
                  hint};
  };
  const auto is_empty = [](const Shape& shape) {
    return std::min({shape.x, shape.y, shape.z}) == 0;
  };
  if (is_empty(launch.grid)) {
    refuse("The grid has no blocks.",
           "is the number of blocks rounded up, and should there be a launch with nothing to do?");
  }
  if (is_empty(launch.block))
    refuse("The block has no threads.", "should there be a launch at all?");
  const unsigned limit = thread_limit_under(launch.kernel->max_threads);
  if (!fits(launch.block, kMaxBlock) || launch.block.count() > limit) {
    refuse(
        fmt::format("The block has {} threads. The limit is {}{}.", shape_text(launch.block), limit,
                    limit < thread_limit_under(0)  ? ", set by __launch_bounds__"
                    : launch.block.z > kMaxBlock.z ? ", and 64 along z"
                                                   : ""),
        "which value between <<< and >>> is the block, and how else can more elements be covered?");
  }
  if (!fits(launch.grid, kMaxGrid)) {
    refuse(fmt::format("The grid has {} blocks. The limit is {}.", shape_text(launch.grid),
                       shape_text(kMaxGrid)),
           "has the number of blocks overflowed, or could one block cover more?");
  }
}

std::size_t max_dynamic_shared_bytes(const KernelInfo& kernel) {
  return kernel.requested_shared_bytes.at(machine.current_device)
      .value_or(kSharedBytes - std::min<std::size_t>(kernel.shared_bytes, kSharedBytes));
}

void require_resources(const KernelWork& launch) {
  const KernelInfo& kernel = *launch.kernel;
  if (launch.shared_bytes > max_dynamic_shared_bytes(kernel)) {
    throw Refusal{
        cudaErrorInvalidValue,
        fmt::format("It asks for {} bytes of shared memory{}, and may have {}.",
                    launch.shared_bytes,
                    kernel.shared_bytes == 0
                        ? ""
                        : fmt::format(" beside the {} that it declares", kernel.shared_bytes),
                    max_dynamic_shared_bytes(kernel)),
        "the third value between <<< and >>> is for one block: how much does that need? Past 48 "
        "KiB, a kernel has to ask first, by cudaFuncSetAttribute."};
  }
  const std::uint64_t resident =
      kMultiprocessors *
      blocks_per_multiprocessor(launch.block.count(), launch.shared_bytes + kernel.shared_bytes);
  if (launch.is_cooperative && launch.grid.count() > resident) {
    throw Refusal{cudaErrorCooperativeLaunchTooLarge,
                  fmt::format("This device holds {} such blocks at once, not {}.", resident,
                              launch.grid.count()),
                  "which call tells how many blocks fit on a multiprocessor?"};
  }
}

Stream& launch_stream(cudaStream_t handle) {
  Stream& stream = machine.streams.stream(handle);
  if (stream.device == machine.current_device) return stream;
  throw Refusal{cudaErrorInvalidResourceHandle,
                fmt::format("The stream belongs to device {}, and device {} is current.",
                            stream.device, machine.current_device),
                "which device was current when the stream was created?"};
}

void require_manageable(const KernelWork& launch) {
  const std::uint64_t limit = machine.session.settings.max_threads;
  if (launch.grid.count() <= limit / launch.block.count()) return;
  fail({Kind::limit, machine.call.site,
        fmt::format("this launch is too large for the simulator\nIt has {} blocks of {} threads, "
                    "and the limit is {} threads in all.",
                    shape_text(launch.grid), shape_text(launch.block), limit),
        "how many threads does the data call for?"});
}

/// A refused launch is in the trace too.
cudaError_t launch(const char* function, const void* stub, dim3 grid, dim3 block, void** arguments,
                   std::size_t shared_bytes, cudaStream_t handle, bool is_cooperative) {
  const bool has_result = !std::exchange(machine.is_chevron_launch, false);
  enter_call(function);
  std::optional<Work> work;
  try {
    work = kernel_work(stub, grid, block, arguments, shared_bytes);
    auto& what = std::get<KernelWork>(work->what);
    what.is_cooperative = is_cooperative;
    Stream& stream = launch_stream(handle);
    require_launchable(what);
    submit(*work, stream);
    return leave_call(cudaSuccess);
  } catch (const Refusal& refusal) {
    if (work) {
      Execution refused =
          start_execution(*work, std::get<KernelWork>(work->what), machine.streams.stream(nullptr));
      refused.operation.kernel->status = refusal.status;
      finish_execution(refused);
    }
    machine.errors.record(work ? "the launch of " + work->name : function, machine.call.site,
                          refusal, has_result && is_result_used());
    return leave_call(refusal.status);
  }
}

}  // namespace

KernelInfo& find_kernel(const void* stub) {
  if (KernelInfo* kernel = machine.program.kernel(stub)) return *kernel;
  throw Refusal{cudaErrorInvalidDeviceFunction, "The function is no kernel.",
                "is it __global__, and given by its name?"};
}

Work kernel_work(const void* stub, dim3 grid, dim3 block, void** arguments,
                 std::size_t shared_bytes) {
  const KernelInfo& kernel = find_kernel(stub);
  KernelWork what{&kernel, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes};
  for (const auto& [offset, bytes] : kernel.parameters) {
    if (arguments == nullptr || *arguments == nullptr) {
      throw Refusal{.why = "The kernel has more parameters than there are arguments."};
    }
    what.arguments.resize((offset + bytes) / sizeof(KernelWork::Line) + 1);
    std::memcpy(reinterpret_cast<char*>(what.arguments.data()) + offset, *arguments++, bytes);
  }
  return {fmt::format("kernel `{}`", kernel.name), machine.call.site, std::move(what)};
}

void require_launchable(const KernelWork& launch) {
  require_shape(launch);
  require_resources(launch);
  require_manageable(launch);
}

}  // namespace cudalab::sim

using namespace cudalab::sim;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  if (machine.running.thread != nullptr) not_simulated(current_site(), "a launch inside a kernel");
  machine.chevrons.push_back({grid, block, shared, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared,
                                       cudaStream_t* stream) {
  if (machine.chevrons.empty()) {
    fail({cudalab::Kind::cuda_error, current_site(),
          "a kernel is called through a pointer like a plain function",
          "where do the numbers of blocks and threads go?"});
  }
  const Chevrons chevrons = machine.chevrons.back();
  machine.chevrons.pop_back();
  *grid = chevrons.grid;
  *block = chevrons.block;
  *shared = chevrons.shared_bytes;
  *stream = chevrons.stream;
  machine.is_chevron_launch = true;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared, cudaStream_t stream) {
  return launch(__func__, kernel, grid, block, arguments, shared, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared, cudaStream_t stream) {
  return launch(__func__, kernel, grid, block, arguments, shared, stream, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                void** arguments) {
  if (config == nullptr) return api_call([&] { given(config); });
  bool is_cooperative = false;
  for (unsigned i = 0; i < config->numAttrs; ++i) {
    const auto& [id, value] = config->attrs[i];
    if (id == cudaLaunchAttributeCooperative) is_cooperative = value.cooperative != 0;
    if (id == cudaLaunchAttributeClusterDimension &&
        value.clusterDim.x * value.clusterDim.y * value.clusterDim.z > 1) {
      not_simulated(current_site(), "clusters of blocks");
    }
    if (id == cudaLaunchAttributeProgrammaticEvent ||
        id == cudaLaunchAttributeLaunchCompletionEvent) {
      not_simulated(current_site(), "an event that a launch records");
    }
  }
  return launch(__func__, kernel, config->gridDim, config->blockDim, arguments,
                config->dynamicSmemBytes, config->stream, is_cooperative);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* stub,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, stub, threads, shared_bytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* stub, int blocks,
                                                      int threads) {
  return api_call([&] {
    const KernelInfo& kernel = find_kernel(stub);
    if (blocks <= 0 ||
        std::cmp_greater(blocks, blocks_per_multiprocessor(threads, kernel.shared_bytes))) {
      throw Refusal{.why = "A multiprocessor cannot hold that many such blocks."};
    }
    result(bytes) = std::min(kSharedBytesOfMultiprocessor / blocks / 128 * 128 -
                                 kReservedSharedBytes - kernel.shared_bytes,
                             max_dynamic_shared_bytes(kernel));
  });
}

cudaError_t cudaFuncGetParamInfo(const void* stub, size_t index, size_t* offset, size_t* bytes) {
  return api_call([&] {
    for (const auto& [start, size] : find_kernel(stub).parameters) {
      if (index-- != 0) continue;
      result(offset) = start;
      if (bytes != nullptr) result(bytes) = size;
      return;
    }
    throw Refusal{.why = "The kernel has fewer parameters."};
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* stub,
                                                          int threads, size_t shared_bytes) {
  return api_call([&] {
    const KernelInfo& kernel = find_kernel(stub);
    if (threads <= 0) throw Refusal{.why = "The block has no threads."};
    result(blocks) = shared_bytes > max_dynamic_shared_bytes(kernel)
                         ? 0
                         : blocks_per_multiprocessor(threads, shared_bytes + kernel.shared_bytes);
  });
}

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
  return api_call([&] {
    KernelInfo& kernel = find_kernel(stub);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      if (value < -1 || value > 100) throw Refusal{.why = "The carveout is a percentage, or -1."};
      kernel.preferred_carveout = value;
    }
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    if (value < 0 || value + kernel.shared_bytes > kSharedBytesOnRequest) {
      throw Refusal{.why =
                        fmt::format("A block can have at most {} bytes.", kSharedBytesOnRequest)};
    }
    kernel.requested_shared_bytes.at(machine.current_device) = value;
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* stub) {
  return api_call([&] {
    const KernelInfo& kernel = find_kernel(stub);
    cudaFuncAttributes& found = result(attributes) = {};
    found.sharedSizeBytes = kernel.shared_bytes;
    found.maxThreadsPerBlock = thread_limit_under(kernel.max_threads);
    found.preferredShmemCarveout = kernel.preferred_carveout;
    found.numRegs = 32;
    found.ptxVersion = found.binaryVersion = 80;
    found.maxDynamicSharedSizeBytes = max_dynamic_shared_bytes(kernel);
  });
}
