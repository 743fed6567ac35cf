// Each block takes several tiles in turn, and rotates a tile's row r by r places.
#include <cooperative_groups.h>

#include "cudalab.hpp"
#include "transpose.hpp"

namespace cg = cooperative_groups;

__global__ void rotated(const float* in, float* out, int rows, int cols, int across, int tiles) {
  __shared__ float words[32 * 32];
  const auto block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const int lane = warp.thread_rank(), first = warp.meta_group_rank();
  const int warps = warp.meta_group_size();
  auto slot = [](int r, int c) { return 32 * r + (c + r) % 32; };
  for (int t = blockIdx.x; t < tiles; t += gridDim.x) {
    const int r0 = t / across * 32, c0 = t % across * 32;
    const int height = min(32, rows - r0), width = min(32, cols - c0);
    for (int r = first; r < height; r += warps)
      if (lane < width) words[slot(r, lane)] = in[(r0 + r) * cols + c0 + lane];
    block.sync();
    for (int c = first; c < width; c += warps)
      if (lane < height) out[(c0 + c) * rows + r0 + lane] = words[slot(lane, c)];
    cg::sync(block);
  }
}

void transpose_conflict_free(const float* d_in, float* d_out, int rows, int cols) {
  const int across = (cols + 31) / 32, tiles = across * ((rows + 31) / 32);
  if (tiles == 0) return;
  rotated<<<(tiles + 2) / 3, 160>>>(d_in, d_out, rows, cols, across, tiles);
  CUDA_CHECK_LAUNCH();
}
