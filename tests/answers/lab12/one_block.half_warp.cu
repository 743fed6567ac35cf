// Sixteen threads sweep the array with a cooperative group's scan, and carry the total along.
#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

#include "cudalab.hpp"
#include "scan.hpp"

namespace cg = cooperative_groups;

constexpr int kTeam = 16;

__global__ void sweep(const unsigned* in, unsigned* out, int n) {
  const auto team = cg::tiled_partition<kTeam>(cg::this_thread_block());
  unsigned carry = 0;
  for (int base = 0; base < n; base += kTeam) {
    const int i = base + team.thread_rank();
    const unsigned value = i < n ? in[i] : 0u;
    const unsigned sum = carry + cg::inclusive_scan(team, value);
    if (i < n) out[i] = sum;
    carry = team.shfl(sum, kTeam - 1);
  }
}

void scan_one_block(const unsigned* d_in, unsigned* d_out, int n) {
  sweep<<<1, kTeam>>>(d_in, d_out, n);
  CUDA_CHECK_LAUNCH();
}
