// Lab 9: the transpose of a row-major matrix, out[c * rows + r] = in[r * cols + c].
// transpose.hpp states each task's rules. Check this file with `ctest -R lab09`.

#include "transpose.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

// ---- naive ----

// A matrix has at most 2^30 elements, so an int holds every index in this file.

unsigned divide_up(int n, int piece) { return (n + piece - 1) / piece; }

// A warp lies along a row of the input. Its read takes 4 sectors, and its write takes 32.
__global__ void naive_kernel(const float* in, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
}

void transpose_naive(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  const dim3 block(32, 8);
  const dim3 grid(divide_up(cols, block.x), divide_up(rows, block.y));
  naive_kernel<<<grid, block>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}

// ---- coalesced ----

constexpr int kTile = 32;      // A row of the tile is one warp's.
constexpr int kBlockRows = 8;  // So each thread moves four elements.

// threadIdx.x runs along a row of global memory in both halves. The corner is turned in between,
// where the tile is written by rows and read by columns. kPadding is for the next task.
template <int kPadding>
__global__ void tiled_kernel(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[kTile][kTile + kPadding];
  const int first_row = blockIdx.y * kTile;  // Of the input, so the output's first column.
  const int first_col = blockIdx.x * kTile;
  const int x = threadIdx.x;

  for (int y = threadIdx.y; y < kTile; y += kBlockRows) {
    const int row = first_row + y;
    const int col = first_col + x;
    if (row < rows && col < cols) tile[y][x] = in[row * cols + col];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < kTile; y += kBlockRows) {
    const int row = first_row + x;
    const int col = first_col + y;
    if (row < rows && col < cols) out[col * rows + row] = tile[x][y];
  }
}

template <int kPadding>
void launch_tiled(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  const dim3 grid(divide_up(cols, kTile), divide_up(rows, kTile));
  tiled_kernel<kPadding><<<grid, dim3(kTile, kBlockRows)>>>(d_in, d_out, rows, cols);
  CUDA_CHECK_LAUNCH();
}

void transpose_coalesced(const float* d_in, float* d_out, int rows, int cols) {
  launch_tiled<0>(d_in, d_out, rows, cols);  // A column lies in one bank: 32 passes to read it.
}

// ---- conflict_free ----

void transpose_conflict_free(const float* d_in, float* d_out, int rows, int cols) {
  // With 33 words in a row, tile[x][y] lies in bank (x + y) % 32, which differs from lane to lane.
  launch_tiled<1>(d_in, d_out, rows, cols);
}

// ---- tuned (optional) ----

// Both kernels below give a block a larger tile, of which each thread loads all its elements
// before it waits for any. Their blockIdx.x runs down the input, and so along the output's rows:
// the blocks that run together then write long runs of memory.
constexpr int kTunedTile = 64;
constexpr int kQuads = kTunedTile / 4;  // The float4s in a row of the tile.

// For sides that are multiples of 4, where every row starts on a float4. A thread loads a square of
// 4 by 4 and transposes it in registers, so shared memory too is used 16 bytes at a time.
__global__ void __launch_bounds__(kQuads* kQuads)
    float4_kernel(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  // The tile is laid out as the output is. Padding by one float would misalign its rows, so it is
  // swizzled: float4 q of row r is kept at q ^ (r / 4).
  __shared__ float4 tile[kTunedTile][kQuads];
  const int first_row = blockIdx.x * kTunedTile;
  const int first_col = blockIdx.y * kTunedTile;
  const int x = threadIdx.x;
  const int y = threadIdx.y;

  if (first_row + 4 * y < rows && first_col + 4 * x < cols) {
    const float* square = in + (first_row + 4 * y) * cols + first_col + 4 * x;
    const float4 a = *reinterpret_cast<const float4*>(square);
    const float4 b = *reinterpret_cast<const float4*>(square + cols);
    const float4 c = *reinterpret_cast<const float4*>(square + 2 * cols);
    const float4 d = *reinterpret_cast<const float4*>(square + 3 * cols);
    tile[4 * x][y ^ x] = make_float4(a.x, b.x, c.x, d.x);
    tile[4 * x + 1][y ^ x] = make_float4(a.y, b.y, c.y, d.y);
    tile[4 * x + 2][y ^ x] = make_float4(a.z, b.z, c.z, d.z);
    tile[4 * x + 3][y ^ x] = make_float4(a.w, b.w, c.w, d.w);
  }
  __syncthreads();
  if (first_col + 4 * y < cols && first_row + 4 * x < rows) {
    float* square = out + (first_col + 4 * y) * rows + first_row + 4 * x;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      *reinterpret_cast<float4*>(square + i * rows) = tile[4 * y + i][x ^ y];
    }
  }
}

constexpr int kSector = 8;  // Floats.
constexpr int kTunedBlockRows = 8;

// For any sides: the padded tile again. A row of the output may start anywhere in a sector, and two
// blocks that each write a part of one are slow. So each row's run is moved back to the start of
// its sector, and the tile has kSector more rows of the input, above its own, to serve those.
__global__ void __launch_bounds__(kTunedTile* kTunedBlockRows)
    any_shape_kernel(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  constexpr int kEach = (kSector + kTunedTile) / kTunedBlockRows;
  __shared__ float tile[kSector + kTunedTile][kTunedTile + 1];
  const int first_row = blockIdx.x * kTunedTile - kSector;
  const int first_col = blockIdx.y * kTunedTile;
  const int x = threadIdx.x;
  const int y = threadIdx.y;

  // Past an edge, a thread loads the nearest row or column again, and nobody stores that. So there
  // is no branch between the loads.
  float values[kEach];
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    const int row = max(0, min(first_row + i * kTunedBlockRows + y, rows - 1));
    values[i] = in[row * cols + min(first_col + x, cols - 1)];
  }
#pragma unroll
  for (int i = 0; i < kEach; ++i) tile[i * kTunedBlockRows + y][x] = values[i];
  __syncthreads();

#pragma unroll
  for (int done = 0; done < kTunedTile; done += kTunedBlockRows) {
    const int col = first_col + done + y;
    const unsigned start = static_cast<unsigned>(col) * rows;
    const int slot = kSector + x - start % kSector;
    const int row = first_row + slot;
    if (col < cols && row >= 0 && row < rows) out[start + row] = tile[slot][done + y];
  }
}

void transpose_tuned(const float* d_in, float* d_out, int rows, int cols) {
  if (rows == 0 || cols == 0) return;
  dim3 grid(divide_up(rows, kTunedTile), divide_up(cols, kTunedTile));
  if (rows % 4 == 0 && cols % 4 == 0) {
    float4_kernel<<<grid, dim3(kQuads, kQuads)>>>(d_in, d_out, rows, cols);
  } else {
    grid.x = divide_up(rows + kSector - 1, kTunedTile);
    any_shape_kernel<<<grid, dim3(kTunedTile, kTunedBlockRows)>>>(d_in, d_out, rows, cols);
  }
  CUDA_CHECK_LAUNCH();
}
