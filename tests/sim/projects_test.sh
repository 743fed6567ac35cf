#!/usr/bin/env bash
# projects_test.sh TOOL: a project of several files, through `sim` and through its own Makefile.
set -euo pipefail
tool=$1
# shellcheck source=tests/expect.sh
source "$(dirname "${BASH_SOURCE[0]}")/../expect.sh"

mkdir include
cat >include/scale.cuh <<'END'
extern __device__ int factor;
__device__ int scaled(int x);
void fill(int* d_x, int n);
END
cat >scale.cu <<'END'
#include "scale.cuh"
__device__ int factor = FACTOR;
__device__ int scaled(int x) { return factor * x; }
static __global__ void kernel(int* x) { x[threadIdx.x] = threadIdx.x; }
void fill(int* d_x, int n) { kernel<<<1, n>>>(d_x); }
END
cat >total.cpp <<'END'
#include <cuda_runtime.h>
#include <numeric>
#include <vector>
int total(const int* d_x, int n) {
  std::vector<int> h_x(n);
  cudaMemcpy(h_x.data(), d_x, n * sizeof(int), cudaMemcpyDeviceToHost);
  return std::accumulate(h_x.begin(), h_x.end(), 0);
}
END
cat >main.cu <<'END'
#include "scale.cuh"
int total(const int* d_x, int n);
static __global__ void kernel(int* x) { x[threadIdx.x] = scaled(x[threadIdx.x]) + factor; }
int main(int argc, char** argv) {
  int* d_x;
  cudaMalloc(&d_x, 4 * sizeof(int));
  fill(d_x, atoi(argv[1]));
  kernel<<<1, 4>>>(d_x);
  printf("total %d\n", total(d_x, 4));
  return cudaFree(d_x);
}
END
printf '%s\n' 'FLAGS = -O3 -std=c++17 -lineinfo -gencode arch=compute_80,code=sm_80 -Iinclude' \
  'app: main.o total.o libscale.a' $'\t$(NVCC) -o $@ main.o total.o -L. -lscale -lcudart -lm' \
  'libscale.a: scale.o' $'\t$(NVCC) -lib -o $@ $<' \
  '%.o: %.cu' $'\t$(NVCC) $(FLAGS) -D FACTOR=3 -Xcompiler -Wall,-fPIC -MMD -dc $< -o $@' \
  '%.o: %.cpp' $'\t$(NVCC) $(FLAGS) -c $<' >Makefile

exits 0 "$tool" sim main.cu scale.cu total.cpp -I include -D FACTOR=2 -- 4
says 'total 20'

exits 0 make NVCC="'$tool' nvcc"
expect 'main.o: .*include/scale.cuh' main.d
exits 0 ./app 4
says 'total 30'
exits 1 ./app 5
says 'scale.cu:4: error: write past the end of device array .d_x.'

exits 1 "$tool" nvcc main.o total.o
says 'undefined reference to'
refute "${TMPDIR:-/tmp}/cudalab-" "$output"
exits 1 "$tool" nvcc main.o -lnowhere
says 'cannot find -lnowhere'
exits 1 "$tool" nvcc -c main.cu
says 'folder that -I names'
exits 2 "$tool" nvcc absent.cu
says 'there is no file absent.cu'
exits 2 "$tool" nvcc -ptx main.cu
says '-ptx cannot be honoured'
exits 2 "$tool" nvcc --frobnicate main.cu
says 'frobnicate'
exits 0 "$tool" nvcc --use_fast_math -c total.cpp
says 'use_fast_math is not honoured'

# Plain C calls the runtime, and flags come from a file, with commas that do not part them.
cat >plain.c <<'END'
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int* h_x = calloc(2, sizeof(int));
  void* d_x;
  cudaMalloc(&d_x, 8);
  cudaMemcpy(d_x, h_x, 8, cudaMemcpyHostToDevice);
  printf("%s %d\n", WORDS, PAIR);
  return cudaFree(d_x);
}
END
mkdir objects
echo '-odir objects -c' >flags
exits 0 "$tool" nvcc -optf flags '-DWORDS="a,b",PAIR=(1\,2)' plain.c
exits 0 "$tool" nvcc objects/plain.o -run
says '^a,b 2$'
sed -i 's/void\* d_x;/& struct cudaDeviceProp device;/' plain.c
exits 3 "$tool" nvcc -c -DWORDS=0,PAIR=0 plain.c
says 'plain C gets only the basic calls'

# An interrupted run leaves no folder behind. The program says when it has started.
mkdir temporary
echo 'int main() { fclose(fopen("started", "w")); getchar(); }' >waits.cu
mkfifo input
TMPDIR=$PWD/temporary "$tool" sim waits.cu <>input &
until [[ -e started ]]; do kill -0 $! && sleep 0.1; done
kill $!
wait $! || true
[[ -z $(ls temporary) ]] || fail "a temporary folder is left: $(ls temporary)"
