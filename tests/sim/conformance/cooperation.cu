// libcu++'s atomics, barriers and pipelines, and cooperative groups. Each kernel has no more
// synchronisation than CUDA asks for, so a finding here is the simulator's fault.

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <numeric>

#include "expect_in_kernel.hpp"

#pragma nv_diag_suppress static_var_with_dynamic_init

#ifdef __clang_analyzer__  // The linter refuses NVIDIA's pipeline state in shared memory.
#define SHARED_STATE
#else
#define SHARED_STATE __shared__
#endif

namespace cg = cooperative_groups;

constexpr auto kBlock = cuda::thread_scope_block;
constexpr auto kDevice = cuda::thread_scope_device;

struct Pair {
  short first, second;
};

struct Atomics {
  cuda::atomic<int> number{5};
  cuda::atomic<unsigned char> byte{250};
  cuda::std::atomic<double> real{0.5};
  cuda::atomic<const long*> pointer{nullptr};
  cuda::atomic<Pair> pair{Pair{1, 2}};
  cuda::std::atomic_flag flag{};
  long row[4] = {};
};

// Returns the line of the first operation that goes wrong, or 0.
// NOLINTBEGIN(bugprone-assignment-in-if-condition, bugprone-inc-dec-in-conditions)
__host__ __device__ int try_operations(Atomics& a) {
  int expected = 0;
  if (a.number.fetch_min(-3) != 5 || a.number.fetch_max(6) != -3) return __LINE__;
  if (a.number++ != 6 || (a.number -= 2) != 5 || (a.number ^= 3) != 6) return __LINE__;
  if (a.number.compare_exchange_strong(expected, 9) || expected != 6) return __LINE__;
  if (!a.number.compare_exchange_strong(expected, 9) || a.number != 9) return __LINE__;
  if ((a.byte += 10) != 4 || a.byte.fetch_sub(5) != 4 || a.byte != 255) return __LINE__;
  if (a.real.fetch_sub(2) != 0.5 || cuda::std::atomic_load(&a.real) != -1.5) return __LINE__;
  a.pointer = a.row;
  if (a.pointer.fetch_add(3) != a.row || --a.pointer != a.row + 2) return __LINE__;
  if (a.pair.exchange({3, 4}).second != 2 || a.pair.load().first != 3) return __LINE__;
  if (a.flag.test_and_set() || !a.flag.test_and_set()) return __LINE__;
  return 0;
}
// NOLINTEND(bugprone-assignment-in-if-condition, bugprone-inc-dec-in-conditions)

__global__ void operations(Atomics* atomics) {
  HOLDS(try_operations(*atomics), 0);
  cuda::atomic<int, cuda::thread_scope_thread> local{1};
  local += 2;
  HOLDS(local.load(), 3);
}

__device__ cuda::binary_semaphore<kDevice> permit{1};

__global__ void messages(int* x, cuda::latch<kDevice>* all_counted, cuda::atomic<int>* done) {
  const cuda::atomic_ref<int, kDevice> released(x[0]);
  const cuda::atomic_ref<int, kDevice> fenced(x[1]);
  if (blockIdx.x == 1 && threadIdx.x == 0) {
    x[2] = 42;
    released.store(1, cuda::memory_order_release);
    released.notify_all();
    x[3] = 43;
    cuda::atomic_thread_fence(cuda::memory_order_release, kDevice);
    fenced.store(1, cuda::memory_order_relaxed);
  } else {
    released.wait(0, cuda::memory_order_acquire);
    HOLDS(x[2], 42);
    while (fenced.load(cuda::memory_order_relaxed) == 0) {
    }
    cuda::atomic_thread_fence(cuda::memory_order_acquire, kDevice);
    HOLDS(x[3], 43);
  }
  permit.acquire();
  ++x[4];
  permit.release();
  all_counted->arrive_and_wait();
  HOLDS(x[4], 2 * 40);
  ++*done;
}

