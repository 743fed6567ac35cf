#!/usr/bin/env bash
# Runs the checker on each solution under compute-sanitizer's four tools. It needs a GPU, and
# `./cudalab test` to have built the checkers. Labs that need MPI are left out.
set -euo pipefail

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$(realpath "${CUDALAB_BUILD_DIR:-$root/build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export build scratch

# The folder holds what the runner expects: see common/runner/protocol.hpp.
sanitize() {
  local lab=$1 task=$2 tool=$3 channel=$scratch/$1.$2.$3
  mkdir "$channel" && touch "$channel/findings" && printf finished >"$channel/ticket0"
  if compute-sanitizer --tool "$tool" --error-exitcode=1 --report-api-errors=no \
    "$build/lib/cudalab/cudalab-runner" "$channel" "$scratch/$lab.so" \
    "$build/labs/${lab}_check_gpu.so" --task "$task" --seed 7 --sanitized &>"$channel/output" &&
    grep -qx finished "$channel/findings"; then
    echo "$lab.$task is clean under $tool"
  else
    echo "$lab.$task FAILS under $tool"
    cat "$channel/output" "$channel/findings"
    return 1
  fi
}
export -f sanitize

target=-arch=native
if [[ $(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sort -u) == 9.0 ]]; then
  target=-gencode=arch=compute_90a,code=sm_90a # For lab 17's path for Hopper.
fi

for solution in "$root"/solutions/lab*/*.cu; do
  folder=$root/labs/$(basename "$(dirname "$solution")")
  grep -q mpi_ranks "$folder/lab.json" && continue
  lab=$(basename "$folder" | cut -d_ -f1)
  (cd "$root" && nvcc "$target" -lineinfo -shared -cudart shared -Xcompiler -fPIC \
    -I "labs/${folder##*/}" -I common/include "${solution#"$root/"}" -o "$scratch/$lab.so")
  for task in $(ctest --test-dir "$build" -N -R "^$lab\." | sed -n "s/.* $lab\.//p"); do
    for tool in memcheck racecheck initcheck synccheck; do echo "$lab $task $tool"; done
  done
done | xargs -L 1 -P "$(nproc)" bash -c 'sanitize "$@"' _
