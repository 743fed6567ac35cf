// Lab 16: the softmax of each row of a matrix, and attention, softmax(Q K^T / 8) V.
// attention.hpp states each task's rules. Check this file with `ctest -R lab16`.

#include "attention.hpp"

#include <cuda_pipeline.h>
#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr float kScale = 0.125f;  // Of a score: 1 / sqrt(kHeadSize).

// ---- softmax ----

struct Max {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

struct Sum {
  __device__ float operator()(float a, float b) const { return a + b; }
};

// Combines the values of each kLanes neighbouring lanes, and gives all of them the result.
template <int kLanes, class Combine>
__device__ float lanes_reduce(float value, Combine combine) {
#pragma unroll
  for (int distance = kLanes / 2; distance > 0; distance /= 2) {
    value = combine(value, __shfl_xor_sync(kAllLanes, value, distance));
  }
  return value;
}

// The same for a whole block. Max and Sum each get a shared array of their own, so a kernel that
// calls this once for each needs no barrier between the two.
template <class Combine>
__device__ float block_reduce(float value, Combine combine) {
  constexpr int kWarps = kThreads / kWarpSize;
  __shared__ float of_warp[kWarps];
  value = lanes_reduce<kWarpSize>(value, combine);
  if (threadIdx.x % kWarpSize == 0) of_warp[threadIdx.x / kWarpSize] = value;
  __syncthreads();
  value = of_warp[0];
  for (int warp = 1; warp < kWarps; ++warp) value = combine(value, of_warp[warp]);
  return value;
}

// A block for each row. An int holds any index in this lab: no array has over 2^30 elements.
__global__ void softmax_rows_kernel(const float* in, float* out, int cols) {
  in += blockIdx.x * cols;
  out += blockIdx.x * cols;

  float most = -INFINITY;
  for (int j = threadIdx.x; j < cols; j += kThreads) most = fmaxf(most, in[j]);
  most = block_reduce(most, Max());

  float sum = 0;
  for (int j = threadIdx.x; j < cols; j += kThreads) sum += expf(in[j] - most);
  sum = block_reduce(sum, Sum());

  for (int j = threadIdx.x; j < cols; j += kThreads) out[j] = expf(in[j] - most) / sum;
}

void softmax_rows(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0) return;
  softmax_rows_kernel<<<rows, kThreads>>>(d_in, d_out, cols);
  CUDA_CHECK_LAUNCH();
}

// ---- online ----

__global__ void softmax_online_kernel(const float* in, float* out, int cols) {
  in += blockIdx.x * cols;
  out += blockIdx.x * cols;

  // Not -INFINITY: a thread that has seen only masked scores would subtract that from itself.
  float own_most = -FLT_MAX;
  float own_sum = 0;
  for (int j = threadIdx.x; j < cols; j += kThreads) {
    const float score = in[j];
    const float new_most = fmaxf(own_most, score);
    own_sum = own_sum * __expf(own_most - new_most) + __expf(score - new_most);
    own_most = new_most;
  }
  const float most = block_reduce(own_most, Max());
  const float share = 1 / block_reduce(own_sum * __expf(own_most - most), Sum());

  for (int j = threadIdx.x; j < cols; j += kThreads) out[j] = __expf(in[j] - most) * share;
}

constexpr int kHeldVectors = 4;  // The float4s that a thread keeps of a short row.

// A row that fits in the block's registers is read only once, however many passes follow.
__global__ void __launch_bounds__(kThreads)
    softmax_short_kernel(const float4* in, float4* out, int vectors) {
  in += blockIdx.x * vectors;
  out += blockIdx.x * vectors;

  float4 held[kHeldVectors];
#pragma unroll
  for (int k = 0; k < kHeldVectors; ++k) {
    const int j = k * kThreads + threadIdx.x;
    held[k] = j < vectors ? in[j] : make_float4(-INFINITY, -INFINITY, -INFINITY, -INFINITY);
  }

  float most = -INFINITY;
#pragma unroll
  for (const float4& x : held) most = fmaxf(most, fmaxf(fmaxf(x.x, x.y), fmaxf(x.z, x.w)));
  most = block_reduce(most, Max());

  float sum = 0;
#pragma unroll
  for (float4& x : held) {
    x = make_float4(__expf(x.x - most), __expf(x.y - most), __expf(x.z - most), __expf(x.w - most));
    sum += x.x + x.y + x.z + x.w;
  }
  const float share = 1 / block_reduce(sum, Sum());

#pragma unroll
  for (int k = 0; k < kHeldVectors; ++k) {
    const int j = k * kThreads + threadIdx.x;
    const float4 x = held[k];
    if (j < vectors) out[j] = make_float4(x.x * share, x.y * share, x.z * share, x.w * share);
  }
}