void atomics() {
  Atomics on_host;
  EXPECT(try_operations(on_host), 0);
  Atomics* managed = nullptr;
  OK(cudaMallocManaged(&managed, sizeof(Atomics)));
  operations<<<1, 1>>>(new (managed) Atomics);
  OK(cudaDeviceSynchronize());
  EXPECT(managed->number.load(), 9);
  OK(cudaFree(managed));

  const Array<int> x(5);
  cuda::atomic<int>* done = nullptr;
  OK(cudaMallocHost(&done, sizeof *done));
  done->store(0);
  cuda::latch<kDevice>* latch = nullptr;
  OK(cudaMallocManaged(&latch, sizeof *latch));
  messages<<<2, 40>>>(x.data(), new (latch) cuda::latch<kDevice>(2 * 40), done);
  OK(cudaGetLastError());
  while (done->load() < 2 * 40) {
  }
  OK(cudaFree(latch));
  OK(cudaFreeHost(done));
}

constexpr int kThreads = 64;
constexpr int kRounds = 5;

__global__ void split_barrier() {
  __shared__ int values[kThreads];
  __shared__ int total;
  const auto sum = [&] {
    total = 0;
    for (const int value : values) total += value;
  };
  using Barrier = cuda::barrier<kBlock, decltype(sum)>;
  alignas(Barrier) __shared__ char place[sizeof(Barrier)];
  auto* barrier = reinterpret_cast<Barrier*>(place);
  if (threadIdx.x == 0) new (barrier) Barrier(kThreads, sum);
  __syncthreads();
  for (int round = 0; round < kRounds; ++round) {
    values[threadIdx.x] = round;
    if (threadIdx.x == 9 && round == 1) return barrier->arrive_and_drop();
    barrier->wait(barrier->arrive());
    HOLDS(total, round * (kThreads - 1) + min(round, 1));
  }
}

// The kernels below bring in[i] = i in rounds, through two stages. Each thread reads what another
// has copied.
using Stage = int[kThreads];

__device__ void check(const Stage& stage, int round) {
  const int other = kThreads - 1 - threadIdx.x;
  HOLDS(stage[other], round * kThreads + other);
}

__global__ void primitives(const Stage* in) {
  __shared__ Stage stages[2];
  for (int round = -1; round < kRounds; ++round) {
    if (const int next = round + 1; next < kRounds) {
      __pipeline_memcpy_async(&stages[next % 2][threadIdx.x], &in[next][threadIdx.x], sizeof(int));
    }
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    if (round >= 0) check(stages[round % 2], round);
    __syncthreads();
  }
  __shared__ int4 padded;
  if (threadIdx.x != 0) return;
  __pipeline_memcpy_async(&padded, in[1], sizeof padded, 8);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  HOLDS(padded.y + padded.z + padded.w, kThreads + 1);
}

__global__ void thread_pipeline(const Stage* in) {
  __shared__ Stage stages[3];
  auto pipeline = cuda::make_pipeline();
  const int own = threadIdx.x;
  for (int round = 0; round < 3; ++round) {
    pipeline.producer_acquire();
    cuda::memcpy_async(&stages[round][own], &in[round][own], sizeof(int), pipeline);
    pipeline.producer_commit();
  }
  pipeline.consumer_wait();
  HOLDS(stages[0][own], own);
  pipeline.consumer_release();
  cuda::pipeline_consumer_wait_prior<1>(pipeline);
  HOLDS(stages[1][own], kThreads + own);
  pipeline.consumer_release();
  pipeline.consumer_wait();
  __syncthreads();
  check(stages[2], 2);
}

__global__ void unified_pipeline(const Stage* in) {
  alignas(16) __shared__ Stage stages[2];
  SHARED_STATE cuda::pipeline_shared_state<kBlock, 2> state;
  const auto block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int round = 0, next = 0; round < kRounds; ++round) {
    for (; next < kRounds && next < round + 2; ++next) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, stages[next % 2], in[next], cuda::aligned_size_t<16>(sizeof(Stage)),
                         pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    check(stages[round % 2], round);
    pipeline.consumer_release();
  }
}

