#!/usr/bin/env python3
"""Times each step of the solutions to labs 9 to 17 on a GPU, for their walk-throughs' ladders."""

import tempfile

import course

# A lab, a problem of benchmark_times, its case, and the tasks that solve it.
LADDERS = [
    ("lab09", "transpose", "rows=16384,cols=16384", "naive coalesced conflict_free tuned"),
    ("lab10", "matmul", "m=4096,n=4096,k=4096,values=fractions", "naive tiled registers tuned"),
    ("lab11", "histogram", "n=2^28", "atomic private coarsened tuned"),
    ("lab12", "scan", "n=2^28", "many_blocks tuned"),
    ("lab13", "sort", "n=2^26", "radix tuned"),
    ("lab14", "spmv", "rows=2^21,shape=banded", "thread_per_row warp_per_row tuned"),
    ("lab14", "spmv", "rows=3050402,shape=power_law", "thread_per_row warp_per_row tuned"),
    ("lab15", "stencil", "nx=512,ny=512,nz=512", "step marching tuned"),
    ("lab16", "softmax", "rows=32768,cols=4096", "softmax online"),
    ("lab16", "attention", "heads=32,length=4096", "fused tuned"),
    ("lab17", "hgemm", "m=4096,n=4096,k=4096,values=fractions", "fragments staged pipelined tuned"),
]


def main() -> None:
    labs = sorted({ladder[0] for ladder in LADDERS})
    with tempfile.TemporaryDirectory() as folder:
        built = course.compile_answers([(lab, course.solution_of(lab)) for lab in labs], folder)
        libraries = dict(zip(labs, built))
        for lab, problem, case, tasks in LADDERS:
            times = course.times_of(
                lab, problem, case, [(task, libraries[lab]) for task in tasks.split()]
            )
            print(f"{lab}, {case}")
            for task, us, before in zip(tasks.split(), times, [times[0], *times]):
                print(
                    f"  {task:16} {us:9.1f} µs, {before / us:5.2f} times as fast as the step before"
                )


if __name__ == "__main__":
    main()