void softmax_online(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0) return;
  // Every row is aligned for float4 only if its length is a multiple of four.
  if (cols % 4 == 0 && cols / 4 <= kHeldVectors * kThreads) {
    softmax_short_kernel<<<rows, kThreads>>>(reinterpret_cast<const float4*>(d_in),
                                             reinterpret_cast<float4*>(d_out), cols / 4);
  } else {
    softmax_online_kernel<<<rows, kThreads>>>(d_in, d_out, cols);
  }
  CUDA_CHECK_LAUNCH();
}

// ---- fused ----

constexpr int kQueries = 64;             // In a block: one for each thread.
constexpr int kKeys = 32;                // In a tile.
constexpr int kVectors = kHeadSize / 4;  // The float4s in a query, a key or a value.

__device__ float dot(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

__device__ float4 operator*(float4 a, float b) {
  return make_float4(a.x * b, a.y * b, a.z * b, a.w * b);
}

__device__ float4 operator+(float4 a, float4 b) {
  return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

__global__ void __launch_bounds__(kQueries)
    attention_fused_kernel(const float4* q, const float4* k, const float4* v, float4* out,
                           int length) {
  __shared__ float4 keys[kKeys * kVectors];
  __shared__ float4 values[kKeys * kVectors];
  const int head = blockIdx.y * length * kVectors;
  const int i = blockIdx.x * kQueries + threadIdx.x;
  const bool has_query = i < length;  // A thread with none still loads tiles for the others.

  float4 query[kVectors] = {};
  if (has_query) {
#pragma unroll
    for (int d = 0; d < kVectors; ++d) query[d] = q[head + i * kVectors + d] * kScale;
  }

  float most = -INFINITY;
  float sum = 0;
  float4 weighted[kVectors] = {};
  for (int first = 0; first < length; first += kKeys) {
    const int count = min(kKeys, length - first);
    for (int slot = threadIdx.x; slot < count * kVectors; slot += kQueries) {
      keys[slot] = k[head + first * kVectors + slot];
      values[slot] = v[head + first * kVectors + slot];
    }
    __syncthreads();

    // All lanes read the same key at the same time, which shared memory serves at once.
    for (int j = 0; has_query && j < count; ++j) {
      float score = 0;
#pragma unroll
      for (int d = 0; d < kVectors; ++d) score += dot(query[d], keys[j * kVectors + d]);
      const float new_most = fmaxf(most, score);
      const float rescale = __expf(most - new_most);
      const float weight = __expf(score - new_most);
      most = new_most;
      sum = sum * rescale + weight;
#pragma unroll
      for (int d = 0; d < kVectors; ++d) {
        weighted[d] = weighted[d] * rescale + values[j * kVectors + d] * weight;
      }
    }
    __syncthreads();  // Nobody may load the next tile while this one is in use.
  }

  if (has_query) {
#pragma unroll
    for (int d = 0; d < kVectors; ++d) out[head + i * kVectors + d] = weighted[d] * (1 / sum);
  }
}

// Launches either kernel of attention, with a block for each `queries` of each head.
void launch_attention(decltype(&attention_fused_kernel) kernel, int queries, int threads,
                      const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                      int length) {
  if (heads == 0 || length == 0) return;
  const dim3 grid((length + queries - 1) / queries, heads);
  kernel<<<grid, threads>>>(
      reinterpret_cast<const float4*>(d_q), reinterpret_cast<const float4*>(d_k),
      reinterpret_cast<const float4*>(d_v), reinterpret_cast<float4*>(d_out), length);
  CUDA_CHECK_LAUNCH();
}

void attention_fused(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length) {
  launch_attention(attention_fused_kernel, kQueries, kQueries, d_q, d_k, d_v, d_out, heads, length);
}

// ---- tuned (optional) ----

// Both products run on the tensor cores. One mma instruction has a warp add A (16 x 8) times
// B (8 x 8) to C (16 x 8). Lane 4 * group + member holds these parts of them:
//   a[0], a[1]: rows group and group + 8 of column member;  a[2], a[3]: of column member + 4
//   b[0], b[1]: rows member and member + 4 of column group
//   c[0], c[1]: columns 2 * member and 2 * member + 1 of row group;  c[2], c[3]: of row group + 8
// A sum does not care about the order of its terms, so below, A's columns and B's rows are dealt
// out in whichever order lets a lane use the floats that it already has.

constexpr int kTunedWarps = 4;
constexpr int kTunedBlocksPerSm = 3;
constexpr int kTunedKeys = 32;  // In a tile.
constexpr int kTunedThreads = kTunedWarps * kWarpSize;
constexpr int kWarpQueries = 16;
constexpr int kKeySteps = kTunedKeys / 8;
constexpr float kLog2E = 1.44269504f;  // exp(x) is exp2(x * kLog2E), and a GPU has only exp2.

// TF32 keeps 11 of a float's 24 bits. Two of them keep nearly all.
template <int kSize>
struct Fragment {
  unsigned high[kSize];
  unsigned low[kSize];
};

template <int kSize>
__device__ Fragment<kSize> split(const float (&x)[kSize]) {
  Fragment<kSize> parts;
#pragma unroll
  for (int i = 0; i < kSize; ++i) {
    parts.high[i] = (__float_as_uint(x[i]) + 0x1000) & 0xffffe000;  // Rounds off 13 bits.
    parts.low[i] = __float_as_uint(x[i] - __uint_as_float(parts.high[i]));
  }
  return parts;
}

__device__ void mma_tf32(float (&c)[4], const unsigned (&a)[4], const unsigned (&b)[2]) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#endif
}

// c += a * b. The fourth product, low times low, is too small to matter.
__device__ void multiply_add(float (&c)[4], const Fragment<4>& a, float b0, float b1) {
  const Fragment<2> b = split({b0, b1});
  mma_tf32(c, a.low, b.high);
  mma_tf32(c, a.high, b.low);
  mma_tf32(c, a.high, b.high);
}

// The padding keeps the eight lanes that read together in different banks.
struct Tile {
  float4 keys[kTunedKeys][kVectors + 4];
  float4 values[kTunedKeys][kVectors + 1];
};

// Starts to copy a tile, and does not wait. Past the end it repeats the last key.
__device__ void start_loading(Tile& tile, const float4* k, const float4* v, int first, int length) {
  const int d = threadIdx.x % kVectors;
#pragma unroll
  for (int done = 0; done < kTunedKeys; done += kTunedThreads / kVectors) {
    const int j = done + threadIdx.x / kVectors;
    const int from = min(first + j, length - 1) * kVectors + d;
    __pipeline_memcpy_async(&tile.keys[j][d], &k[from], sizeof(float4));
    __pipeline_memcpy_async(&tile.values[j][d], &v[from], sizeof(float4));
  }
  __pipeline_commit();
}

// Adds a warp's 16 queries times the tile's keys to `scores`, which has a C for each 8 keys.
__device__ void score_tile(float (&scores)[kKeySteps][4], const Fragment<4> (&queries)[8],
                           const Tile& tile, int group, int member) {
#pragma unroll
  for (int part = 0; part < 4; ++part) {
#pragma unroll
    for (int step = 0; step < kKeySteps; ++step) {
      const float4 key = tile.keys[8 * step + group][4 * part + member];
      multiply_add(scores[step], queries[2 * part], key.x, key.y);
      multiply_add(scores[step], queries[2 * part + 1], key.z, key.w);
    }
  }
}

// Adds the weights times the tile's values to `sums`. A lane's part of a C serves as its part of an
// A, for keys 2 * member and 2 * member + 1, so the weights never leave their registers. Column n
// of sums[half][e] is float 32 * half + 4 * n + e of the output.
__device__ void weigh_tile(float (&sums)[2][4][4], const float (&weights)[kKeySteps][4],
                           const Tile& tile, int group, int member) {
#pragma unroll
  for (int step = 0; step < kKeySteps; ++step) {
    const float (&w)[4] = weights[step];
    const Fragment<4> a = split({w[0], w[2], w[1], w[3]});
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      const float4 even = tile.values[8 * step + 2 * member][8 * half + group];
      const float4 odd = tile.values[8 * step + 2 * member + 1][8 * half + group];
      multiply_add(sums[half][0], a, even.x, odd.x);
      multiply_add(sums[half][1], a, even.y, odd.y);
      multiply_add(sums[half][2], a, even.z, odd.z);
      multiply_add(sums[half][3], a, even.w, odd.w);
    }
  }
}

