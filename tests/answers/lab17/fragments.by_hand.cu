// PTX's m16n8k16, with each lane fetching its own share of the fragments from global memory.
#include "cudalab.hpp"
#include "tensor_cores.hpp"

__global__ void by_hand(const __half* a, const __half* b, float* c, int m, int n, int k) {
  const int tile = blockIdx.x * blockDim.y + threadIdx.y, down = m / 16;
  if (tile >= down * (n / 8)) return;
  const int group = threadIdx.x / 4, pair = threadIdx.x % 4 * 2;
  const int row = tile % down * 16 + group, left = tile / down * 8;
  auto of_a = [=](int r, int p) { return *reinterpret_cast<const unsigned*>(a + r * k + p); };
  auto of_b = [=](int p) {
    const unsigned low = __half_as_ushort(b[p * n + left + group]);
    const unsigned high = __half_as_ushort(b[(p + 1) * n + left + group]);
    return low | high << 16;
  };
  float2 upper = {0, 0}, lower = {0, 0};
  for (int p0 = 0; p0 < k; p0 += 16) {
    const int p = p0 + pair;
    const unsigned a0 = of_a(row, p), a3 = of_a(row + 8, p + 8);
    const unsigned a1 = of_a(row + 8, p), a2 = of_a(row, p + 8);
    const unsigned b0 = of_b(p), b1 = of_b(p + 8);
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(upper.x), "+f"(upper.y), "+f"(lower.x), "+f"(lower.y)
        : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
  }
  *reinterpret_cast<float2*>(c + row * n + left + pair) = upper;
  *reinterpret_cast<float2*>(c + (row + 8) * n + left + pair) = lower;
}

void hgemm_fragments(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  const int tiles = (m / 16) * (n / 8);
  if (tiles == 0) return;
  by_hand<<<(tiles + 2) / 3, dim3(32, 3)>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
