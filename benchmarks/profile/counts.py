#!/usr/bin/env python3
"""Compares what `profile` counts in the reference solutions with what Nsight Compute does.

Its counts are those in counts.csv. With --measure, which needs a GPU, they are taken afresh.
"""

import csv
import re
import tempfile
from collections import Counter
from typing import Any

import course

# Each of ours, and those of Nsight Compute that add up to it.
COUNTERS = {
    "global_loads.count": ["l1tex__t_requests_pipe_lsu_mem_global_op_ld"],
    "global_loads.cost": ["l1tex__t_sectors_pipe_lsu_mem_global_op_ld"],
    "global_stores.count": ["l1tex__t_requests_pipe_lsu_mem_global_op_st"],
    "global_stores.cost": ["l1tex__t_sectors_pipe_lsu_mem_global_op_st"],
    "global_atomics.count": [
        "l1tex__t_requests_pipe_lsu_mem_global_op_red",
        "l1tex__t_requests_pipe_lsu_mem_global_op_atom",
    ],
    "shared_loads.cost": ["l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld"],
    "shared_stores.cost": ["l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st"],
    "shared_atomics.cost": ["l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom"],
}
LABS = [f"lab{number:02}" for number in range(1, 18)]
TOLERANCE = 0.05


def checker_command(lab: str, profile: dict[str, Any], library: str) -> str:
    """Runs the task's checker on one GPU. With --profile, it tries the case only once."""
    runner = course.BUILD / "lib/cudalab/cudalab-runner"
    module = course.BUILD / f"labs/{lab}_check_gpu.so"
    case = profile["inputs"].split(";")[0].replace(" ", "").replace("gpu_count=2", "gpu_count=1")
    return (
        f"(touch findings; echo ticket >ticket0; echo task {lab} {profile['name']} $BASHPID; exec "
        f"{runner} . {library} {module} --task {profile['name']} --case {case} --profile unused)\n"
    )


def save_counts(printed: str) -> None:
    """Adds up each kernel's launches. Nsight Compute knows a task only by its process."""
    tasks = {pid: (lab, task) for lab, task, pid in re.findall(r"task (\w+) (\w+) (\d+)", printed)}
    sums: dict[tuple[str, ...], Counter[str]] = {}
    for row in list(csv.DictReader(re.findall(r'".*', printed)))[1:]:  # The first has the units.
        name = re.findall(r"(\w+)[<(]", row["Kernel Name"] + "(")[0]
        counts = sums.setdefault((*tasks[row["Process ID"]], name), Counter())
        for ours, theirs in COUNTERS.items():
            counts[ours] += sum(int(row[f"{one}.sum"].replace(",", "")) for one in theirs)
    keys = ("lab", "task", "kernel")
    course.write_rows("counts.csv", ({**dict(zip(keys, key)), **sums[key]} for key in sums))


def measure() -> None:
    with tempfile.TemporaryDirectory() as folder:
        libraries = course.compile_answers([(lab, course.solution_of(lab)) for lab in LABS], folder)
        script = f"cd {folder}\n"
        names: set[str] = set()
        for lab, library in zip(LABS, libraries):
            for profile in course.profiles_of(lab, "--solution"):
                script += checker_command(lab, profile, library) if profile["kernels"] else ""
                names |= {kernel["name"] for kernel in profile["kernels"]}
        metrics = ",".join(f"{name}.sum" for theirs in COUNTERS.values() for name in theirs)
        options = "--clock-control none --cache-control none --csv --page raw --print-units base"
        options += f" --kernel-name regex:^({'|'.join(names)})$ --metrics {metrics}"
        save_counts(course.output_of("ncu", *options.split(), "bash", "-c", script))


def compare() -> None:
    totals = {
        (lab, profile["name"], kernel["name"]): kernel["total"]
        for lab in LABS
        for profile in course.profiles_of(lab, "--solution")
        for kernel in profile["kernels"]
    }
    rows = course.read_rows("counts.csv")
    agreed = []
    for row in rows:
        for counter in COUNTERS:
            use, number = counter.split(".")
            ours = totals[row["lab"], row["task"], row["kernel"]][use][number]
            theirs = int(row[counter])
            if ours == theirs == 0:
                continue
            agreed.append(abs(ours - theirs) <= TOLERANCE * theirs)
            if not agreed[-1]:
                print(
                    f"{row['lab']}.{row['task']} {row['kernel']} {counter}: {ours:.0f}, not {theirs}"
                )
    print(
        f"{sum(agreed)} of {len(agreed)} counts in {len(rows)} kernels agree within {TOLERANCE:.0%}"
    )


if __name__ == "__main__":
    course.measure_or_compare(__doc__, measure, compare)
