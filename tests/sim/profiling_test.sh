#!/usr/bin/env bash
# profiling_test.sh COURSE BUILD: `profile`, `sim --profile`, and the times of events.
set -euo pipefail
export CUDALAB_COURSE=$1 CUDALAB_BUILD_DIR=$2
tool=$2/bin/cudalab
# shellcheck source=tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../expect.sh"

# below LINE TEXT: the counts under that line of the source match the text.
below() {
  awk -v line="$1" '$2 == "|" { on = $1 == line } on && $1 == "|"' "$output" >counts
  expect "$2" counts
}

cat >counts.cu <<'END'
__global__ void patterns(const float* x, float* y, int* bins) {
  __shared__ float tile[32][32];
  __shared__ int counters[32];
  const int i = threadIdx.x;
  float sum = x[8 * i];
  sum += x[i] * x[i];
  for (int j = 0; j < 32; ++j) tile[i][j] = sum;
  counters[i] = 0;
  __syncthreads();
  for (int j = 0; j < 4; ++j) sum += tile[0][j];
  for (int j = 0; j < 4; ++j) {
    if (i % 4 == j) sum += x[256 + 32 * j + i];
  }
  atomicAdd(&counters[i % 2], 1);
  atomicAdd(&counters[i % 2], i + 2);
  atomicAdd(&bins[i / 8], 1);
  y[i] = sum;
}
int main() {
  float *d_x, *d_y;
  int* d_bins;
  cudaMalloc(&d_x, 4096), cudaMalloc(&d_y, 128), cudaMalloc(&d_bins, 16);
  cudaMemset(d_x, 0, 4096), cudaMemset(d_bins, 0, 16);
  patterns<<<1, 32>>>(d_x, d_y, d_bins);
  patterns<<<1, 32>>>(d_x, d_y, d_bins);
  cudaFree(d_x), cudaFree(d_y), cudaFree(d_bins);
  puts("the end");
}
END
exits 0 "$tool" sim counts.cu --profile
says 'kernel patterns: 2 launches, 2 blocks of 32 threads'
says 'global loads +12 requests of 16.0 lanes, 8.7 sectors each' # The second x[i] is in a register.
says 'shared loads +2 requests, 2.0 wavefronts each' # Four neighbours make one vector.
says 'shared atomics +4 requests, 32.0 lanes each, up to 8.5 at one bank'
says 'barriers +1 in each block'
says '4,224 bytes of shared memory'
below 5 '32.0 sectors each, 12% of their bytes used'
below 7 '64 requests, 32.0 wavefronts each, where 1.0 would do'
below 16 'up to 8.0 at one address'
says 'mend first: .patterns. is limited by the cost of a launch'
says 'No GPU was'
refute '[0-9] ?(ms|µs|ns)\b' "$output"
if grep -q '^CUDALAB_NVCC:.*nvcc$' "$2/CMakeCache.txt"; then says ' [0-9]+ registers'; fi

"$tool" sim counts.cu --profile --json >json 2>printed
expect '^\{"version":1,"status":"passed".*"profiles":\[.*"estimated_limiter":"launches"' json
# Lanes that a branch parts in one turn of a loop do not meet those of another turn.
expect '"global_loads":\{"cost":32.0,"count":8.0,"lanes":64.0,"least_cost":8.0\}' json
expect 'the end' printed

cat >ranks.cu <<'END'
constexpr int kSide = 128;
__global__ void naive(const float* a, const float* b, float* c) {
  const int row = blockIdx.y * 16 + threadIdx.y, col = blockIdx.x * 16 + threadIdx.x;
  float sum = 0;
  for (int p = 0; p < kSide; ++p) sum += a[row * kSide + p] * b[p * kSide + col];
  c[row * kSide + col] = sum;
}
__global__ void by_columns(const float* a, const float* b, float* c) {
  const int row = blockIdx.x * 16 + threadIdx.x, col = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int p = 0; p < kSide; ++p) sum += a[row * kSide + p] * b[p * kSide + col];
  c[row * kSide + col] = sum;
}
__global__ void tiled(const float* a, const float* b, float* c) {
  __shared__ float left[16][16], right[16][16];
  const int y = threadIdx.y, x = threadIdx.x, row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
  float sum = 0;
  for (int first = 0; first < kSide; first += 16) {
    left[y][x] = a[row * kSide + first + x];
    right[y][x] = b[(first + y) * kSide + col];
    __syncthreads();
    for (int p = 0; p < 16; ++p) sum += left[y][p] * right[p][x];
    __syncthreads();
  }
  c[row * kSide + col] = sum;
}
int main() {
  float *d_a, *d_c, ms[3];
  cudaMalloc(&d_a, kSide * kSide * 4), cudaMalloc(&d_c, kSide * kSide * 4);
  cudaMemset(d_a, 0, kSide * kSide * 4);
  cudaEvent_t start, stop;
  cudaEventCreate(&start), cudaEventCreate(&stop);
  void (*kernels[])(const float*, const float*, float*) = {tiled, naive, by_columns};
  for (int i = 0; i < 3; ++i) {
    cudaEventRecord(start);
    kernels[i]<<<dim3(8, 8), dim3(16, 16)>>>(d_a, d_a, d_c);
    cudaEventRecord(stop), cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms[i], start, stop);
  }
  puts(0 < ms[0] && ms[0] < ms[1] && 2 * ms[1] < ms[2] ? "in order" : "out of order");

  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  const cudaStream_t stream = cudaStreamPerThread;
  const auto launch = [&] { naive<<<1, 1, 0, stream>>>(d_a, d_a, d_c); };
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  launch();
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&runnable, graph, 0);
  for (int i = 0; i < 2; ++i) {
    cudaEventRecord(start, stream);
    i == 0 ? launch() : void(cudaGraphLaunch(runnable, stream));
    cudaEventRecord(stop, stream), cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms[i], start, stop);
  }
  if (ms[1] < ms[0]) puts("a graph is cheaper");
}
END
exits 0 "$tool" sim ranks.cu
says '^in order'
says 'a graph is cheaper'
says "this time is not a GPU's"
refute 'mend first' "$output"
exits 0 "$tool" sim ranks.cu --profile
says 'mend first: ranks.cu:11: .by_columns.'

