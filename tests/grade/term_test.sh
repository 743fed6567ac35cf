#!/usr/bin/env bash
# Carries on a term from graded-1.0.tar.gz, a class and its folder as version 1.0 graded them.
set -euo pipefail
# shellcheck source=tests/grade/answers.sh
source "$(dirname "$0")/answers.sh"
require_sandbox
cmake -E tar xf "$course/tests/grade/graded-1.0.tar.gz"
cp -r graded before

# Every result stands, and reads as it did.
mkdir later
cp class/nothing_* later
exits 0 grade later --out graded --gradebook export.csv
says 'judged with another checker or seed, and not again'
refute 'and now has' "$output"
diff <(sort before/grades.csv) <(sort graded/grades.csv)
diff before/gradebook.csv graded/gradebook.csv
# A chosen file is judged again, perhaps where there is no toolkit.
diff -r -I 'nvcc is not installed' before/feedback graded/feedback
expect 'add<<<1, 1024>>>' graded/similar/submissions/right_1/vector_add.cpp

printf 'id,points,note\n4,6,by hand\n5,12,\n' >graded/adjustments.csv
cp -r graded untouched
exits 2 grade later --out graded --late-penalty 20%
says 'adjustments.csv:3: the points'
diff -r untouched graded

sed -i 's/^5,12/5,0/' graded/adjustments.csv
answer later/wrong_LATE_2_21_vector_add-1.cu
exits 0 grade later --out graded --late-penalty 20% --leaderboard
says 'wrong \(2\): had [0-9]+ points, and now has 8'
says 'feedback.zip to upload'
says 'the leaderboard is empty'
cmp before/results/wrong_2.cu graded/uploads/wrong_2/"$(sha256sum <before/results/wrong_2.cu | cut -c-12)"/*
exits 0 grade later --out graded
expect '^wrong,2,8,10,graded,yes,' graded/grades.csv
expect '^ptx,4,6,10,adjusted,' graded/grades.csv

# Another lab, from folders that are named by login and through a roster.
mkdir -p second/results
sed s/lab01/lab04/ before/run.json >second/run.json
sed 's/"one_block"/"global"/; s/"late": false/"late": null/; s/"id": "1"/"id": "octocat"/; s/"right"/"octocat"/' \
  before/results/right_1.json >second/results/octocat.json
sed 's/"one_block"/"global"/' before/results/ptx_4.json >second/results/ptx_4.json
printf 'submitter,id\noctocat,1\n' >second/roster.csv
sed 's/Lab 1 (7)/Labs (8)/' export.csv >totals.csv
exits 0 "$grader" term graded=20 second=80 --out term --gradebook totals.csv --column labs
says 'B \(2\): lab04: nothing handed in, which counts 0'
says 'D \(4\): lab04: not_checked, so no total'
expect '^A,1,30,100,6,24$' term/term.csv
printf 'Student,ID,Section,Labs (8)\nA,1,x,30\nB,2,x,16\nC,3,x,0\nD,4,x,\nE,5,x,0\nF,6,x,6\n' |
  diff - term/gradebook.csv
sed 's/^\([A-F]\),/\1,90/' totals.csv >others.csv
exits 2 "$grader" term graded --out term --gradebook others.csv --column labs
says 'no grade of lab01 matches a row'
exits 2 "$grader" term graded=ten --out term
exits 2 "$grader" term second --out graded
