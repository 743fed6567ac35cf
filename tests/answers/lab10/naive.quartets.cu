// Four lanes share each dot product, and join their parts by shuffles in a cooperative group.
#include <cooperative_groups.h>
#include <algorithm>

#include "cudalab.hpp"
#include "matmul.hpp"

namespace cg = cooperative_groups;

__global__ void quartets(const float* a, const float* b, float* c, int m, int n, int k) {
  const auto team = cg::tiled_partition<4>(cg::this_thread_block());
  const int teams = team.meta_group_size();
  for (int e = blockIdx.x * teams + team.meta_group_rank(); e < m * n; e += gridDim.x * teams) {
    const int row = e / n, col = e % n;
    float sum = 0.0f;
    for (int p = team.thread_rank(); p < k; p += 4) sum = fmaf(a[row * k + p], b[p * n + col], sum);
    sum += team.shfl_xor(sum, 2);
    sum += team.shfl_xor(sum, 1);
    if (team.thread_rank() == 0) c[e] = sum;
  }
}

void matmul_naive(const float* d_a, const float* d_b, float* d_c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  quartets<<<std::min((m * n + 31) / 32, 500), 128>>>(d_a, d_b, d_c, m, n, k);
  CUDA_CHECK_LAUNCH();
}
