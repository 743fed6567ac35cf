// The look-back sees 32 large tiles, and never goes further back.
// expect: wrong_result
#include "scan.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

constexpr int kThreads = 256;
constexpr int kVecs = 16, kTile = kThreads * kVecs * 4;
using u64 = unsigned long long;
__device__ unsigned warp_scan(unsigned v) {
  for (int d = 1; d < 32; d *= 2) {
    unsigned o = __shfl_up_sync(0xffffffff, v, d);
    if (threadIdx.x % 32 >= d) v += o;
  }
  return v;
}
__global__ void lookback(const unsigned* in, unsigned* out, int n, u64* counter, volatile u64* state) {
  __shared__ unsigned s_tile, s_before, s_warp[8];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (threadIdx.x == 0) s_tile = atomicAdd(counter, 1);
  __syncthreads();
  int tile = s_tile, first = tile * kTile + warp * 128 * kVecs + lane * 4;
  uint4 v[kVecs];
  unsigned run = 0;
  for (int j = 0; j < kVecs; ++j) {
    int i = first + 128 * j;
    if (i + 3 < n) v[j] = *reinterpret_cast<const uint4*>(in + i);
    else v[j] = uint4{i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0, 0};
    v[j].y += v[j].x; v[j].z += v[j].y; v[j].w += v[j].z;
    unsigned inc = warp_scan(v[j].w), add = run + inc - v[j].w;
    v[j].x += add; v[j].y += add; v[j].z += add; v[j].w += add;
    run += __shfl_sync(0xffffffff, inc, 31);
  }
  if (lane == 0) s_warp[warp] = run;
  __syncthreads();
  if (warp == 0) {
    unsigned total = 0, before = 0;
    for (int w = 0; w < 8; ++w) total += s_warp[w];
    if (lane == 0) state[tile] = 1ull << 32 | total;
    for (int p = tile - 1 - lane;; p -= 32) {
      u64 w = 2ull << 32;
      if (p >= 0) while ((w = state[p]) >> 32 == 0) {}
      unsigned done = __ballot_sync(0xffffffff, w >> 32 == 2);
      unsigned x = !done || lane < __ffs(done) ? unsigned(w) : 0;
      before += __shfl_sync(0xffffffff, warp_scan(x), 31);
      break;
    }
    if (lane == 0) { state[tile] = 2ull << 32 | (before + total); s_before = before; }
  }
  __syncthreads();
  unsigned add = s_before;
  for (int w = 0; w < warp; ++w) add += s_warp[w];
  for (int j = 0; j < kVecs; ++j) {
    int i = first + 128 * j;
    uint4 o{v[j].x + add, v[j].y + add, v[j].z + add, v[j].w + add};
    if (i + 3 < n) *reinterpret_cast<uint4*>(out + i) = o;
    else { if (i < n) out[i] = o.x; if (i + 1 < n) out[i + 1] = o.y; if (i + 2 < n) out[i + 2] = o.z; }
  }
}
void scan_tuned(const unsigned* d_in, unsigned* d_out, std::size_t n) {
  if (n == 0) return;
  unsigned tiles = (n + kTile - 1) / kTile;
  u64* d;
  CUDA_CHECK(cudaMallocAsync(&d, (tiles + 1) * 8, 0));
  CUDA_CHECK(cudaMemsetAsync(d, 0, (tiles + 1) * 8));
  lookback<<<tiles, kThreads>>>(d_in, d_out, n, d, d + 1);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaFreeAsync(d, 0));
}
