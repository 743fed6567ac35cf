// Warps count their runs by ballots, the host scans the counts, and the same kernel then moves.
#include <utility>
#include <vector>

#include "cudalab.hpp"
#include "scan.hpp"

constexpr unsigned kRun = 20 * 32;

template <bool Move>
__global__ void sift(const int* in, int* out, std::size_t n, unsigned* starts) {
  const unsigned lane = threadIdx.x, lower = (1u << lane) - 1;
  const std::size_t begin = std::size_t{blockIdx.x} * kRun;
  unsigned next = Move ? starts[blockIdx.x] : 0;
  for (std::size_t base = begin; base < begin + kRun && base < n; base += 32) {
    const int value = base + lane < n ? in[base + lane] : 0;
    const unsigned kept = __ballot_sync(~0u, value > 0);
    if (Move && value > 0) out[next + __popc(kept & lower)] = value;
    next += __popc(kept);
  }
  if (!Move && lane == 0) starts[blockIdx.x] = next;
}

std::size_t keep_positive(const int* d_in, int* d_out, std::size_t n) {
  if (n == 0) return 0;
  const unsigned runs = (n + kRun - 1) / kRun;
  const std::size_t bytes = runs * sizeof(unsigned);
  unsigned* d_starts = nullptr;
  CUDA_CHECK(cudaMalloc(&d_starts, bytes));
  sift<false><<<runs, 32>>>(d_in, nullptr, n, d_starts);
  CUDA_CHECK_LAUNCH();
  std::vector<unsigned> counts(runs);
  CUDA_CHECK(cudaMemcpy(counts.data(), d_starts, bytes, cudaMemcpyDeviceToHost));
  unsigned total = 0;
  for (unsigned& count : counts) total += std::exchange(count, total);
  CUDA_CHECK(cudaMemcpy(d_starts, counts.data(), bytes, cudaMemcpyHostToDevice));
  sift<true><<<runs, 32>>>(d_in, d_out, n, d_starts);
  CUDA_CHECK_LAUNCH();
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(d_starts));
  return total;
}
