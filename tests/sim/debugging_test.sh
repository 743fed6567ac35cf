#!/usr/bin/env bash
# debugging_test.sh COURSE BUILD: `debug`, and `sim` with --debug, --keep-going and --json.
set -euo pipefail
export CUDALAB_COURSE=$1 CUDALAB_BUILD_DIR=$2
tool=$2/bin/cudalab
# shellcheck source=tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../expect.sh"

cat >faults.cu <<'END'
__constant__ int step = 5;
__device__ int next(const int* x, int at) { return x[at + 1]; }
__global__ void shift(int* y, const int* x) {
  __shared__ int tile[2][4];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int2 pair = {i, i * step};
  tile[threadIdx.x / 4][threadIdx.x % 4] = pair.y;
  __syncthreads();
  y[i] = next(x, i) + tile[0][0];
  y[i + 16] = 0;
}
__global__ void count(int* total) { *total += 1; }
int* zeros(int n) {
  int* p;
  cudaMalloc(&p, n * sizeof(int));
  cudaMemset(p, 0, n * sizeof(int));
  return p;
}
int main() {
  int* d_x = zeros(16);
  int* d_y = zeros(31);
  int h_x[16] = {7, 8, 9};
  cudaMemcpy(d_x, h_x, sizeof h_x, cudaMemcpyHostToDevice);
  shift<<<2, 8>>>(d_y, d_x);
  count<<<1, 64>>>(d_y);
  count<<<1, 2000>>>(d_y);
  cudaDeviceSynchronize();
  puts("the end");
}
END

exits 1 "$tool" sim faults.cu
says 'faults.cu:2: error: read past the end of device array .d_x.'
refute 'faults.cu:10' "$output"

exits 1 "$tool" sim faults.cu --keep-going
says 'the end'
[[ $(sed -n 's/^faults.cu:\([0-9]*\): error.*/\1/p' "$output" | xargs) == '2 10 12 26' ]] ||
  fail "each of four faults is wanted once: $(cat "$output")"

"$tool" sim faults.cu --keep-going --json >json 2>printed && fail "the faults went unnoticed"
expect '^\{"version":1,"status":"failed","findings":\[\{"kind":"out_of_bounds".*"kind":"race".*\}$' json
(($(wc -l <json) == 1)) || fail "the JSON is not alone"
expect 'the end' printed

{
  echo '__global__ void many(int* x) {'
  for i in {1..30}; do echo "x[$i] = 0;"; done
  echo '} int main() { int* x; cudaMalloc(&x, 4); many<<<1, 1>>>(x); }'
} >many.cu
exits 1 "$tool" sim many.cu --keep-going
says 'stops after 20 errors'
(($(grep -c 'past the end' "$output") == 20)) || fail "there is no cap"

command -v gdb >/dev/null || exit 0

exits 0 "$tool" sim faults.cu --debug <<'END'
print at
print threadIdx
print blockIdx.x
print *x@3
up
print pair
print tile
print step
break-thread 7 3 1
run
print i
END
says 'next \(x=.*, at=15\) at .*faults.cu:2'
says '= \{x = 7, y = 0, z = 0\}'
says '= \{7, 8, 9\}'
says '= \{x = 15, y = 75\}'
says '= \{\{40, 45, 50, 55\}, \{60, 65, 70, 75\}\}'
says '[$]7 = 5$'
says '[$]8 = 11$'

cat >answer.cu <<'END'
#include "vector_add.hpp"
__global__ void add(const int* a, const int* b, int* c, int n) {
  const int i = threadIdx.x;
  if (i <= n) c[i] = a[i] + b[i];
}
void add_one_block(const int* d_a, const int* d_b, int* d_c, int n) {
  printf("adding %d\n", n);
  if (n > 0) add<<<1, 1024>>>(d_a, d_b, d_c, n);
}
END
debug() { "$tool" debug lab01 --file answer.cu --task one_block --seed 7 "$@"; }
exits 0 debug <<<'print i'
says 'answer.cu:4: error: read past the end'
says '[$]1 = 1$'
refute 'adding 0' "$output"
exits 0 debug --case n=33 <<<'print threadIdx.x'
says '[$]1 = 33$'

# As an editor does it, with a breakpoint in the student's own file.
exits 0 debug --case n=33 --setup setup.gdb
exits 0 gdb -q --interpreter=mi "$2/lib/cudalab/cudalab-runner" <<END
-interpreter-exec console "source setup.gdb"
-break-insert -f -c "threadIdx.x == 5" "\"$PWD/answer.cu\":4"
-exec-run
-data-evaluate-expression i
END
says '\^done,value="5"'

# No thread is at fault for a wrong sum, so gdb stops where the failing case begins.
sed -i 's/i <= n/i < n/; s/+ b/- b/' answer.cu
exits 0 debug <<<'print n'
says '.d_c. is wrong'
says 'add_one_block \(.*n=1\)'
refute 'not defined' "$output"

# Garbage is blamed only once the results are wrong, but gdb stops where it is read.
sed -i 's/c\[i\] = .*/{ __shared__ int tile[1024]; c[i] = a[i] + tile[i]; }/' answer.cu
exits 0 debug <<<'print i'
says 'answer.cu:4: error: shared array .tile. is read before it is written'
says '[$]1 = 0$'

# A case has the same inputs when it is named in full as when the checker lists it.
sed 's/\[bytes\[i\]\], 1)/[bytes[i] ^ 1], 1)/' "$1/solutions/lab11_histogram/histogram.cu" >bins.cu
exits 1 "$tool" check lab11 --file bins.cu --task atomic --seed 7 --backend sim
listed=$(grep -A3 'error:' "$output")
exits 1 "$tool" check lab11 --file bins.cu --task atomic --seed 7 --backend sim --case n=1,values=random
[[ $(grep -A3 'error:' "$output") == "$listed" ]] || fail "--case has other inputs"