cat >arithmetic.cu <<'END'
__constant__ float table[32];
__device__ __noinline__ int depth_of(int n) { return n == 0 ? 0 : depth_of(n - 1) + 1; }
__global__ void recurse(int* x) {
  const int depth = depth_of(threadIdx.x % 4);
  x[threadIdx.x] = depth;
}
__global__ void collatz(int* x) {
  int steps = 0;
  for (unsigned n = threadIdx.x + 1; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2;
  x[threadIdx.x] = steps;
}
template <class Real>
static __global__ void look_up(int* x) {
  x[threadIdx.x] = table[threadIdx.x] * Real(0.3);
}
int main() {
  int* d_x;
  cudaMalloc(&d_x, 128);
  recurse<<<1, 32>>>(d_x);
  collatz<<<1, 32>>>(d_x);
  look_up<float><<<1, 32>>>(d_x);
  look_up<double><<<1, 32>>>(d_x);
  cudaFree(d_x);
}
END
exits 0 "$tool" sim arithmetic.cu --profile
below 5 '1 request, 4.0 sectors each' # The lanes meet again after their calls.
below 9 'active lanes: [3-9]\.[0-9] of 32'
below 14 'constant loads: 1 request, 32.0 addresses each'
says 'kernel look_up<double>: 1 launch'
says 'operations +32, 100% in double'

exits 0 "$tool" profile lab09 --solution --case rows=512,cols=512
says 'mend first: transpose.cu:20: .naive_kernel. is limited by the L2 cache'
says 'mend first: transpose.cu:54: .tiled_kernel. is limited by shared memory'
says "mend first: .tiled_kernel. is limited by the memory's bandwidth"
[[ $(sed -n '/^estimated cost/,/^$/p' "$output" | awk '{ print $1 }' | tail -n 3 | xargs) == 'coalesced naive' ]] ||
  fail "the ranking is wrong: $(cat "$output")"

# An answer that breaks a rule on technique has a profile. One with a fault has its finding.
cat >slow.cu <<'END'
#include "transpose.hpp"
__global__ void few_blocks(const float* in, float* out, int rows, int cols) {
  for (int i = blockIdx.x * 256 + threadIdx.x; i < rows * cols; i += 256 * 8) {
    out[i] = in[i % rows * cols + i / rows];
  }
}
__global__ void overrun(float* out, int n) { out[n] = 0; }
void transpose_coalesced(const float* in, float* out, int rows, int cols) {
  few_blocks<<<8, 256>>>(in, out, rows, cols);
}
void transpose_naive(const float*, float* out, int rows, int cols) {
  overrun<<<1, 1>>>(out, rows * cols);
}
END
solution=$1/solutions/lab09_transpose/transpose.cu
exits 0 "$tool" profile lab09 --file slow.cu --task coalesced --case rows=256,cols=256 --against "$solution"
tr -s '\n ' ' ' <"$output" >joined
expect 'Its grid stays at 8 when the problem grows' joined
expect 'the cheapest as 1 coalesced of [^ ]+ 1.0 coalesced [0-9]' joined
exits 1 "$tool" profile lab09 --file slow.cu --task naive
says 'slow.cu:7: error: write past the end'
refute 'mend first' "$output"
exits 2 "$tool" profile lab09 --solution --case rows=-1
exits 2 "$tool" profile lab09 --solution --backend gpu
exits 2 "$tool" profile lab09 --solution --against nowhere.cu
exits 2 "$tool" sim counts.cu --profile --debug

# Each lab's own cases are legal, and its solution is right for them.
for lab in "$1"/solutions/lab*/; do
  [[ $lab == *mpi* ]] || exits 0 "$tool" profile "$(basename "$lab")" --solution
done
