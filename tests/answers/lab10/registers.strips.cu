// After Volkov: only A is in shared memory, and a thread keeps B and two strips of C in registers.
#include "cudalab.hpp"
#include "matmul.hpp"

template <int High, int Deep, int Threads>
__global__ void strips(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float panel[Deep][High + 1];
  const int top = blockIdx.x * High, left = blockIdx.y * 2 * Threads + threadIdx.x;
  float2 sums[High] = {};
  for (int p0 = 0; p0 < k; p0 += Deep) {
    __syncthreads();
    for (int s = threadIdx.x; s < High * Deep; s += Threads) {
      const int i = s / Deep, q = s % Deep;
      panel[q][i] = top + i < m && p0 + q < k ? a[(top + i) * k + p0 + q] : 0.0f;
    }
    __syncthreads();
    for (int q = 0; q < Deep; ++q) {
      const int p = p0 + q;
      auto from_b = [&](int col) { return p < k && col < n ? b[p * n + col] : 0.0f; };
      const float near = from_b(left), far = from_b(left + Threads);
#pragma unroll
      for (int i = 0; i < High; ++i) {
        const float factor = panel[q][i];
        sums[i].x += factor * near;
        sums[i].y += factor * far;
      }
    }
  }
#pragma unroll
  for (int i = 0; i < High; ++i) {
    if (top + i < m && left < n) c[(top + i) * n + left] = sums[i].x;
    if (top + i < m && left + Threads < n) c[(top + i) * n + left + Threads] = sums[i].y;
  }
}

void matmul_registers(const float* d_a, const float* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  strips<16, 8, 64><<<dim3((m + 15) / 16, (n + 127) / 128), 64>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
