// What the runtime API returns, and what it leaves pending.

#include <cstring>
#include <future>
#include <thread>

#include "expect.hpp"

__constant__ int table[4] = {1, 2, 3, 4};
__device__ int counter;
__managed__ int shared_with_host = 5;

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void add_one(int* x) { x[threadIdx.x] += 1; }
__global__ void read_symbols(int* x) { x[0] = table[2] + counter + shared_with_host++; }

__global__ void use_last_shared(int* x, int count) {
  extern __shared__ int words[];
  words[count - 1] = 7;
  x[0] = words[count - 1];
}

// Long enough that the host gets ahead of it.
__global__ void linger() {
  for (int i = 0; i < 200; ++i) __nanosleep(1000000);
}

void expect_refused_launch(dim3 grid, dim3 block, int line) {
  nothing<<<grid, block>>>();
  const cudaError_t error =
      CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : cudaErrorInvalidValue;
  expect_equal(cudaGetLastError(), error, "the launch's status", line);
}

void launches() {
  expect_refused_launch(1, 1025, __LINE__);
  expect_refused_launch(1, dim3(33, 32), __LINE__);
  expect_refused_launch(1, dim3(1, 1, 65), __LINE__);
  expect_refused_launch(0, 1, __LINE__);
  expect_refused_launch(1, 0, __LINE__);
  expect_refused_launch(dim3(1, 65536), 1, __LINE__);
  bounded<<<1, 64>>>();
  OK(cudaGetLastError());
  bounded<<<1, 65>>>();
  EXPECT(cudaGetLastError() != cudaSuccess, true);

  nothing<<<1, 1, 49153>>>();
  nothing<<<1, 1>>>();
  OK(cudaDeviceSynchronize());
  EXPECT(cudaPeekAtLastError(), cudaErrorInvalidValue);
  EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
  OK(cudaGetLastError());

  const Array<int> x(1);
  OK(cudaFuncSetAttribute(use_last_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10));
  use_last_shared<<<1, 1, 64 << 10>>>(x.data(), 16 << 10);
  EXPECT(x[0], 7);

  int* d_x = x.data();
  void* arguments[] = {static_cast<void*>(&d_x)};
  OK(cudaLaunchKernel((void*)add_one, 1, 1, arguments, 0, nullptr));
  EXPECT(x[0], 8);
  REFUSED(cudaLaunchKernel(add_one, 1, 1, arguments, 1 << 20, nullptr), cudaErrorInvalidValue);
}

