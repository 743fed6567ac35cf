#!/usr/bin/env bash
# `cudalab report` from end to end. Usage: command_test.sh TOOL
set -euo pipefail
tool=$1
tests=$(dirname "$(realpath "$0")")/..
# shellcheck source=tests/expect.sh
source "$tests/expect.sh"

exits 2 "$tool" report lab01 --out vector_add.cu
says 'an \.html file'
exits 2 "$tool" report lab01 --solution --out none.html -- --threads 2000
says 1024
[[ ! -e none.html ]] || fail "a refused call wrote a report"

# One task is right, one has no guard, and two are missing.
answer='my <b>.cu'
{
  cat "$tests/answers/lab01/many_blocks.plain.cu"
  echo '__global__ void unguarded(int* c) { c[threadIdx.x] = 0; }  // <script>'
  echo 'void add_one_block(const int*, const int*, int* c, int n) { if (n) unguarded<<<1, 1024>>>(c); }'
} >"$answer"
exits 0 "$tool" report lab01 --file "$answer" --backend sim --seed 7 --out 'a report.html'
says 'a report\.html'
page='a report.html'
expect 'many_blocks</code></td><td class="status passed">' "$page"
expect '&lt;script&gt;</span></span></div><aside class="error"><p class="soft">one_block · out_of_bounds' "$page"
expect 'title="d_c\[200\]: thread [0-9]+ of block [0-9]+"' "$page"
expect '<td>many_blocks</td>' "$page"
refute '<script' "$page"
refute 'my <b>' "$page"

echo 'not C++' >broken.cu
exits 0 "$tool" report lab01 --file broken.cu --backend sim --out broken.html
expect 'compile_error · broken.cu:1' broken.html

exits 0 "$tool" report lab05 --solution --backend sim --out profiled.html
expect '<div class="counts">global loads: 65,536 requests, 4.0 sectors each' profiled.html
expect 'operations for each byte requested from global memory' profiled.html
