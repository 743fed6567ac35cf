// Lab 17: C (m x n) = A (m x k) * B (k x n) on the tensor cores. m, n and k are multiples of 16.
// tensor_cores.hpp states each task's rules. Check this file with `ctest -R lab17`.

#include "tensor_cores.hpp"

#include <cuda_pipeline.h>
#include <cuda_runtime.h>
#include <mma.h>

#include "cudalab.hpp"

namespace wmma = nvcuda::wmma;

constexpr int kLanes = 32;  // In a warp.
constexpr int kSide = 16;   // Of a fragment.

using FragmentA = wmma::fragment<wmma::matrix_a, kSide, kSide, kSide, __half, wmma::row_major>;
using FragmentB = wmma::fragment<wmma::matrix_b, kSide, kSide, kSide, __half, wmma::row_major>;
using FragmentC = wmma::fragment<wmma::accumulator, kSide, kSide, kSide, float>;

// Enough blocks to cover C, if each computes `rows` x `cols` of it. x runs along a row.
dim3 grid_for(int m, int n, int rows, int cols) {
  return dim3((n + cols - 1) / cols, (m + rows - 1) / rows);
}

// ---- fragments ----

// An int holds any index here: a matrix has at most 2^30 elements.
__global__ void hgemm_fragments_kernel(const __half* a, const __half* b, float* c, int m, int n,
                                       int k) {
  // blockDim.x is a multiple of 32, so all lanes of a warp agree on these, and on the guard.
  const int row = (blockIdx.y * blockDim.y + threadIdx.y) * kSide;
  const int col = (blockIdx.x * blockDim.x + threadIdx.x) / kLanes * kSide;
  if (row >= m || col >= n) return;

  FragmentC sums;
  wmma::fill_fragment(sums, 0.0f);
  for (int p = 0; p < k; p += kSide) {
    FragmentA a_part;
    FragmentB b_part;
    wmma::load_matrix_sync(a_part, a + row * k + p, k);
    wmma::load_matrix_sync(b_part, b + p * n + col, n);
    wmma::mma_sync(sums, a_part, b_part, sums);
  }
  wmma::store_matrix_sync(c + row * n + col, sums, n, wmma::mem_row_major);
}

void hgemm_fragments(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;  // With k = 0 there are still zeros to store.
  const dim3 grid = grid_for(m, n, 2 * kSide, 2 * kSide);
  hgemm_fragments_kernel<<<grid, dim3(2 * kLanes, 2)>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}

// ---- staged ----

constexpr int kPatch = 2;  // A warp computes kPatch x kPatch fragments of C,
constexpr int kWarps = 2;  // and a block has kWarps x kWarps warps.
constexpr int kSpan = kWarps * kPatch * kSide;
constexpr int kThreads = kWarps * kWarps * kLanes;
constexpr int kDepth = 64;  // Of a tile, along k.
constexpr int kChunk = 8;   // Halves in 16 bytes.

// A chunk of padding after each row puts a fragment's rows in different banks.
struct alignas(32) Tiles {
  __half a[kSpan][kDepth + kChunk];
  __half b[kDepth][kSpan + kChunk];
};

// Every thread of the block must call this. The tile starts at (top, left) of the matrix. Sizes are
// multiples of 16, so a chunk lies all inside the matrix or all outside it.
template <bool kAsync, int kRows, int kPadded>
__device__ void load_tile(__half (&tile)[kRows][kPadded], const __half* matrix, int rows, int cols,
                          int top, int left) {
  constexpr int kCols = kPadded - kChunk;
  for (int t = threadIdx.x * kChunk; t < kRows * kCols; t += kThreads * kChunk) {
    const int row = top + t / kCols;
    const int col = left + t % kCols;
    int4* to = reinterpret_cast<int4*>(&tile[t / kCols][t % kCols]);
    if (row >= rows || col >= cols) {
      *to = make_int4(0, 0, 0, 0);
    } else if (kAsync) {
      __pipeline_memcpy_async(to, matrix + row * cols + col, sizeof(int4));
    } else {
      *to = *reinterpret_cast<const int4*>(matrix + row * cols + col);
    }
  }
}

template <bool kAsync>
__device__ void load_tiles(Tiles& tiles, const __half* a, const __half* b, int m, int n, int k,
                           int first) {
  load_tile<kAsync>(tiles.a, a, m, k, blockIdx.y * kSpan, first);
  load_tile<kAsync>(tiles.b, b, k, n, first, blockIdx.x * kSpan);
}