// The producer ends before its last copies are waited for.
__global__ void partitioned_pipeline(const Stage* in) {
  __shared__ Stage stages[2];
  SHARED_STATE cuda::pipeline_shared_state<kBlock, 2> state;
  const bool produces = threadIdx.x == 3;
  auto pipeline =
      cuda::make_pipeline(cg::this_thread_block(), &state,
                          produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int round = 0; round < kRounds; ++round) {
    if (produces) {
      pipeline.producer_acquire();
      cuda::memcpy_async(stages[round % 2], in[round], sizeof(Stage), pipeline);
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      check(stages[round % 2], round);
      pipeline.consumer_release();
    }
  }
}

__global__ void barrier_copies(const Stage* in) {
  __shared__ Stage stages[2];
  __shared__ cuda::barrier<kBlock> barriers[2];
  const auto block = cg::this_thread_block();
  if (threadIdx.x < 2) init(&barriers[threadIdx.x], kThreads);
  block.sync();
  for (int round = 0, next = 0; round < kRounds; ++round) {
    for (; next < kRounds && next < round + 2; ++next) {
      cuda::memcpy_async(block, stages[next % 2], in[next], sizeof(Stage), barriers[next % 2]);
    }
    barriers[round % 2].arrive_and_wait();
    check(stages[round % 2], round);
    block.sync();
  }
}

__global__ void group_copies(const Stage* in) {
  __shared__ Stage stages[2];
  const auto block = cg::this_thread_block();
  cg::memcpy_async(block, stages[0], in[0], sizeof(Stage));
  for (int round = 0; round + 1 < kRounds; ++round) {
    cg::memcpy_async(block, stages[(round + 1) % 2], +kThreads, in[round + 1], 2 * kThreads);
    cg::wait_prior<1>(block);
    check(stages[round % 2], round);
    block.sync();
  }
  alignas(4) __shared__ char odd[9];
  cg::memcpy_async(block, odd, reinterpret_cast<const char*>(in) + 1, sizeof odd);
  cg::wait(block);
  check(stages[(kRounds - 1) % 2], kRounds - 1);
  HOLDS(odd[3] + 10 * odd[7], 21);
}

void asynchronous_copies() {
  std::vector<int> h_in(kRounds * kThreads);
  std::iota(h_in.begin(), h_in.end(), 0);
  const Array<int> in(h_in.size());
  OK(cudaMemcpy(in.data(), h_in.data(), kRounds * sizeof(Stage), cudaMemcpyHostToDevice));
  for (const auto kernel : {primitives, thread_pipeline, unified_pipeline, partitioned_pipeline,
                            barrier_copies, group_copies}) {
    kernel<<<3, kThreads>>>(reinterpret_cast<const Stage*>(in.data()));
  }
}

template <class Group>
__device__ void collectives(const Group& group, cuda::atomic<int, kBlock>& counter) {
  const int rank = group.thread_rank();
  const int size = group.size();
  HOLDS(group.shfl(rank + 0.5, size - 1), size - 0.5);
  HOLDS(group.any(rank == size - 1) && !group.all(rank != 0), true);
  HOLDS(cg::reduce(group, rank, cg::plus<int>()), size * (size - 1) / 2);
  HOLDS(cg::reduce(group, rank + 1.0F, cg::greater<float>()), size);
  HOLDS(cg::inclusive_scan(group, rank), rank * (rank + 1) / 2);
  HOLDS(cg::exclusive_scan(group, rank), rank * (rank - 1) / 2);
  HOLDS(cg::inclusive_scan(group, 900 - rank, cg::less<int>()), 900 - rank);
  HOLDS(cg::invoke_one_broadcast(group, [](int x) { return 2 * x; }, size), 2 * size);

  const int place = cg::exclusive_scan_update(group, counter, 2);
  HOLDS(place - group.shfl(place, 0), 2 * rank);
  cg::reduce_update_async(group, counter, 1, cg::plus<int>());
}

