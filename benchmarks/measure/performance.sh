#!/usr/bin/env bash
# performance.sh [RESULTS] measures the reference solutions on this machine's GPU, and rewrites the
# table and the chart of docs/performance.md, and docs/experiments.md. Given a folder of saved
# results, it needs no GPU.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=${CUDALAB_BUILD_DIR:-$root/build}
results=${1:-$build/performance}

"$root/cudalab" configure
if (($# == 0)); then
  mkdir -p "$results"
  for lab in lab{01..17}; do
    "$root/cudalab" run "$lab" --solution --backend gpu >"$results/run_$lab.txt"
  done
  for lab in lab{01,03,04,05} lab{09..16}; do
    "$root/cudalab" bench "$lab" --solution --json >"$results/bench_$lab.json"
  done
  # By itself, this file has no path for Hopper. It is timed as a student's, beside the whole.
  cp "$root/solutions/lab17_tensor_cores/tensor_cores.cu" "$results"
  "$root/cudalab" bench lab17 --file "$results/tensor_cores.cu" --json >"$results/bench_lab17.json"
  "$root/cudalab" run lab06 --solution --backend gpu --json >"$results/run_lab06.json"
fi

{
  cat <<'END'
# The experiments on a real GPU

This is what `./cudalab run labNN --solution` prints with one GPU, so that you can check your
predictions without one. [Performance](performance.md) has the method. Paths between two GPUs are
unmeasured.
END
  for output in "$results"/run_lab*.txt; do
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    printf '\n## %s\n\n```text\n%s\n```\n' "$(head -n 1 "$output")" \
      "$(sed '1,3d; /^The signal, and/,$d; /Perfetto/d' "$output" | sed '/./,$!d')"
  done
} >"$root/docs/experiments.md"

cmake --build "$build" --target benchmark_goals >&2
"$build/bin/benchmark_goals" "$results" "$root/docs"
