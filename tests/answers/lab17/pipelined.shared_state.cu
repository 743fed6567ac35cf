// A block-wide cuda::pipeline of three stages, whose acquire and release replace the barriers.
#include <cooperative_groups.h>
#include <mma.h>
#include <cuda/pipeline>

#include "cudalab.hpp"
#include "tensor_cores.hpp"

namespace wmma = nvcuda::wmma;

constexpr int kStages = 3;

__global__ void ring(const __half* a, const __half* b, float* c, int m, int n, int k) {
  // Each stage has four squares of 16 x 16: two of A, then two of B. Warp w copies square w.
  __shared__ __align__(32) __half squares[kStages][4][256];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, kStages> state;
  auto block = cooperative_groups::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  const int warp = threadIdx.x / 32, y = threadIdx.x % 32 / 2, x = threadIdx.x % 2 * 8;
  const int top = blockIdx.y * 32, left = blockIdx.x * 32;
  const int row = top + warp / 2 * 16, col = left + warp % 2 * 16;
  const int edge = (warp < 2 ? top : left) + warp % 2 * 16;
  const bool copies = edge < (warp < 2 ? m : n), computes = row < m && col < n;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> fa;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::row_major> fb;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0f);
  for (int step = 0, ahead = 0; step < k / 16; ++step) {
    for (; ahead < k / 16 && ahead < step + kStages; ++ahead) {
      pipe.producer_acquire();
      if (copies) {
        const int p = 16 * ahead;
        const __half* from = warp < 2 ? a + (edge + y) * k + p + x : b + (p + y) * n + edge + x;
        __half* to = &squares[ahead % kStages][warp][16 * y + x];
        cuda::memcpy_async(to, from, cuda::aligned_size_t<16>(16), pipe);
      }
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    __syncwarp();
    if (computes) {
      wmma::load_matrix_sync(fa, squares[step % kStages][warp / 2], 16);
      wmma::load_matrix_sync(fb, squares[step % kStages][2 + warp % 2], 16);
      wmma::mma_sync(sums, fa, fb, sums);
    }
    pipe.consumer_release();
  }
  if (computes) wmma::store_matrix_sync(c + row * n + col, sums, n, wmma::mem_row_major);
}

void hgemm_pipelined(const __half* d_a, const __half* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  ring<<<dim3((n + 31) / 32, (m + 31) / 32), 128>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
