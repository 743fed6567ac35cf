// Lab 14: sparse matrices and graphs, in compressed sparse rows.
// sparse.hpp states each task's rules. Check this file with `ctest -R lab14`.

#include "sparse.hpp"

#include <cuda_runtime.h>

#include "cudalab.hpp"

constexpr int kThreads = 256;  // In a block.
constexpr int kWarpSize = 32;
constexpr unsigned kAllLanes = 0xffffffff;

// How many groups of `size` it takes to hold `n` things.
int groups_for(int n, int size) { return (n + size - 1) / size; }

// ---- thread_per_row ----

__global__ void thread_per_row_kernel(const int* row_start, const int* column, const float* value,
                                      const float* x, float* y, int rows) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const int end = row_start[row + 1];
  float sum = 0;
  for (int e = row_start[row]; e < end; ++e) sum += value[e] * x[column[e]];
  y[row] = sum;
}

void spmv_thread_per_row(const int* d_row_start, const int* d_column, const float* d_value,
                         const float* d_x, float* d_y, int rows, int nonzeros) {
  if (rows == 0) return;
  thread_per_row_kernel<<<groups_for(rows, kThreads), kThreads>>>(d_row_start, d_column, d_value,
                                                                  d_x, d_y, rows);
  CUDA_CHECK_LAUNCH();
}

// ---- warp_per_row ----

constexpr int kWarps = kThreads / kWarpSize;  // In a block.

// All 32 lanes must call this, and each gets the total.
__device__ float warp_sum(float part) {
  for (int distance = kWarpSize / 2; distance > 0; distance /= 2) {
    part += __shfl_xor_sync(kAllLanes, part, distance);
  }
  return part;
}

__global__ void warp_per_row_kernel(const int* row_start, const int* column, const float* value,
                                    const float* x, float* y, int rows) {
  const int row = blockIdx.x * kWarps + threadIdx.x / kWarpSize;
  const int lane = threadIdx.x % kWarpSize;
  if (row >= rows) return;  // The whole warp leaves, so no shuffle misses a lane.
  const int end = row_start[row + 1];
  float sum = 0;
  for (int e = row_start[row] + lane; e < end; e += kWarpSize) sum += value[e] * x[column[e]];
  sum = warp_sum(sum);
  if (lane == 0) y[row] = sum;
}

void spmv_warp_per_row(const int* d_row_start, const int* d_column, const float* d_value,
                       const float* d_x, float* d_y, int rows, int nonzeros) {
  if (rows == 0) return;
  warp_per_row_kernel<<<groups_for(rows, kWarps), kThreads>>>(d_row_start, d_column, d_value, d_x,
                                                              d_y, rows);
  CUDA_CHECK_LAUNCH();
}

// ---- bfs ----

constexpr int kUnreached = -1;

__global__ void first_level_kernel(int* level, int vertices, int source) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex < vertices) level[vertex] = vertex == source ? 0 : kUnreached;
}

// Several threads may find one neighbour, and all store the same level in it. Its own thread sees
// either kUnreached or current + 1, and has no work in both cases.
__global__ void next_level_kernel(const int* row_start, const int* column, int* level, int vertices,
                                  int current, int* found_any) {
  const int vertex = blockIdx.x * blockDim.x + threadIdx.x;
  if (vertex >= vertices || level[vertex] != current) return;
  const int end = row_start[vertex + 1];
  for (int e = row_start[vertex]; e < end; ++e) {
    const int neighbour = column[e];
    if (level[neighbour] == kUnreached) {
      level[neighbour] = current + 1;
      *found_any = 1;
    }
  }
}

void breadth_first(const int* d_row_start, const int* d_column, int vertices, int source,
                   int* d_level) {
  const int blocks = groups_for(vertices, kThreads);
  first_level_kernel<<<blocks, kThreads>>>(d_level, vertices, source);
  CUDA_CHECK_LAUNCH();

  int* d_found_any = nullptr;
  CUDA_CHECK(cudaMalloc(&d_found_any, sizeof(int)));
  for (int current = 0, found_any = 1; found_any; ++current) {
    CUDA_CHECK(cudaMemset(d_found_any, 0, sizeof(int)));
    next_level_kernel<<<blocks, kThreads>>>(d_row_start, d_column, d_level, vertices, current,
                                            d_found_any);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaMemcpy(&found_any, d_found_any, sizeof(int), cudaMemcpyDeviceToHost));
  }
  CUDA_CHECK(cudaFree(d_found_any));
}

// ---- tuned (optional) ----

// The entries are cut into tiles of one size, wherever the rows begin and end. A block takes a
// tile, so every block has the same work, on any matrix.
constexpr int kTileThreads = 128;
constexpr int kEntriesEach = 8;  // For a thread, which has all their loads under way at once.
constexpr int kTile = kTileThreads * kEntriesEach;
constexpr int kLongRow = 48;  // Past this many entries of a tile, a warp adds them up together.