void the_latest_error_is_the_one_kept() {
  void* d_x = nullptr;
  EXPECT(cudaSetDevice(99), cudaErrorInvalidDevice);
  REFUSED(cudaMalloc(&d_x, size_t{1} << 50), cudaErrorMemoryAllocation);
  EXPECT(std::strcmp(cudaGetErrorName(cudaErrorInvalidValue), "cudaErrorInvalidValue") == 0, true);
  EXPECT(std::strcmp(cudaGetErrorString(cudaErrorInvalidValue), "invalid argument") == 0, true);
  EXPECT(std::strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory") == 0, true);
}

void allocations() {
  int on_host = 0;
  int* d_x = &on_host;
  OK(cudaMalloc(&d_x, 0));
  EXPECT(d_x == nullptr, true);
  OK(cudaFree(nullptr));
  OK(cudaFreeHost(nullptr));
  REFUSED(cudaFree(&on_host), cudaErrorInvalidValue);
  REFUSED(cudaMalloc(nullptr, 4), cudaErrorInvalidValue);

  OK(cudaMalloc(&d_x, 400));
  EXPECT(reinterpret_cast<size_t>(d_x) % 256, 0);
  REFUSED(cudaFree(d_x + 1), cudaErrorInvalidValue);
  REFUSED(cudaFreeHost(d_x), cudaErrorInvalidValue);
  OK(cudaFree(d_x));
  REFUSED(cudaFree(d_x), cudaErrorInvalidValue);

  OK(cudaMallocAsync(&d_x, 4, nullptr));
  OK(cudaMemsetAsync(d_x, 1, 4));
  OK(cudaMemcpy(&on_host, d_x, 4, cudaMemcpyDeviceToHost));
  OK(cudaFreeAsync(d_x, nullptr));
  EXPECT(on_host, 0x01010101);
}

cudaMemoryType type_of(const void* pointer) {
  cudaPointerAttributes attributes{};
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

void kinds_of_memory() {
  int* h_pinned = nullptr;
  int* d_mapped = nullptr;
  int* managed = nullptr;
  std::vector<int> h_plain(1024, 3);
  OK(cudaHostAlloc(&h_pinned, 4, cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&d_mapped, h_pinned, 0));
  OK(cudaMallocManaged(&managed, 4));
  EXPECT(type_of(h_pinned), cudaMemoryTypeHost);
  EXPECT(type_of(managed), cudaMemoryTypeManaged);
  EXPECT(type_of(h_plain.data()), cudaMemoryTypeUnregistered);
  EXPECT(type_of(Array<int>(1).data()), cudaMemoryTypeDevice);

  *h_pinned = 1;
  *managed = 2;
  add_one<<<1, 1>>>(d_mapped);
  add_one<<<1, 1>>>(managed);
  REFUSED(cudaHostGetDevicePointer(&d_mapped, h_plain.data(), 0), cudaErrorInvalidValue);
  OK(cudaHostRegister(h_plain.data(), 4096, cudaHostRegisterMapped));
  REFUSED(cudaHostRegister(h_plain.data(), 4096, 0), cudaErrorHostMemoryAlreadyRegistered);
  OK(cudaHostGetDevicePointer(&d_mapped, h_plain.data(), 0));
  add_one<<<1, 1024>>>(d_mapped);
  OK(cudaDeviceSynchronize());
  EXPECT(*h_pinned + 10 * *managed + 100 * h_plain[1023], 432);

  OK(cudaHostUnregister(h_plain.data()));
  REFUSED(cudaHostUnregister(h_plain.data()), cudaErrorHostMemoryNotRegistered);
  REFUSED(cudaFree(h_pinned), cudaErrorInvalidValue);
  OK(cudaFreeHost(h_pinned));
  OK(cudaFree(managed));
}

void copies() {
  const Array<int> x(1024);
  std::vector<int> h_x(2048, 9);
  OK(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  REFUSED(cudaMemcpy(x.data(), h_x.data(), 4100, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  REFUSED(cudaMemcpy(h_x.data(), x.data(), 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  REFUSED(cudaMemcpy(x.data(), h_x.data(), 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  REFUSED(cudaMemcpy(nullptr, h_x.data(), 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  REFUSED(cudaMemset(x.data(), 0, 4100), cudaErrorInvalidValue);
  REFUSED(cudaMemset(h_x.data(), 0, 4), cudaErrorInvalidValue);
  OK(cudaMemcpy(x.data(), h_x.data(), 4, cudaMemcpyDefault));
  OK(cudaMemcpyPeer(x.data() + 1, 0, x.data(), 0, 4));
  EXPECT(x[1], 9);

  int* d_rows = nullptr;
  size_t pitch = 0;
  const int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
  OK(cudaMallocPitch(&d_rows, &pitch, sizeof rows[0], 2));
  EXPECT(pitch, 512);
  OK(cudaMemcpy2D(d_rows, pitch, rows, 12, 12, 2, cudaMemcpyHostToDevice));
  REFUSED(cudaMemcpy2D(d_rows, pitch, rows, 8, 12, 2, cudaMemcpyHostToDevice),
          cudaErrorInvalidPitchValue);
  OK(cudaMemcpy(h_x.data(), d_rows + pitch / 4, 12, cudaMemcpyDeviceToHost));
  EXPECT(h_x[2], 6);
  OK(cudaFree(d_rows));
}

void symbols() {
  const Array<int> x(1);
  read_symbols<<<1, 1>>>(x.data());
  EXPECT(x[0], 8);
  EXPECT(shared_with_host, 6);

  int values[5] = {30};
  OK(cudaMemcpyToSymbol(table, values, 4, 8));
  OK(cudaMemcpyFromSymbol(values, table, 16));
  EXPECT(values[1] + values[2], 32);
  REFUSED(cudaMemcpyToSymbol(table, values, 20), cudaErrorInvalidValue);
  REFUSED(cudaMemcpyToSymbol("table", values, 4), cudaErrorInvalidSymbol);
  REFUSED(cudaMemcpyToSymbol(&counter, values, 4), cudaErrorInvalidSymbol);
  REFUSED(cudaMemcpyToSymbol(table, values, 4, 0, cudaMemcpyDeviceToHost),
          cudaErrorInvalidMemcpyDirection);

  void* d_counter = nullptr;
  size_t bytes = 0;
  OK(cudaGetSymbolAddress(&d_counter, counter));
  OK(cudaGetSymbolSize(&bytes, table));
  add_one<<<1, 1>>>(static_cast<int*>(d_counter));
  OK(cudaMemcpyFromSymbol(values, counter, 4));
  EXPECT(values[0] + bytes, 17);
}

void devices() {
  int value = -1;
  cudaDeviceProp properties{};
  OK(cudaGetDeviceProperties(&properties, 0));
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxThreadsPerBlock, 0));
  EXPECT(value, 1024);
  EXPECT(properties.warpSize, 32);
  EXPECT(properties.sharedMemPerBlock, 49152);
  EXPECT(properties.totalConstMem, 65536);
  EXPECT(properties.maxThreadsDim[2], 64);
  EXPECT(properties.maxGridSize[1], 65535);
  REFUSED(cudaSetDevice(-1), cudaErrorInvalidDevice);
  REFUSED(cudaGetDeviceProperties(&properties, 99), cudaErrorInvalidDevice);
  OK(cudaDeviceCanAccessPeer(&value, 0, 0));
  EXPECT(value, 0);
  REFUSED(cudaDeviceCanAccessPeer(&value, 0, 99), cudaErrorInvalidDevice);
  REFUSED(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessUnsupported);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, nothing, 256, 0));
  EXPECT(256 * value, properties.maxThreadsPerMultiProcessor);
}

void events() {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEvent_t untimed = nullptr;
  float ms = -1;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&stop));
  OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  OK(cudaEventQuery(start));
  OK(cudaEventSynchronize(start));
  OK(cudaStreamWaitEvent(nullptr, start));
  REFUSED(cudaEventElapsedTime(&ms, start, stop), cudaErrorInvalidResourceHandle);

  OK(cudaEventRecord(start));
  linger<<<1, 1>>>();
  OK(cudaEventRecord(stop));
  OK(cudaEventRecord(untimed));
  EXPECT(cudaEventElapsedTime(&ms, start, stop), cudaErrorNotReady);
  EXPECT(cudaEventQuery(untimed), cudaErrorNotReady);
  EXPECT(cudaStreamQuery(nullptr), cudaErrorNotReady);
  OK(cudaGetLastError());
  OK(cudaEventSynchronize(untimed));
  OK(cudaEventElapsedTime(&ms, start, stop));
  EXPECT(ms > 0, true);
  REFUSED(cudaEventElapsedTime(&ms, start, untimed), cudaErrorInvalidResourceHandle);
  cudaEvent_t shared = nullptr;
  REFUSED(cudaEventCreateWithFlags(&shared, cudaEventInterprocess), cudaErrorInvalidValue);

  cudaStream_t aside = nullptr;
  OK(cudaStreamCreateWithFlags(&aside, cudaStreamNonBlocking));
  linger<<<1, 1, 0, aside>>>();
  OK(cudaEventRecord(start, aside));
  OK(cudaEventRecord(stop));
  OK(cudaEventSynchronize(stop));
  EXPECT(cudaEventElapsedTime(&ms, start, stop), cudaErrorNotReady);
  OK(cudaEventSynchronize(start));
  OK(cudaEventElapsedTime(&ms, start, stop));
  OK(cudaStreamDestroy(aside));
  for (cudaEvent_t event : {start, stop, untimed}) OK(cudaEventDestroy(event));
}

/// Whether `call` makes the host wait for earlier work in a stream with these flags.
template <class Call>
bool waits_for(unsigned flags, const Call& call) {
  cudaStream_t stream = nullptr;
  OK(cudaStreamCreateWithFlags(&stream, flags));
  linger<<<1, 1, 0, stream>>>();
  OK(call());
  const bool is_done = cudaStreamQuery(stream) == cudaSuccess;
  OK(cudaDeviceSynchronize());
  OK(cudaStreamDestroy(stream));
  return is_done;
}

void what_makes_the_host_wait() {
  const Array<int> x(2);
  int* h_pinned = nullptr;
  int* d_spare = nullptr;
  int on_stack = 0;
  OK(cudaMallocHost(&h_pinned, 4));
  OK(cudaMalloc(&d_spare, 4));
  const auto download = [&] { return cudaMemcpy(&on_stack, x.data(), 4, cudaMemcpyDeviceToHost); };
  const auto upload = [&] { return cudaMemcpy(x.data(), h_pinned, 4, cudaMemcpyHostToDevice); };
  const auto within = [&] {
    return cudaMemcpy(x.data() + 1, x.data(), 4, cudaMemcpyDeviceToDevice);
  };
  const auto queued = [&] {
    return cudaMemcpyAsync(h_pinned, x.data(), 4, cudaMemcpyDeviceToHost);
  };
  EXPECT(waits_for(cudaStreamDefault, download), true);
  EXPECT(waits_for(cudaStreamNonBlocking, download), false);
  EXPECT(waits_for(cudaStreamDefault, queued), false);
  EXPECT(waits_for(cudaStreamDefault, upload), true);
  EXPECT(waits_for(cudaStreamDefault, within), false);
  EXPECT(waits_for(cudaStreamDefault, [&] { return cudaMemset(x.data(), 0, 4); }), false);
  EXPECT(waits_for(cudaStreamDefault, [&] { return cudaMemset(h_pinned, 0, 4); }), true);
  EXPECT(waits_for(cudaStreamDefault, [] { return cudaStreamSynchronize(nullptr); }), true);
  EXPECT(waits_for(cudaStreamNonBlocking, [] { return cudaStreamSynchronize(nullptr); }), false);
  EXPECT(waits_for(cudaStreamNonBlocking, [] { return cudaDeviceSynchronize(); }), true);
  EXPECT(waits_for(cudaStreamNonBlocking, [] { return cudaFree(nullptr); }), false);
  EXPECT(waits_for(cudaStreamNonBlocking, [&] { return cudaFree(d_spare); }), true);
  EXPECT(waits_for(cudaStreamNonBlocking, [&] { return cudaFreeHost(h_pinned); }), true);
}

void streams() {
  const Array<int> x(1);
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t done = nullptr;
  int* h_x = nullptr;
  OK(cudaMallocHost(&h_x, 4));
  OK(cudaStreamCreate(&first));
  OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  OK(cudaEventCreate(&done));

  add_one<<<1, 1>>>(x.data());
  add_one<<<1, 1, 0, first>>>(x.data());
  OK(cudaEventRecord(done, first));
  OK(cudaStreamWaitEvent(second, done));
  OK(cudaMemcpyAsync(h_x, x.data(), 4, cudaMemcpyDeviceToHost, second));
  OK(cudaLaunchHostFunc(second, [](void* value) { *static_cast<int*>(value) *= 10; }, h_x));
  while (cudaStreamQuery(second) == cudaErrorNotReady) {
  }
  EXPECT(*h_x, 20);

  REFUSED(cudaStreamDestroy(nullptr), cudaErrorInvalidResourceHandle);
  OK(cudaStreamDestroy(first));
  OK(cudaStreamDestroy(second));
  OK(cudaEventDestroy(done));
  OK(cudaFreeHost(h_x));
}

__global__ void __launch_bounds__(64) publish(int* data, volatile int* flag) {
  *data = 7;
  __threadfence_system();
  *flag = 1;
}

void launch_bounds_and_flags() {
  cudaFuncAttributes attributes{};
  OK(cudaFuncGetAttributes(&attributes, publish));
  EXPECT(attributes.maxThreadsPerBlock, 64);
  int blocks = 0;
  int threads = 0;
  OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, publish));
  EXPECT(threads, 64);

  int* h_data = nullptr;
  OK(cudaMallocHost(&h_data, 2 * sizeof(int)));
  volatile int* flag = h_data + 1;
  *flag = 0;
  publish<<<1, 1>>>(h_data, flag);
  while (*flag == 0) {
  }
  EXPECT(*h_data, 7);
  OK(cudaFreeHost(h_data));
}

void each_host_thread_has_its_own_error() {
  std::thread([] { EXPECT(cudaSetDevice(99), cudaErrorInvalidDevice); }).join();
  OK(cudaGetLastError());
}

// nvcc holds these to the toolkit's headers, and the simulator to its own.
static_assert(cudaErrorStreamCaptureImplicit == 906 && cudaErrorUnknown == 999);
static_assert(cudaDevAttrMemoryPoolsSupported == 115 && cudaDevAttrClusterLaunch == 120);
static_assert(cudaLimitPersistingL2CacheSize == 6 && cudaLaunchAttributePriority == 8);
static_assert(cudaGraphNodeTypeMemAlloc == 10 && cudaHostRegisterReadOnly == 8);
static_assert(CUDA_R_16BF == 14 && cudaMemPoolAttrUsedMemHigh == 8);

void a_future_can_be_awaited() {
  EXPECT(std::async(std::launch::async, [] { return cudaSetDevice(0); }).get(), cudaSuccess);
}

void rows_need_a_pitch() {
  const Array<int> x(4);
  const int h_row[2] = {};
  REFUSED(cudaMemcpy2D(x.data(), 8, h_row, 0, 8, 2, cudaMemcpyHostToDevice),
          cudaErrorInvalidPitchValue);
}

void each_block_reserves_shared_memory() {
  cudaDeviceProp device{};
  OK(cudaGetDeviceProperties(&device, 0));
  constexpr size_t kBytes = 32 << 10;
  int blocks = 0;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, nothing, 64, kBytes));
  const size_t expected =
      device.sharedMemPerMultiprocessor / (kBytes + device.reservedSharedMemPerBlock);
  EXPECT(blocks, expected);
}

void boxes() {
  int h_box[3][4][5] = {};
  int h_corner[2][2][2] = {};
  for (int i = 0; i < 60; ++i) h_box[i / 20][i / 5 % 4][i % 5] = i;
  cudaPitchedPtr d_box{};
  OK(cudaMalloc3D(&d_box, make_cudaExtent(20, 4, 3)));
  EXPECT(d_box.pitch + d_box.xsize + d_box.ysize, 536);

  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(h_box, 20, 5, 4);
  copy.dstPtr = d_box;
  copy.extent = make_cudaExtent(20, 4, 3);
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
  OK(cudaMemset3D(d_box, 0, make_cudaExtent(16, 3, 2)));
  copy.srcPtr = d_box;
  copy.srcPos = make_cudaPos(12, 2, 1);
  copy.dstPtr = make_cudaPitchedPtr(h_corner, 8, 2, 2);
  copy.extent = make_cudaExtent(8, 2, 2);
  copy.kind = cudaMemcpyDeviceToHost;
  OK(cudaMemcpy3D(&copy));
  EXPECT(h_corner[0][0][0], 0);
  EXPECT(h_corner[0][0][1], 34);
  EXPECT(h_corner[1][1][1], 59);
  copy.srcPos.z = 2;
  REFUSED(cudaMemcpy3D(&copy), cudaErrorInvalidValue);
  OK(cudaFree(d_box.ptr));
}

size_t amount_of(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  size_t bytes = 1;
  OK(cudaMemPoolGetAttribute(pool, attribute, &bytes));
  return bytes;
}

void stream_ordered_memory() {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool = nullptr;
  cudaMemPool_t usual = nullptr;
  cudaMemPool_t current = nullptr;
  OK(cudaMemPoolCreate(&pool, &properties));
  OK(cudaDeviceGetDefaultMemPool(&usual, 0));
  REFUSED(cudaMemPoolDestroy(usual), cudaErrorInvalidValue);
  EXPECT(amount_of(pool, cudaMemPoolAttrReleaseThreshold), 0);

  int* d_x = nullptr;
  int* d_y = nullptr;
  OK(cudaMallocAsync(&d_x, 1024, pool, nullptr));
  OK(cudaDeviceSetMemPool(0, pool));
  OK(cudaMallocAsync(&d_y, 2048, nullptr));
  OK(cudaFreeAsync(d_x, nullptr));
  OK(cudaDeviceSynchronize());
  EXPECT(amount_of(pool, cudaMemPoolAttrUsedMemCurrent), 2048);
  EXPECT(amount_of(pool, cudaMemPoolAttrUsedMemHigh), 3072);
  cudaMemAccessFlags access = cudaMemAccessFlagsProtNone;
  OK(cudaMemPoolGetAccess(&access, pool, &properties.location));
  EXPECT(access, cudaMemAccessFlagsProtReadWrite);

  // Memory outlives its pool, and either call frees either kind.
  OK(cudaMemPoolDestroy(pool));
  OK(cudaDeviceGetMemPool(&current, 0));
  EXPECT(current == usual, true);
  OK(cudaFree(d_y));
  OK(cudaMalloc(&d_x, 4));
  OK(cudaFreeAsync(d_x, nullptr));
}

__global__ void declare_shared(int* x) {
  __shared__ int words[1024];
  words[threadIdx.x] = 1;
  __syncthreads();
  x[0] = words[0];
}

cudaFuncAttributes attributes_of(void (*kernel)(int*)) {
  cudaFuncAttributes attributes{};
  OK(cudaFuncGetAttributes(&attributes, kernel));
  return attributes;
}

void function_attributes() {
  constexpr auto kDynamic = cudaFuncAttributeMaxDynamicSharedMemorySize;
  constexpr auto kCarveout = cudaFuncAttributePreferredSharedMemoryCarveout;
  const Array<int> x(1);
  int most = 0;
  OK(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  EXPECT(attributes_of(declare_shared).sharedSizeBytes, 4096);
  EXPECT(attributes_of(declare_shared).maxDynamicSharedSizeBytes, 49152 - 4096);
  EXPECT(attributes_of(declare_shared).preferredShmemCarveout, -1);
  REFUSED(cudaFuncSetAttribute(declare_shared, kDynamic, most - 4095), cudaErrorInvalidValue);
  OK(cudaFuncSetAttribute(declare_shared, kDynamic, most - 4096));
  REFUSED(cudaFuncSetAttribute(declare_shared, kCarveout, 101), cudaErrorInvalidValue);
  OK(cudaFuncSetAttribute(declare_shared, kCarveout, 50));
  EXPECT(attributes_of(declare_shared).preferredShmemCarveout, 50);

  cudaLaunchAttribute cooperative{};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  cudaLaunchConfig_t config{1, 1, static_cast<size_t>(most - 4096), nullptr, &cooperative, 1};
  OK(cudaLaunchKernelEx(&config, declare_shared, x.data()));
  EXPECT(x[0], 1);
  config.gridDim = 10000;
  REFUSED(cudaLaunchKernelEx(&config, declare_shared, x.data()),
          cudaErrorCooperativeLaunchTooLarge);

  // The opt-in is a limit, and so can also be lowered.
  OK(cudaFuncSetAttribute(declare_shared, kDynamic, 16));
  declare_shared<<<1, 1, 32>>>(x.data());
  EXPECT(cudaGetLastError(), cudaErrorInvalidValue);
}

void settings_and_hints() {
  int least = 1;
  int greatest = 1;
  int priority = 1;
  unsigned flags = 0;
  cudaStream_t stream = nullptr;
  OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  OK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, -100));
  OK(cudaStreamGetPriority(stream, &priority));
  OK(cudaStreamGetFlags(stream, &flags));
  EXPECT(least == 0 && greatest < 0 && priority == greatest, true);
  EXPECT(flags, cudaStreamNonBlocking);

#if CUDART_VERSION >= 13000
  int* managed = nullptr;
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0};
  OK(cudaMallocManaged(&managed, 64));
  OK(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, device));
  OK(cudaMemPrefetchAsync(managed, 64, device, 0, stream));
  OK(cudaStreamAttachMemAsync(stream, managed));
  REFUSED(cudaMemPrefetchAsync(Array<int>(1).data(), 4, device, 0, stream), cudaErrorInvalidValue);
  // In the default stream, it makes one blocking stream wait for another.
  const auto prefetch = [&] {
    OK(cudaMemPrefetchAsync(managed, 64, device, 0, nullptr));
    cudaEvent_t event = nullptr;
    OK(cudaEventCreate(&event));
    OK(cudaEventRecord(event, cudaStreamPerThread));
    OK(cudaEventSynchronize(event));
    return cudaEventDestroy(event);
  };
  EXPECT(waits_for(cudaStreamDefault, prefetch), true);
  OK(cudaFree(managed));