__global__ void groups() {
  __shared__ cuda::atomic<int, kBlock> counter;
  __shared__ int ranks[256];
  const auto block = cg::this_thread_block();
  const unsigned rank = block.thread_rank();
  cg::invoke_one(block, [&] { counter = 0; });
  block.sync();

  const auto wide = cg::tiled_partition<128>(block);
  const auto warp = cg::tiled_partition<32>(wide);
  const cg::thread_block_tile<4> quad = cg::tiled_partition<4>(warp);
  const auto thirds = cg::labeled_partition(warp, static_cast<int>(warp.thread_rank() % 3));
  const auto halves = cg::binary_partition(quad, rank % 2 == 1);
  collectives(wide, counter);
  collectives(quad, counter);
  collectives(thirds, counter);
  ranks[rank] = rank;
  wide.sync();
  HOLDS(ranks[rank ^ 127], rank ^ 127);
  block.barrier_wait(block.barrier_arrive());
  HOLDS(counter.load(), 3 * 3 * 256);

  HOLDS(10 * wide.meta_group_size() + wide.meta_group_rank(), 20 + rank / 128);
  HOLDS(10 * warp.meta_group_size() + warp.meta_group_rank(), 40 + rank % 128 / 32);
  HOLDS(10 * halves.meta_group_size() + halves.meta_group_rank(), 20 + rank % 2);
  HOLDS(thirds.meta_group_size(), 3);
  HOLDS(thirds.thread_rank(), rank % 32 / 3);
  HOLDS(thirds.ballot(thirds.thread_rank() % 4 == 1), 0x222);
  HOLDS(thirds.shfl_down(rank, 1), rank % 32 < 29 ? rank + 3 : rank);
  HOLDS(cg::tiled_partition(thirds, 8).thread_rank(), rank % 32 / 3 % 8);
  HOLDS(quad.match_any(rank / 2), rank % 4 < 2 ? 3 : 12);
  HOLDS(quad.shfl_xor(Pair{0, static_cast<short>(rank)}, 3).second, rank ^ 3);
  const unsigned beyond = quad.shfl_xor(rank, 5);  // What comes from an earlier tile is undefined.
  if (rank % 8 < 4) HOLDS(beyond, rank);
  HOLDS(quad.shfl_up(rank, 1), rank % 4 == 0 ? rank : rank - 1);
  const cg::thread_group any_kind = cg::tiled_partition(block, 16);
  HOLDS(100 * any_kind.size() + any_kind.thread_rank(), 1600 + rank % 16);
  HOLDS(cg::this_thread().size() + cg::this_thread().thread_rank(), 1);
  HOLDS(cg::this_grid().is_valid(), false);

  // Which lanes run together is not promised, only that all of them took the branch.
  if (rank % 4 == 0) {
    const auto active = cg::coalesced_threads();
    HOLDS(cg::reduce(active, 1 + rank % 4, cg::plus<unsigned>()), active.size());
  }
}

// Unlike `__syncthreads()`, a block's `sync()` may be reached at different lines.
__global__ void roles() {
  __shared__ int message;
  if (threadIdx.x < 32) {
    if (threadIdx.x == 0) message = 42;
    cg::this_thread_block().sync();
  } else {
    cg::this_thread_block().sync();
    HOLDS(message, 42);
  }
}

__global__ void small_headers(int seven) {
  cuda::std::array<int, 3> values{};
  values.fill(seven);
  values[0] = cuda::ceil_div(seven, 2);
  cuda::std::swap(values[0], values.back());
  const auto [first, second, third] = values;
  HOLDS(100 * first + 10 * second + third, 774);
  HOLDS(cuda::std::get<1>(cuda::std::make_tuple(1, cuda::std::plus<>()(seven, 1))), 8);
  HOLDS(cuda::maximum<>()(cuda::std::numeric_limits<int>::lowest(), -seven), -7);
}

int main() {
  atomics();
  split_barrier<<<2, kThreads>>>();
  asynchronous_copies();
  groups<<<2, dim3(64, 4)>>>();
  roles<<<1, 64>>>();
  small_headers<<<1, 1>>>(7);
  expect_kernels_agree();
  return summary();
}