// Fills in the row in which each tile begins and, after those, the row in which the last one ends.
// A row also clears its result, unless one tile has all its entries and will store it.
__global__ void find_tiles_kernel(const int* row_start, int* tile_row, float* y, int rows,
                                  int nonzeros) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const int begin = row_start[row];
  const int end = row_start[row + 1];
  if (begin == end) {
    y[row] = 0;
    return;
  }
  const int first_tile = begin / kTile;
  const int last_tile = (end - 1) / kTile;
  if (first_tile != last_tile) y[row] = 0;
  if (begin % kTile == 0) tile_row[first_tile] = row;
  for (int tile = first_tile + 1; tile <= last_tile; ++tile) tile_row[tile] = row;
  if (end == nonzeros) tile_row[last_tile + 1] = row;
}

// Where a tile's entry lies in shared memory. One word in 33 is skipped, or the threads that add up
// rows of 16 or 32 entries would all meet in the same banks.
__device__ int slot_of(int entry) { return entry + static_cast<unsigned>(entry) / kWarpSize; }

// Adds up the products from `begin` to `end`, which differ from lane to lane. All 32 lanes must
// call this: each sums a short run alone, and then they take the long runs together, one after
// another.
__device__ float sum_of_run(const float* products, int begin, int end) {
  const int lane = threadIdx.x % kWarpSize;
  const bool is_long = end - begin > kLongRow;
  float sum = 0;
  if (!is_long) {
    for (int e = begin; e < end; ++e) sum += products[slot_of(e)];
  }
  for (unsigned waiting = __ballot_sync(kAllLanes, is_long); waiting != 0; waiting &= waiting - 1) {
    const int owner = __ffs(waiting) - 1;
    const int its_begin = __shfl_sync(kAllLanes, begin, owner);
    const int its_end = __shfl_sync(kAllLanes, end, owner);
    float part = 0;
    for (int e = its_begin + lane; e < its_end; e += kWarpSize) part += products[slot_of(e)];
    part = warp_sum(part);
    if (lane == owner) sum = part;
  }
  return sum;
}

__global__ void __launch_bounds__(kTileThreads)
    tile_kernel(const int* __restrict__ row_start, const int* __restrict__ column,
                const float* __restrict__ value, const float* __restrict__ x, float* __restrict__ y,
                const int* __restrict__ tile_row, int nonzeros) {
  __shared__ float products[kTile + kTile / kWarpSize];
  const int first = blockIdx.x * kTile;
  const int first_row = tile_row[blockIdx.x];
  const int last_row = tile_row[blockIdx.x + 1];

  // Form the products, with no thought of rows. __ldcs marks what is read only once, so that the
  // cache keeps x instead.
  int columns[kEntriesEach];
  float values[kEntriesEach];
#pragma unroll
  for (int k = 0; k < kEntriesEach; ++k) {
    const int e = first + k * kTileThreads + threadIdx.x;
    columns[k] = e < nonzeros ? __ldcs(column + e) : 0;
    values[k] = e < nonzeros ? __ldcs(value + e) : 0;
  }
#pragma unroll
  for (int k = 0; k < kEntriesEach; ++k) {
    products[slot_of(k * kTileThreads + threadIdx.x)] = values[k] * x[columns[k]];
  }
  __syncthreads();

  // Each thread takes a row, or the part of it that lies in this tile.
  for (int base = first_row; base <= last_row; base += kTileThreads) {
    const int row = base + threadIdx.x;
    const int begin = row <= last_row ? row_start[row] - first : 0;
    const int end = row <= last_row ? row_start[row + 1] - first : 0;
    const int from = max(begin, 0);
    const int to = min(end, kTile);
    const float sum = sum_of_run(products, from, to);
    if (from >= to) continue;
    if (from == begin && to == end) {
      y[row] = sum;
    } else {
      atomicAdd(&y[row], sum);
    }
  }
}

void spmv_tuned(const int* d_row_start, const int* d_column, const float* d_value, const float* d_x,
                float* d_y, int rows, int nonzeros) {
  if (rows == 0) return;
  const int tiles = groups_for(nonzeros, kTile);
  int* d_tile_row = nullptr;  // From the pool, since a cudaMalloc can take longer than the product.
  CUDA_CHECK(cudaMallocAsync(&d_tile_row, (tiles + 1) * sizeof(int), nullptr));
  find_tiles_kernel<<<groups_for(rows, kThreads), kThreads>>>(d_row_start, d_tile_row, d_y, rows,
                                                              nonzeros);
  if (tiles > 0) {
    tile_kernel<<<tiles, kTileThreads>>>(d_row_start, d_column, d_value, d_x, d_y, d_tile_row,
                                         nonzeros);
  }
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaFreeAsync(d_tile_row, nullptr));
}
