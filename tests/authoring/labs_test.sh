#!/usr/bin/env bash
# labs_test.sh SOURCE BUILD: an instructor's own labs, on an installed kit.
set -euo pipefail
tests=$1/tests/authoring
# shellcheck source=tests/expect.sh
source "$1/tests/expect.sh"
unset CUDALAB_COURSE CUDALAB_BUILD_DIR

exits 0 cmake --install "$2" --prefix "$scratch/kit"
exits 0 kit/bin/cudalab init course
cd course
rm -r labs/lab* solutions/lab*
cp -r "$tests/patterns" labs/lab02_patterns

echo "A lab with no problem.hpp, as release 1.0 wrote it, and answers of its own"
exits 0 ./cudalab new-lab lab01_scaling
rm labs/lab01_scaling/problem.hpp
for file in check.cpp experiment.cpp; do
  sed 's/@name@/scaling/' "$tests/first_template/$file.in" >"labs/lab01_scaling/$file"
done
answers=solutions/lab01_scaling/answers
mkdir $answers
sed 's|if (element < n) \(.*\)|\1  // expect: out_of_bounds|' $answers/../scaling.cu \
  >$answers/scale.unguarded.cu
exits 0 ./cudalab verify 1
exits 0 ./cudalab run 1 --solution --n 4096
exits 2 ./cudalab check 1 --solution --case n=5
says 'takes only its own cases'
sed -i 's/out_of_bounds/race/' $answers/scale.unguarded.cu
exits 1 ./cudalab verify 1
says 'scale.unguarded. should get race at line 14, but is "failed"'
exits 0 ./cudalab export ../students --labs 1
refute unguarded ../students/labs
[[ ! -e ../students/solutions ]] || fail "the answers were exported"

echo "The rules of technique, on real kernels"
exits 0 ./cudalab check 2 --backend sim
sed -i 's/kFlawed = false/kFlawed = true/' labs/lab02_patterns/patterns.cu
exits 1 ./cudalab check 2 --backend sim
says '0 of 7 tasks passed'
says 'too many reads of .d_a. from global memory'
says 'writes of global memory are not coalesced'
says 'reads of shared memory have bank conflicts'
says 'the counting does not happen in shared memory'
says 'one thread in each block of .scan_kernel'
says 'too few threads share the work of .count_kernel'
says 'reads of .d_a. are not coalesced'

echo "An update brings a lab with the number of one of the course's own"
for side in labs solutions; do cp -r "$1/$side/lab01_vector_add" $side/; done
sed -i 's/"version"/"bundled": true, &/' labs/lab01_vector_add/lab.json
exits 0 ./cudalab check lab01_vector_add --solution --task one_block --backend sim
says 'lab01_vector_add: 1 of 1 task passed'
rm -r "$answers"
exits 0 ./cudalab verify lab01
exits 0 ctest -R 'solution(01|_vector_add.one_block)'
says 'solution01.scale .*Passed'
says 'solution_vector_add.one_block .*Passed'
exits 0 ./cudalab export ../students --labs 1
[[ ! -e ../students/labs/lab01_vector_add ]] || fail "the wrong lab 1 was exported"

echo "Nothing of the bundled labs is kept from students by its name"
exits 0 env CUDALAB_COURSE="$1" CUDALAB_BUILD_DIR="$2" "$2/bin/cudalab" export ../whole
refute 'left out labs/' "$output"
