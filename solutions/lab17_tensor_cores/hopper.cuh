// Lab 17's `tuned` for Hopper, with the two units that an sm_90a adds: a copy engine (TMA) that
// moves a whole tile for one instruction, and wgmma, with which four warps multiply tiles straight
// from shared memory. The simulator has neither, so only a GPU checks this file.
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>
#include <cuda_fp16.h>

#include "cudalab.hpp"

namespace hopper {

constexpr int kGroup = 128;    // Threads in a warpgroup: the four warps of one wgmma.
constexpr int kConsumers = 2;  // Warpgroups that multiply. One more, the producer, copies.
constexpr int kCluster = 2;    // Blocks that lie above one another in C, and so share tiles of B.
constexpr int kStages = 4;
constexpr int kBand = 8;  // Clusters' tiles go down a band of this many before they go across.

// A box is what one copy brings: 64 x 64 halves. Its rows are 128 bytes long, and the engine
// swizzles them as wgmma expects.
constexpr int kSide = 64;
constexpr int kBoxBytes = kSide * kSide * sizeof(__half);
constexpr int kBoxesOfB = 4;
constexpr int kRows = kConsumers * kSide;  // Of a block's tile of C.
constexpr int kCols = kBoxesOfB * kSide;
constexpr int kStageBytes = (kConsumers + kBoxesOfB) * kBoxBytes;
constexpr int kAtom = 1024;  // Bytes after which the swizzle repeats. A box starts at a multiple.
constexpr int kSharedBytes = kStages * kStageBytes + kAtom;

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

// A barrier in shared memory. Its phase ends when enough threads, and all announced bytes, are in.
struct Barrier {
  unsigned long long state;

  __device__ unsigned address() const { return __cvta_generic_to_shared(this); }

  __device__ void expect_threads(int count) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(count) : "memory");
  }

  __device__ void arrive_and_expect_bytes(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  // Arrives at this barrier's twin in any block of the cluster.
  __device__ void arrive_in(int block) {
    asm volatile(
        "{ .reg .b32 twin;"
        "  mapa.shared::cluster.u32 twin, %0, %1;"
        "  mbarrier.arrive.shared::cluster.b64 _, [twin]; }" ::"r"(address()),
        "r"(block)
        : "memory");
  }

  __device__ void wait_for_phase(int phase) {
    for (int is_over = 0; !is_over;) {
      asm volatile(
          "{ .reg .pred is_over;"
          "  mbarrier.try_wait.parity.shared::cta.b64 is_over, [%1], %2;"
          "  selp.b32 %0, 1, 0, is_over; }"
          : "=r"(is_over)
          : "r"(address()), "r"(phase & 1)
          : "memory");
    }
  }
};

inline __device__ void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// Starts to copy the box at (top, left) of a matrix. What lies past its edges arrives as zeros.
inline __device__ void copy_box(unsigned to, const CUtensorMap& matrix, int top, int left,
                                Barrier& full) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
      "[%0], [%1, {%2, %3}], [%4];" ::"r"(to),
      "l"(&matrix), "r"(left), "r"(top), "r"(full.address())
      : "memory");
}

// The same, to that place in every block of the cluster, for one read of the L2 cache.
inline __device__ void share_box(unsigned to, const CUtensorMap& matrix, int top, int left,
                                 Barrier& full) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(to),
      "l"(&matrix), "r"(left), "r"(top), "r"(full.address()), "h"(short{(1 << kCluster) - 1})
      : "memory");
}

// Tells wgmma where a factor starts, how far it is to the next box and to the next eight rows, and
// that 128 bytes are swizzled. It counts in units of 16 bytes.
inline __device__ unsigned long long descriptor(unsigned start) {
  using Bits = unsigned long long;
  return start % (1 << 18) / 16 | Bits{kBoxBytes / 16} << 16 | Bits{kAtom / 16} << 32 | 1ULL << 62;
}

#define FOUR(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SIXTEEN(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12)

// Starts sums (64 x 256) += a (64 x 16) * b (16 x 256). The last 1 says that B is row-major.
inline __device__ void multiply(float (&sums)[kCols / 2], unsigned a, unsigned b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, "
      "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, "
      "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, "
      "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "
      "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, "
      "%127}, %128, %129, 1, 1, 1, 0, 1;"
      : SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48), SIXTEEN(64), SIXTEEN(80), SIXTEEN(96),
        SIXTEEN(112)
      : "l"(descriptor(a)), "l"(descriptor(b))
      : "memory");
}

#undef SIXTEEN
#undef FOUR

// The stages are used in turn. `step` counts on from one tile of C to the next.
struct Ring {
  Barrier* full;   // For each stage: its boxes have arrived.
  Barrier* empty;  // For each stage: no consumer in the cluster needs it any more.
  unsigned start;
  unsigned step = 0;

  __device__ int stage() const { return step % kStages; }
  __device__ int lap() const { return step / kStages; }
  __device__ unsigned box(int i) const { return start + stage() * kStageBytes + i * kBoxBytes; }
};

// Calls work(top, left) for each tile of C that this block has. A block stays for many tiles, so
// that the next one's first copies overlap this one's stores.
template <class Work>
__device__ void for_each_tile(int m, int n, Work work) {
  const int down = (m + kCluster * kRows - 1) / (kCluster * kRows);
  const int across = (n + kCols - 1) / kCols;
  for (int tile = blockIdx.x / kCluster; tile < down * across; tile += gridDim.x / kCluster) {
    const int band_top = tile / (kBand * across) * kBand;
    const int height = min(kBand, down - band_top);
    const int in_band = tile - band_top * across;
    work(((band_top + in_band % height) * kCluster + blockIdx.x % kCluster) * kRows,
         in_band / height * kCols);
  }
}