// A warp's part of C.
struct Patch {
  const int y = threadIdx.x / kLanes / kWarps * kPatch * kSide;  // Within the block's part.
  const int x = threadIdx.x / kLanes % kWarps * kPatch * kSide;
  FragmentC sums[kPatch][kPatch];

  __device__ Patch() {
    for (auto& row : sums) {
      for (FragmentC& sum : row) wmma::fill_fragment(sum, 0.0f);
    }
  }

  __device__ void add_product(const Tiles& tiles) {
#pragma unroll
    for (int p = 0; p < kDepth; p += kSide) {
      FragmentA a_parts[kPatch];
      FragmentB b_parts[kPatch];
#pragma unroll
      for (int i = 0; i < kPatch; ++i) {
        wmma::load_matrix_sync(a_parts[i], &tiles.a[y + i * kSide][p], kDepth + kChunk);
        wmma::load_matrix_sync(b_parts[i], &tiles.b[p][x + i * kSide], kSpan + kChunk);
      }
#pragma unroll
      for (int i = 0; i < kPatch; ++i) {
#pragma unroll
        for (int j = 0; j < kPatch; ++j) {
          wmma::mma_sync(sums[i][j], a_parts[i], b_parts[j], sums[i][j]);
        }
      }
    }
  }

  __device__ void store(float* c, int m, int n) const {
#pragma unroll
    for (int i = 0; i < kPatch; ++i) {
#pragma unroll
      for (int j = 0; j < kPatch; ++j) {
        const int row = blockIdx.y * kSpan + y + i * kSide;
        const int col = blockIdx.x * kSpan + x + j * kSide;
        if (row < m && col < n) {
          wmma::store_matrix_sync(c + row * n + col, sums[i][j], n, wmma::mem_row_major);
        }
      }
    }
  }
};

__global__ void hgemm_staged_kernel(const __half* a, const __half* b, float* c, int m, int n,
                                    int k) {
  __shared__ Tiles tiles;
  Patch patch;
  for (int first = 0; first < k; first += kDepth) {
    load_tiles<false>(tiles, a, b, m, n, k, first);
    __syncthreads();
    patch.add_product(tiles);
    __syncthreads();
  }
  patch.store(c, m, n);
}

void hgemm_staged(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  hgemm_staged_kernel<<<grid_for(m, n, kSpan, kSpan), kThreads>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}

// ---- pipelined ----

__global__ void hgemm_pipelined_kernel(const __half* a, const __half* b, float* c, int m, int n,
                                       int k) {
  __shared__ Tiles stages[2];
  Patch patch;
  load_tiles<true>(stages[0], a, b, m, n, k, 0);
  __pipeline_commit();
  for (int first = 0, stage = 0; first < k; first += kDepth, stage = 1 - stage) {
    __pipeline_wait_prior(0);
    __syncthreads();  // This stage is full, and nobody needs the other any more.
    if (first + kDepth < k) load_tiles<true>(stages[1 - stage], a, b, m, n, k, first + kDepth);
    __pipeline_commit();
    patch.add_product(stages[stage]);
  }
  patch.store(c, m, n);
}

void hgemm_pipelined(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  hgemm_pipelined_kernel<<<grid_for(m, n, kSpan, kSpan), kThreads>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}

// ---- tuned (optional) ----

constexpr int kWarpSpan = 64;  // A warp computes kWarpSpan x kWarpSpan elements of C.
constexpr int kWarpsDown = 2;  // In a block.
constexpr int kTunedDepth = 64;
constexpr int kStages = 3;

constexpr int kParts = kWarpSpan / kSide;
constexpr int kSlices = kTunedDepth / kSide;

template <int kWarpsAcross>
struct Shape {
  static constexpr int kThreads = kWarpsDown * kWarpsAcross * kLanes;
  static constexpr int kRows = kWarpsDown * kWarpSpan;
  static constexpr int kCols = kWarpsAcross * kWarpSpan;
  static constexpr int kBytesOfA = kRows * kTunedDepth * sizeof(__half);
  static constexpr int kStageBytes = kBytesOfA + kCols * kTunedDepth * sizeof(__half);
  static constexpr int kBytes = kStages * kStageBytes;
};

