#!/usr/bin/env bash
# Tries each way of handing the kit on, outside the checkout and with the checkout hidden.
#   try.sh [archive] [deb] [find_package] [fetch_content] [edition]     (default: all)
# The last two each build the whole kit again, which is why `./cudalab test` leaves this out.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath -m "${CUDALAB_BUILD_DIR:-$root/build}")
"$root/cudalab" configure
bash "$root/common/cmake/build.sh" "$build" "$root" cudalab_kit
unset CUDALAB_COURSE CUDALAB_BUILD_DIR
# shellcheck source=tests/expect.sh
source "$root/tests/expect.sh"

lab=lab04_conv1d
solution=$root/solutions/$lab/conv1d.cu

apart() { bwrap --dev-bind / / --tmpfs "$root" --tmpfs "$build" "$@"; }

pack() { exits 0 cpack --config "$build/CPackConfig.cmake" -G "$1" -B "$PWD"; }

# In a course, the starter fails under CTest and a solution copied over it passes.
solve_lab() {
  exits 8 apart ctest -R lab04
  says 'lab04.shared not started'
  cp "$solution" "labs/$lab/"
  exits 0 apart ctest -R lab04
}

# simulate TOOL
simulate() {
  exits 0 apart "$1" --version
  says '^cudalab [0-9]+\.[0-9]+'
  cp "$root/common/judge/probe.cu" right.cu
  exits 0 apart "$1" sim right.cu
  sed 's/atomicAdd(total, 1)/++*total/' right.cu >racy.cu
  exits 1 apart "$1" sim racy.cu
  says 'racy.cu:[0-9]+: error: race'
}

try_archive() {
  pack TGZ
  tar -xf cudalab-*.tar.gz --one-top-level='a kit' --strip-components=1
  simulate 'a kit/bin/cudalab'
  exits 0 apart 'a kit/bin/cudalab' init course
  [[ -d course/.vscode ]] || fail "the editor's settings are missing"
  mkdir -p class/{right,idle}
  cp "$solution" class/right/
  cp "course/labs/$lab/conv1d.cu" class/idle/
  cd course
  solve_lab

  mv '../a kit' ../moved
  exits 0 apart env PATH="$PWD/../moved/bin:$PATH" ./cudalab grade lab04 ../class --out ../grades
  expect '^"?right"?,[^,]*,"?[1-9]' ../grades/grades.csv
  expect '^"?idle"?,[^,]*,"?0"?,' ../grades/grades.csv
}

try_deb() {
  pack DEB
  exits 0 dpkg-deb --field cudalab_*.deb Depends
  says 'doctest-dev.*libfmt[0-9]'
  dpkg-deb --extract cudalab_*.deb .
  simulate usr/bin/cudalab
}

# consume CMAKE_OPTION
consume() {
  cp -r "$root/tests/package/consumer" .
  cd consumer
  mkdir labs solutions
  cp -r "$root/labs/lab01_vector_add" labs/
  cp -r "$root/solutions/lab01_vector_add" solutions/
  exits 0 apart cmake -B build "$1"
  exits 0 apart ctest --test-dir build -R solution01 --no-tests=error
  exits 8 apart ctest --test-dir build -R lab01
  exits 0 apart cmake --build build --target header
  exits 0 apart build/header
  says 'header.cu:[0-9]+: .* failed with cudaErrorInvalidValue'
}

try_find_package() {
  exits 0 cmake --install "$build" --prefix kit
  consume -DCMAKE_PREFIX_PATH="$PWD/kit"
}

try_fetch_content() {
  git init --quiet --initial-branch=main kit
  git -C kit fetch --quiet --update-head-ok "$root" HEAD:main
  consume -DKIT_URL="file://$PWD/kit"
}

try_edition() {
  exits 0 "$build/bin/cudalab" export edition --labs 1-4
  refute 'it holds most' "$output"
  cd edition
  exits 0 apart bash .github/check_labs.sh
  says 'nothing to check'
  solve_lab
  exits 0 apart bash .github/check_labs.sh
  says 'lab04: 5 of 5 tasks passed'
  echo '// Begun.' >>labs/lab01_vector_add/vector_add.cu
  exits 1 apart bash .github/check_labs.sh
  says 'lab01.one_block not started'
  exits 0 apart ./cudalab run lab04
  exits 2 apart ./cudalab check lab04 --solution
  says 'has no solution'
  exits 0 apart ./cudalab docs

  exits 0 "$build/bin/cudalab" export . --labs 5
  says "kept labs/$lab/conv1d.cu"
  exits 0 apart ./cudalab check lab04
  exits 1 apart ./cudalab check lab05
  says 'lab05.add not started'
}

(($#)) || set -- archive deb find_package fetch_content edition
for way in "$@"; do
  echo "trying $way"
  mkdir "$scratch/$way"
  cd "$scratch/$way"
  "try_$way"
done
echo "package: $# passed, 0 failed"