#endif
  OK(cudaStreamDestroy(stream));
}

void what_survives_a_reset() {
  int* d_plain = nullptr;
  int* d_pooled = nullptr;
  int* h_pinned = nullptr;
  size_t heap_bytes = 0;
  OK(cudaDeviceReset());
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
  OK(cudaDeviceGetLimit(&heap_bytes, cudaLimitMallocHeapSize));
  EXPECT(heap_bytes, 32 << 20);
  OK(cudaMalloc(&d_plain, 4));
  OK(cudaMallocHost(&h_pinned, 4));
  OK(cudaMallocAsync(&d_pooled, 4, nullptr));
  OK(cudaFuncSetAttribute(declare_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10));

  OK(cudaDeviceReset());
  EXPECT(type_of(d_plain), cudaMemoryTypeUnregistered);
  EXPECT(type_of(h_pinned), cudaMemoryTypeUnregistered);
  OK(cudaFree(d_pooled));
  OK(cudaDeviceGetLimit(&heap_bytes, cudaLimitMallocHeapSize));
  EXPECT(heap_bytes, 8 << 20);
  EXPECT(attributes_of(declare_shared).maxDynamicSharedSizeBytes, 64 << 10);
}

__device__ int five = 5;

void a_reset_restores_symbols() {
  int value = 6;
  OK(cudaMemcpyToSymbol(five, &value, sizeof value));
  OK(cudaDeviceReset());
  OK(cudaMemcpyFromSymbol(&value, five, sizeof value));
  EXPECT(value, 5);
}

int main() {
  launches();
  the_latest_error_is_the_one_kept();
  allocations();
  kinds_of_memory();
  copies();
  symbols();
  devices();
  events();
  what_makes_the_host_wait();
  streams();
  launch_bounds_and_flags();
  each_host_thread_has_its_own_error();
  a_future_can_be_awaited();
  rows_need_a_pitch();
  each_block_reserves_shared_memory();
  boxes();
  stream_ordered_memory();
  function_attributes();
  settings_and_hints();
  what_survives_a_reset();
  a_reset_restores_symbols();
  return summary();
}
