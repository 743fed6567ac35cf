// A thread turns 4 x 4 elements in registers, with float4s where both sides allow them.
#include "cudalab.hpp"
#include "transpose.hpp"

template <bool Aligned>
__global__ void quads(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  const int c = 4 * (blockIdx.y * blockDim.x + threadIdx.x);
  const int r = 4 * (blockIdx.x * blockDim.y + threadIdx.y);
  if (Aligned && r + 4 <= rows && c + 4 <= cols) {
    auto get = [&](int i) { return *reinterpret_cast<const float4*>(in + (r + i) * cols + c); };
    auto put = [&](int j, float4 v) { *reinterpret_cast<float4*>(out + (c + j) * rows + r) = v; };
    const float4 p = get(0), q = get(1), s = get(2), t = get(3);
    put(0, make_float4(p.x, q.x, s.x, t.x));
    put(1, make_float4(p.y, q.y, s.y, t.y));
    put(2, make_float4(p.z, q.z, s.z, t.z));
    put(3, make_float4(p.w, q.w, s.w, t.w));
    return;
  }
  for (int y = r; y < min(r + 4, rows); ++y)
    for (int x = c; x < min(c + 4, cols); ++x) out[x * rows + y] = in[y * cols + x];
}

void transpose_tuned(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  if (rows == 1 || cols == 1) {
    CUDA_CHECK(cudaMemcpyAsync(d_out, d_in, sizeof(float) * rows * cols, cudaMemcpyDeviceToDevice));
    return;
  }
  const bool aligned = (rows | cols) % 4 == 0;
  const auto kernel = aligned ? quads<true> : quads<false>;
  kernel<<<dim3((rows + 63) / 64, (cols + 31) / 32), dim3(8, 16)>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}
