#!/usr/bin/env python3
"""Says how often `profile` orders two right answers as a GPU does.

The GPU's times are those in times.csv. With --measure, which needs a GPU, they are taken afresh.
"""

import itertools
import math
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import course

FITTED_LABS = {"lab03", "lab05", "lab09", "lab10", "lab11", "lab12"}
LEAST_RATIO = 1.2


class Job(NamedTuple):
    """The tasks of a lab that solve one problem. The GPU's case is 32 times the simulator's."""

    lab: str
    problem: str
    tasks: str
    simulated: str
    measured: str


JOBS = [
    Job("lab03", "dot", "shared shuffle tuned", "n=2^20", "n=2^25"),
    Job("lab04", "conv", "global shared", "n=2^17,taps=31", "n=2^22,taps=31"),
    Job(
        "lab04",
        "constant_conv",
        "constant constant_shared tuned",
        "n=2^17,taps=31",
        "n=2^22,taps=31",
    ),
    Job(
        "lab05",
        "elementwise",
        "hadamard_global hadamard_shared tuned",
        "rows=1024,cols=1024",
        "rows=4096,cols=8192",
    ),
    Job(
        "lab09",
        "transpose",
        "naive coalesced conflict_free tuned",
        "rows=1024,cols=1024",
        "rows=4096,cols=8192",
    ),
    Job(
        "lab10", "matmul", "naive tiled registers tuned", "m=256,n=512,k=128", "m=2048,n=2048,k=128"
    ),
    Job("lab11", "histogram", "atomic private coarsened tuned", "n=2^21", "n=2^26"),
    Job("lab12", "scan", "many_blocks tuned", "n=2^19", "n=2^24"),
    Job("lab12", "compact", "compact", "n=2^18", "n=2^23"),
    Job("lab13", "merge", "merge", "a_count=2^16,b_count=2^16", "a_count=2^21,b_count=2^21"),
    Job("lab13", "split", "split", "n=2^18,bit=13", "n=2^23,bit=13"),
    Job("lab13", "sort", "radix tuned", "n=2^16", "n=2^21"),
    Job(
        "lab14",
        "spmv",
        "thread_per_row warp_per_row tuned",
        "rows=2^15,shape=banded",
        "rows=2^20,shape=banded",
    ),
    Job(
        "lab14",
        "spmv",
        "thread_per_row warp_per_row tuned",
        "rows=2^15,shape=power_law",
        "rows=2^20,shape=power_law",
    ),
    Job("lab15", "stencil", "step marching tuned", "nx=128,ny=64,nz=64", "nx=256,ny=256,nz=256"),
    Job("lab16", "softmax", "softmax online", "rows=128,cols=4096", "rows=4096,cols=4096"),
    Job("lab16", "attention", "fused tuned", "heads=8,length=128", "heads=256,length=128"),
    Job(
        "lab17",
        "hgemm",
        "fragments staged pipelined tuned",
        "m=256,n=512,k=128",
        "m=2048,n=2048,k=128",
    ),
]


def right_answers(job: Job) -> list[tuple[str, Path]]:
    """Each task's reference, and the files that the tests expect to pass it."""
    answers = []
    for task in job.tasks.split():
        files = sorted((course.ROOT / "tests/answers" / job.lab).glob(f"{task}.*.cu"))
        right = [file for file in files if "expect:" not in file.read_text()]
        answers += [(task, file) for file in [course.solution_of(job.lab), *right]]
    return answers


def measure() -> None:
    card = course.output_of("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").strip()
    files = sorted({(job.lab, file) for job in JOBS for _, file in right_answers(job)})
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        libraries = dict(zip(files, course.compile_answers(files, folder)))
        for job in JOBS:
            answers = right_answers(job)
            built = [(task, libraries[job.lab, file]) for task, file in answers]
            times = course.times_of(job.lab, job.problem, job.measured, built)
            for (task, file), us in zip(answers, times, strict=True):
                rows.append(
                    {
                        "lab": job.lab,
                        "task": task,
                        "file": file.relative_to(course.ROOT),
                        "simulated": job.simulated,
                        "measured": job.measured,
                        "us": us,
                        "card": card,
                    }
                )
    course.write_rows("times.csv", rows)


def estimate(row: dict[str, str]) -> float:
    """Infinite for an answer that is too slow for the simulator at this size."""
    options = ["--task", row["task"], "--case", row["simulated"]]
    profiles = course.profiles_of(row["lab"], *options, "--file", course.ROOT / row["file"])
    return float(profiles[0]["estimated_cost"]) if profiles else math.inf


def compare() -> None:
    rows = course.read_rows("times.csv")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        costs = list(pool.map(estimate, rows))
    profiled = [(row, cost) for row, cost in zip(rows, costs) if math.isfinite(cost)]
    outcomes: dict[str, list[bool]] = {}
    for (a, a_cost), (b, b_cost) in itertools.permutations(profiled, 2):
        is_same_job = a["lab"] == b["lab"] and a["measured"] == b["measured"]
        if not is_same_job or float(a["us"]) <= LEAST_RATIO * float(b["us"]):
            continue
        for group in a["lab"], "fitted" if a["lab"] in FITTED_LABS else "held out":
            outcomes.setdefault(group, []).append(a_cost > b_cost)
    print(f"{len(rows)} timings on an {rows[0]['card']}, {len(profiled)} of them profiled")
    for group, agreed in sorted(outcomes.items()):
        print(
            f"{group:9} {sum(agreed):4} of {len(agreed):4} pairs, {sum(agreed) / len(agreed):.1%}"
        )


if __name__ == "__main__":
    course.measure_or_compare(__doc__, measure, compare)
