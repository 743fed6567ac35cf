// cp.async fills the edges with zeros, and ldmatrix reads swizzled tiles of 64 x 64 for mma.sync.
#include "cudalab.hpp"
#include "tensor_cores.hpp"

__device__ unsigned at(const uint4* tile, int row, int chunk) {
  return static_cast<unsigned>(__cvta_generic_to_shared(tile + 8 * row + (chunk ^ (row & 7))));
}

__device__ void fetch(uint4* tile, const __half* from, int rows, int cols, int top, int left) {
  for (int i = threadIdx.x; i < 512; i += 128) {
    const int r = top + i / 8, c = left + i % 8 * 8, bytes = r < rows && c < cols ? 16 : 0;
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(at(tile, i / 8, i % 8)),
                 "l"(from + (bytes ? r * cols + c : 0)), "r"(bytes) : "memory");
  }
}

__device__ void commit() { asm volatile("cp.async.commit_group;" ::: "memory"); }

__device__ void mma(float4& d, uint4 a, unsigned b0, unsigned b1) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
               "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w)
               : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
}

__global__ void zero_fill(const __half* a, const __half* b, float* c, int m, int n, int k) {
  __shared__ uint4 as[2][512], bs[2][512];
  const int lane = threadIdx.x % 32, band = threadIdx.x / 32 * 16;
  const int top = blockIdx.x * 64, left = blockIdx.y * 64;
  float4 sums[8] = {};
  if (k > 0) fetch(as[0], a, m, k, top, 0), fetch(bs[0], b, k, n, 0, left), commit();
  for (int p = 0, s = 0; p < k; p += 64, s ^= 1) {
    const int next = p + 64;
    if (next < k) fetch(as[s ^ 1], a, m, k, top, next), fetch(bs[s ^ 1], b, k, n, next, left);
    commit();  // The last group is empty.
    asm volatile("cp.async.wait_group 1;" ::: "memory");
    __syncthreads();
    for (int q = 0; q < 4; ++q) {
      uint4 u, v;
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(u.x), "=r"(u.y), "=r"(u.z), "=r"(u.w)
                   : "r"(at(as[s], band + lane % 16, 2 * q + lane / 16)) : "memory");
#pragma unroll
      for (int j = 0; j < 8; j += 2) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                     : "r"(at(bs[s], 16 * q + lane % 16, j + lane / 16)) : "memory");
        mma(sums[j], u, v.x, v.y), mma(sums[j + 1], u, v.z, v.w);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int j = 0; j < 8; ++j) {
    const int row = top + band + lane / 4, col = left + 8 * j + lane % 4 * 2;
    if (row >= m || col >= n) continue;
    *reinterpret_cast<float2*>(c + row * n + col) = make_float2(sums[j].x, sums[j].y);
    *reinterpret_cast<float2*>(c + (row + 8) * n + col) = make_float2(sums[j].z, sums[j].w);
  }
}

void hgemm_tuned(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  zero_fill<<<dim3((m + 63) / 64, (n + 63) / 64), 128>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