// Turns a tile's scores into weights, for one of the lane's two queries. It updates that query's
// maximum and this lane's part of its sum, and returns the factor by which earlier terms shrink.
__device__ float update_softmax(float (&scores)[kKeySteps][4], int row, float& most, float& sum) {
  float new_most = most;
#pragma unroll
  for (const auto& c : scores) new_most = fmaxf(new_most, fmaxf(c[2 * row], c[2 * row + 1]));
  new_most = lanes_reduce<4>(new_most, Max());
  const float rescale = exp2f(most - new_most);
  most = new_most;
  sum *= rescale;
#pragma unroll
  for (auto& c : scores) {
    c[2 * row] = exp2f(c[2 * row] - most);
    c[2 * row + 1] = exp2f(c[2 * row + 1] - most);
    sum += c[2 * row] + c[2 * row + 1];
  }
  return rescale;
}

// A warp has 16 queries. The four lanes of a group share two of them: `top`, and `top + 8`.
__global__ void __launch_bounds__(kTunedThreads, kTunedBlocksPerSm)
    attention_tuned_kernel(const float4* q, const float4* k, const float4* v, float4* out,
                           int length) {
  __shared__ Tile tiles[2];
  const int head = blockIdx.y * length * kVectors;
  const int group = threadIdx.x % kWarpSize / 4;
  const int member = threadIdx.x % 4;
  const int warp_first = (blockIdx.x * kTunedWarps + threadIdx.x / kWarpSize) * kWarpQueries;
  const int top = warp_first + group;
  start_loading(tiles[0], k + head, v + head, 0, length);

  // All lanes take part in an mma, so those past the end repeat the last query.
  Fragment<4> queries[8];
#pragma unroll
  for (int part = 0; part < 4; ++part) {
    const float4* const column = q + head + 4 * part + member;
    const float4 upper = column[min(top, length - 1) * kVectors] * (kScale * kLog2E);
    const float4 lower = column[min(top + 8, length - 1) * kVectors] * (kScale * kLog2E);
    queries[2 * part] = split({upper.x, lower.x, upper.y, lower.y});
    queries[2 * part + 1] = split({upper.z, lower.z, upper.w, lower.w});
  }

  float most[2] = {-INFINITY, -INFINITY};
  float sum[2] = {};
  float weighted[2][4][4] = {};
  for (int first = 0, stage = 0; first < length; first += kTunedKeys, stage ^= 1) {
    // One barrier says both that this tile has arrived, and that the other is no longer in use.
    __pipeline_wait_prior(0);
    __syncthreads();
    const int next = first + kTunedKeys;
    if (next < length) start_loading(tiles[stage ^ 1], k + head, v + head, next, length);
    if (warp_first >= length) continue;

    float scores[kKeySteps][4] = {};
    score_tile(scores, queries, tiles[stage], group, member);
    if (next > length) {
#pragma unroll
      for (int i = 0; i < 4 * kKeySteps; ++i) {
        if (first + i / 4 * 8 + 2 * member + i % 2 >= length) scores[i / 4][i % 4] = -INFINITY;
      }
    }
    const float rescale[2] = {update_softmax(scores, 0, most[0], sum[0]),
                              update_softmax(scores, 1, most[1], sum[1])};

    // Tensor cores round their sums towards zero, which would add up over thousands of keys. So
    // they sum one tile, and ordinary arithmetic adds that in, at no cost beyond the rescaling.
    float of_tile[2][4][4] = {};
    weigh_tile(of_tile, scores, tiles[stage], group, member);
#pragma unroll
    for (int i = 0; i < 32; ++i) {
      float& total = weighted[i / 16][i / 4 % 4][i % 4];
      total = total * rescale[i % 4 / 2] + of_tile[i / 16][i / 4 % 4][i % 4];
    }
  }

#pragma unroll
  for (int row = 0; row < 2; ++row) {
    const float total = lanes_reduce<4>(sum[row], Sum());
    if (top + 8 * row >= length) continue;
    float4* const to = out + head + (top + 8 * row) * kVectors + 2 * member;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      const auto& c = weighted[i / 2];
      const int slot = 2 * row + i % 2;
      to[i / 2 * 8 + i % 2] =
          make_float4(c[0][slot], c[1][slot], c[2][slot], c[3][slot]) * (1 / total);
    }
  }
}

void attention_tuned(const float* d_q, const float* d_k, const float* d_v, float* d_out, int heads,
                     int length) {
  // TF32 came with sm_80. What counts is the GPU that the kernel was compiled for. A head too
  // short to fill one fragment gains nothing from it.
  cudaFuncAttributes compiled{};
  CUDA_CHECK(cudaFuncGetAttributes(&compiled, attention_tuned_kernel));
  if (compiled.ptxVersion < 80 || length < kWarpQueries) {
    attention_fused(d_q, d_k, d_v, d_out, heads, length);
  } else {
    launch_attention(attention_tuned_kernel, kTunedWarps * kWarpQueries, kTunedThreads, d_q, d_k,
                     d_v, d_out, heads, length);
  }
}