// One thread does this.
inline __device__ void produce(Ring& ring, const CUtensorMap& a, const CUtensorMap& b, int top,
                               int left, int k) {
  for (int first = 0; first < k; first += kSide, ++ring.step) {
    Barrier& full = ring.full[ring.stage()];
    ring.empty[ring.stage()].wait_for_phase(ring.lap() - 1);  // The one before the first is over.
    full.arrive_and_expect_bytes(kStageBytes);
    for (int i = 0; i < kConsumers; ++i) copy_box(ring.box(i), a, top + i * kSide, first, full);
    for (int i = blockIdx.x % kCluster; i < kBoxesOfB; i += kCluster) {
      share_box(ring.box(kConsumers + i), b, first, left + i * kSide, full);
    }
  }
}

// A warpgroup does this, for its 64 rows of the tile.
inline __device__ void consume(Ring& ring, float* c, int top, int left, int m, int n, int k) {
  const int consumer = threadIdx.x / kGroup;
  const int thread = threadIdx.x % kGroup;
  const auto release_last_stage = [&] {
    if (thread < kCluster) ring.empty[(ring.step - 1) % kStages].arrive_in(thread);
  };

  float sums[kCols / 2] = {};
  for (int first = 0; first < k; first += kSide, ++ring.step) {
    ring.full[ring.stage()].wait_for_phase(ring.lap());
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int p = 0; p < kSide; p += 16) {  // Along A's rows, and down B's.
      multiply(sums, ring.box(consumer) + 2 * p, ring.box(kConsumers) + 2 * p * kSide);
    }
    // This stage's products stay under way while the one before is handed back.
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 1;" ::: "memory");
    if (first > 0) release_last_stage();
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  release_last_stage();

  // A warp has 16 rows. As with mma.sync, a lane has two neighbours of each 8 columns, twice.
  const int row = top + consumer * kSide + thread / 32 * 16 + thread % 32 / 4;
#pragma unroll
  for (int i = 0; i < kCols / 2; i += 4) {
    const int col = left + 2 * i + thread % 4 * 2;
    if (row >= m || col >= n) continue;
    *reinterpret_cast<float2*>(c + row * n + col) = make_float2(sums[i], sums[i + 1]);
    *reinterpret_cast<float2*>(c + (row + 8) * n + col) = make_float2(sums[i + 2], sums[i + 3]);
  }
}

#endif  // For any other GPU, the kernel is empty.

__global__ void __launch_bounds__((kConsumers + 1) * kGroup, 1)
    hgemm_hopper_kernel(const __grid_constant__ CUtensorMap a,
                        const __grid_constant__ CUtensorMap b, float* c, int m, int n, int k) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  __shared__ Barrier full[kStages];
  __shared__ Barrier empty[kStages];
  extern __shared__ char stages[];
  const unsigned unaligned = __cvta_generic_to_shared(stages);
  Ring ring{full, empty, (unaligned + kAtom - 1) / kAtom * kAtom};
  if (threadIdx.x < kStages) {
    full[threadIdx.x].expect_threads(1);
    empty[threadIdx.x].expect_threads(kConsumers * kCluster);
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  sync_cluster();

  if (threadIdx.x < kConsumers * kGroup) {
    for_each_tile(m, n, [&](int top, int left) { consume(ring, c, top, left, m, n, k); });
  } else if (threadIdx.x == kConsumers * kGroup) {
    for_each_tile(m, n, [&](int top, int left) { produce(ring, a, b, top, left, k); });
  }
  sync_cluster();  // A block's barriers must outlast the other's arrivals.
#endif
}

// Whether the kernel that this GPU would run is the one with a body, which alone has barriers.
inline bool is_available() {
  cudaFuncAttributes compiled{};
  CUDA_CHECK(cudaFuncGetAttributes(&compiled, hgemm_hopper_kernel));
  return compiled.sharedSizeBytes > 0;
}

// Describes a matrix to the copy engine. The driver does that, and the runtime finds its function.
inline CUtensorMap map_of(const __half* d_matrix, int rows, int cols) {
  void* encode = nullptr;
  CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000, 0));
  const cuuint64_t sides[] = {cuuint64_t(cols), cuuint64_t(rows)};
  const cuuint64_t row_bytes = cols * sizeof(__half);
  const cuuint32_t box[] = {kSide, kSide};
  const cuuint32_t steps[] = {1, 1};
  CUtensorMap map{};
  const CUresult status = reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(encode)(
      &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, const_cast<__half*>(d_matrix), sides, &row_bytes,
      box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
      CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  CUDA_CHECK(status == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue);
  return map;
}

// For sides above 0.
inline void hgemm(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  CUDA_CHECK(cudaFuncSetAttribute(hgemm_hopper_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  kSharedBytes));
  cudaLaunchAttribute cluster{cudaLaunchAttributeClusterDimension};
  cluster.val.clusterDim = {kCluster, 1, 1};
  cudaLaunchConfig_t launch{kCluster, (kConsumers + 1) * kGroup, kSharedBytes, nullptr, &cluster,
                            1};
  int clusters = 0;
  CUDA_CHECK(cudaOccupancyMaxActiveClusters(&clusters, hgemm_hopper_kernel, &launch));
  launch.gridDim = clusters * kCluster;
  CUDA_CHECK(cudaLaunchKernelEx(&launch, hgemm_hopper_kernel, map_of(d_a, m, k), map_of(d_b, k, n),
                                d_c, m, n, k));
}

}  // namespace hopper