// The byte at which a chunk of a tile lies. Eight rows, which ldmatrix reads at once, keep the same
// chunk in eight different places, and so in different banks.
template <int kCols>
__device__ unsigned swizzled(unsigned row, unsigned col) {
  return row * kCols * 2 + ((col / kChunk) ^ (row % 8)) * 16;
}

// Starts this thread's copies of one tile: those of one turn, out of kSlices - 1. Eight threads lie
// along a row, so that the further copies of a wide row differ by constants and need no arithmetic.
// A copy that reads 0 of its 16 bytes stores zeros.
template <bool kHasEdges, int kRows, int kCols, int kBlock>
__device__ void copy_tile(unsigned tile, const __half* matrix, int rows, int cols, int top,
                          int left, int turn) {
  constexpr int kRowsAtOnce = kBlock / 8;
  static_assert(kRows % kRowsAtOnce == 0, "the last copies must not pass the tile's end");
  const int row = threadIdx.x / 8;
  const int col = threadIdx.x % 8 * kChunk;
  const bool exists = top < rows && left < cols;
  const int corner = exists ? top * cols + left : 0;
  int copies = 0;
#pragma unroll
  for (int down = 0; down < kRows; down += kRowsAtOnce) {
    const unsigned index = corner + (row + down) * cols + col;
#pragma unroll
    for (int across = 0; across < kCols; across += 8 * kChunk) {
      if (copies++ % (kSlices - 1) != turn) continue;
      const bool is_inside =
          kHasEdges ? top + row + down < rows && left + col + across < cols : exists;
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                   :
                   : "r"(tile + swizzled<kCols>(row, col) + (down * kCols + across) * 2),
                     "l"(kHasEdges && !is_inside ? matrix : matrix + index + across),
                     "r"(is_inside ? 16 : 0)
                   : "memory");
    }
  }
}

// A warp's factors for 16 steps along k: 16 x 16 halves take four registers of each lane.
struct Factors {
  unsigned a[kParts][4];
  unsigned b[kParts][4];
};

// Each lane names one chunk, and gets its share of all that the warp names.
template <int kCols>
__device__ void load_factors(Factors& factors, unsigned a_tile, unsigned b_tile, int y, int x,
                             int slice) {
  const int row = threadIdx.x % kSide;
  const int col = threadIdx.x % kLanes / kSide * kChunk;
#pragma unroll
  for (int i = 0; i < kParts; ++i) {
    unsigned* a = factors.a[i];
    unsigned* b = factors.b[i];
    const unsigned in_a = swizzled<kTunedDepth>(row, slice * kSide + col);
    const unsigned in_b = swizzled<kCols>(row, x + i * kSide + col);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(a_tile + in_a + (y + i * kSide) * kTunedDepth * 2)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                 : "r"(b_tile + in_b + slice * kSide * kCols * 2)
                 : "memory");
  }
}

// sums (16 x 8) += a (16 x 16) * b (16 x 8)
inline __device__ void multiply(float* sums, const unsigned* a, const unsigned* b) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
      "{%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

