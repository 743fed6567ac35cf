// Matrix views that pad with zeros, float4 loads behind an address test, and two buffers.
#include <cstdint>

#include "cudalab.hpp"
#include "matmul.hpp"

struct View {
  const float* data;
  int rows, cols;

  __device__ float4 four(int r, int c) const {
    if (r >= rows || c >= cols) return make_float4(0, 0, 0, 0);
    const float* p = data + r * cols + c;
    const int room = cols - c;
    if (room >= 4 && reinterpret_cast<std::uintptr_t>(p) % 16 == 0)
      return __ldg(reinterpret_cast<const float4*>(p));
    return make_float4(p[0], room > 1 ? p[1] : 0, room > 2 ? p[2] : 0, room > 3 ? p[3] : 0);
  }
};

__device__ void axpy(float4& y, float s, float4 x) {
  y = make_float4(fmaf(s, x.x, y.x), fmaf(s, x.y, y.y), fmaf(s, x.z, y.z), fmaf(s, x.w, y.w));
}

__global__ void __launch_bounds__(256) product(View a, View b, float* c) {
  __shared__ float4 as[2][64][4], bs[2][16][16];
  const int t = threadIdx.x, x = t % 16, y = t / 16;
  const int top = blockIdx.x * 64, col = blockIdx.y * 64 + 4 * x;
  float4 sums[4] = {};
  float4 next_a = a.four(top + t / 4, t % 4 * 4), next_b = b.four(y, col);
  for (int p = 0; p < a.cols; p += 16) {
    const int side = p / 16 % 2;
    as[side][t / 4][t % 4] = next_a, bs[side][y][x] = next_b;
    __syncthreads();
    next_a = a.four(top + t / 4, p + 16 + t % 4 * 4);
    next_b = b.four(p + 16 + y, col);
#pragma unroll
    for (int q = 0; q < 4; ++q) {
      const float4 b0 = bs[side][4 * q][x], b1 = bs[side][4 * q + 1][x];
      const float4 b2 = bs[side][4 * q + 2][x], b3 = bs[side][4 * q + 3][x];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const float4 v = as[side][y + 16 * i][q];
        axpy(sums[i], v.x, b0), axpy(sums[i], v.y, b1);
        axpy(sums[i], v.z, b2), axpy(sums[i], v.w, b3);
      }
    }
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int row = top + y + 16 * i;
    const float values[4] = {sums[i].x, sums[i].y, sums[i].z, sums[i].w};
    for (int j = 0; j < 4; ++j)
      if (row < a.rows && col + j < b.cols) c[row * b.cols + col + j] = values[j];
  }
}

void matmul_tuned(const float* d_a, const float* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  product<<<dim3((m + 63) / 64, (n + 63) / 64), 256>>>(View{d_a, m, k}, View{d_b, k, n}, d_c);
  CUDA_CHECK_LAUNCH();
}
