// Fragments of 32 x 8 x 16, with B's tile stored by columns, and C leaving through shared memory.
#include <mma.h>

#include "cudalab.hpp"
#include "tensor_cores.hpp"

using namespace nvcuda;

constexpr int kPitch = 16 + 8;

__global__ void tall(const __half* a, const __half* b, float* c, int m, int n, int k) {
  __shared__ __align__(32) __half a_rows[32][kPitch];
  __shared__ __align__(32) __half b_cols[32][kPitch];
  __shared__ __align__(32) float result[32][32];
  const int lane = threadIdx.x, warp = threadIdx.y;
  const int top = blockIdx.x * 32, left = blockIdx.y * 32;
  const __half zero = __float2half(0.0f);
  wmma::fragment<wmma::matrix_a, 32, 8, 16, __half, wmma::row_major> fa;
  wmma::fragment<wmma::matrix_b, 32, 8, 16, __half, wmma::col_major> fb;
  wmma::fragment<wmma::accumulator, 32, 8, 16, float> sums;
  wmma::fill_fragment(sums, 0.0f);
  for (int p = 0; p < k; p += 16) {
    for (int q = warp; q < 16; q += 4) {
      const int r = 2 * q + lane / 16, s = lane % 16;
      a_rows[r][s] = top + r < m ? a[(top + r) * k + p + s] : zero;
      b_cols[lane][q] = left + lane < n ? b[(p + q) * n + left + lane] : zero;
    }
    __syncthreads();
    wmma::load_matrix_sync(fa, &a_rows[0][0], kPitch);
    wmma::load_matrix_sync(fb, &b_cols[8 * warp][0], kPitch);
    wmma::mma_sync(sums, fa, fb, sums);
    __syncthreads();
  }
  wmma::store_matrix_sync(&result[0][8 * warp], sums, 32, wmma::mem_row_major);
  __syncthreads();
  for (int r = warp; r < 32; r += 4)
    if (top + r < m && left + lane < n) c[(top + r) * n + left + lane] = result[r][lane];
}

void hgemm_staged(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  tall<<<dim3((m + 31) / 32, (n + 31) / 32), dim3(32, 4)>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