template <int kWarpsAcross, bool kHasEdges>
__global__ void __launch_bounds__(Shape<kWarpsAcross>::kThreads)
    hgemm_tuned_kernel(const __half* a, const __half* b, float* c, int m, int n, int k) {
#if __CUDA_ARCH__ >= 800  // An older GPU lacks these instructions, and is given another kernel.
  using Block = Shape<kWarpsAcross>;
  extern __shared__ __align__(128) char memory[];
  const unsigned start = __cvta_generic_to_shared(memory);
  const int top = blockIdx.y * Block::kRows;
  const int left = blockIdx.x * Block::kCols;
  const int y = threadIdx.x / kLanes / kWarpsAcross * kWarpSpan;
  const int x = threadIdx.x / kLanes % kWarpsAcross * kWarpSpan;

  // Tiles past the end of k are zeros, so the pipeline needs no special last steps.
  const auto copy_tiles = [&](int stage, int first, int turn) {
    const unsigned tiles = start + stage * Block::kStageBytes;
    copy_tile<kHasEdges, Block::kRows, kTunedDepth, Block::kThreads>(tiles, a, m, k, top, first,
                                                                     turn);
    copy_tile<kHasEdges, kTunedDepth, Block::kCols, Block::kThreads>(tiles + Block::kBytesOfA, b, k,
                                                                     n, first, left, turn);
    if (turn == kSlices - 2) asm volatile("cp.async.commit_group;" ::: "memory");
  };
  const auto wait_for_oldest = [] {
    asm volatile("cp.async.wait_group %0;" ::"n"(kStages - 2) : "memory");
    __syncthreads();
  };
  Factors factors[2];
  const auto fetch_factors = [&](int stage, int slice) {
    const unsigned tiles = start + stage * Block::kStageBytes;
    load_factors<Block::kCols>(factors[slice % 2], tiles, tiles + Block::kBytesOfA, y, x, slice);
  };

#pragma unroll
  for (int stage = 0; stage < kStages - 1; ++stage) {
#pragma unroll
    for (int turn = 0; turn < kSlices - 1; ++turn) copy_tiles(stage, stage * kTunedDepth, turn);
  }
  wait_for_oldest();
  fetch_factors(0, 0);

  // Each slice of a tile first asks for the next slice's factors, and for a part of a later tile.
  float sums[kParts][2 * kParts][4] = {};
  int in_use = 0;
  int vacant = kStages - 1;
  for (int first = 0; first < k; first += kTunedDepth) {
#pragma unroll
    for (int slice = 0; slice < kSlices; ++slice) {
      if (slice == kSlices - 1) {
        wait_for_oldest();
        vacant = in_use;
        in_use = in_use == kStages - 1 ? 0 : in_use + 1;
      }
      fetch_factors(in_use, (slice + 1) % kSlices);
      if (slice < kSlices - 1) copy_tiles(vacant, first + (kStages - 1) * kTunedDepth, slice);
      const Factors& now = factors[slice % 2];
#pragma unroll
      for (int i = 0; i < kParts; ++i) {
#pragma unroll
        for (int j = 0; j < 2 * kParts; ++j)
          multiply(sums[i][j], now.a[i], &now.b[j / 2][j % 2 * 2]);
      }
    }
  }
  asm volatile("cp.async.wait_all;" ::: "memory");

  // Of each 16 x 8 sums, a lane holds two neighbours in one row, and the two 8 rows below them.
  const int lane = threadIdx.x % kLanes;
#pragma unroll
  for (int i = 0; i < kParts; ++i) {
#pragma unroll
    for (int j = 0; j < 2 * kParts; ++j) {
      const int row = top + y + i * kSide + lane / 4;
      const int col = left + x + j * 8 + lane % 4 * 2;
      if (kHasEdges && (row >= m || col >= n)) continue;
      const float* four = sums[i][j];
      *reinterpret_cast<float2*>(c + row * n + col) = make_float2(four[0], four[1]);
      *reinterpret_cast<float2*>(c + (row + 8) * n + col) = make_float2(four[2], four[3]);
    }
  }
#endif
}

template <int kWarpsAcross, bool kHasEdges>
void launch_tuned(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  using Block = Shape<kWarpsAcross>;
  const auto kernel = hgemm_tuned_kernel<kWarpsAcross, kHasEdges>;
  CUDA_CHECK(
      cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, Block::kBytes));
  const dim3 grid = grid_for(m, n, Block::kRows, Block::kCols);
  kernel<<<grid, Block::kThreads, Block::kBytes>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}

int attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

// Only nvcc can build the path for Hopper. This file is a whole answer without it.
#if defined(__NVCC__) && CUDART_VERSION >= 12050 && __has_include("hopper.cuh")
#include "hopper.cuh"
#define HAS_HOPPER_PATH
#endif

void hgemm_tuned(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  // A product with less than one tile along k has no use for three stages.
  const bool is_too_old = attribute(cudaDevAttrComputeCapabilityMajor) < 8;
  if (m == 0 || n == 0 || k < kTunedDepth || is_too_old)
    return hgemm_pipelined(d_a, d_b, d_c, m, n, k);
#ifdef HAS_HOPPER_PATH
  if (hopper::is_available()) return hopper::hgemm(d_a, d_b, d_c, m, n, k);
#endif
  // Wider tiles copy less for each product, but not every GPU has room for them.
  constexpr int kWideWarps = 4;
  using Wide = Shape<kWideWarps>;
  const bool has_room = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) >= Wide::kBytes;
  if (has_room && m % Wide::kRows == 0 && n % Wide::kCols == 0 && k % kTunedDepth == 0) {
    launch_tuned<kWideWarps, false>(d_a, d_b, d_c, m, n, k);
  } else {
    launch_tuned<2, true>(d_a, d_b, d_c, m, n, k);
  }
}
