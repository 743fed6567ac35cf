#!/usr/bin/env python3
"""Compares what `profile` counts in the reference solutions with what Nsight Compute does.

Its counts are those in counts.csv. With --measure, which needs a GPU, they are taken afresh.
"""

import argparse
import csv
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import course

# Each of ours, and Nsight Compute's that add up to it. It counts `cp.async` and `ldmatrix` apart.
COUNTERS = {
    "global_loads.count": ["l1tex__t_requests_pipe_lsu_mem_global_op_ld"],
    "global_loads.cost": ["l1tex__t_sectors_pipe_lsu_mem_global_op_ld"],
    "global_stores.count": ["l1tex__t_requests_pipe_lsu_mem_global_op_st"],
    "global_stores.cost": ["l1tex__t_sectors_pipe_lsu_mem_global_op_st"],
    "global_atomics.count": [f"l1tex__t_requests_pipe_lsu_mem_global_op_{op}" for op in ("red", "atom")],
    "shared.cost": ["smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared"],
    "shared_loads.cost": ["l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld"],
    "shared_stores.cost": ["l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st"],
    "shared_atomics.cost": ["l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom"],
    "ld_conflicts": ["l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld"],
    "st_conflicts": ["l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st"],
    "ldsm": ["smsp__inst_executed_op_ldsm"],
    "ldgsts": ["smsp__inst_executed_op_ldgsts"],
    "instructions": ["smsp__inst_executed"],
    "lane_instructions": ["smsp__thread_inst_executed_pred_on"],
    "operations": [f"smsp__sass_thread_inst_executed_op_{op}_pred_on" for op in ("fadd", "fmul", "ffma", "ffma")],
}
LABS = [f"lab{number:02}" for number in range(1, 18)]


def case_of(profile: dict[str, Any]) -> str:
    return str(profile["inputs"]).split(";")[0].replace(" ", "").replace("gpu_count=2", "gpu_count=1")


def checker_command(lab: str, profile: dict[str, Any], library: str) -> str:
    """Runs the task's checker on the GPU. With --profile, it tries the case only once."""
    runner = course.BUILD / "lib/cudalab/cudalab-runner"
    module = course.BUILD / f"labs/{lab}_check_gpu.so"
    options = f"--task {profile['name']} --seed 1 --case {case_of(profile)} --profile unused"
    channel = "cd $(mktemp -d) && touch findings && echo ticket >ticket0"
    return f"{channel}; echo task {lab} {profile['name']} $BASHPID; exec {runner} . {library} {module} {options}"


def measure() -> None:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        libraries = pool.map(lambda lab: course.compile_answer(lab, course.solution_of(lab), folder), LABS)
        profiles = pool.map(lambda lab: course.profiles_of(lab, "--solution"), LABS)
        script = ""
        names: set[str] = set()
        for lab, library, of_lab in zip(LABS, libraries, profiles):
            for profile in (one for one in of_lab if one["kernels"]):
                script += f"({checker_command(lab, profile, library)}) || true\n"
                names |= {kernel["name"] for kernel in profile["kernels"]}
        metrics = {f"{name}.sum" for theirs in COUNTERS.values() for name in theirs}
        printed = course.output_of(
            "ncu", "--clock-control", "none", "--cache-control", "none", "--csv", "--page", "raw", "--print-units", "base",
            "--kernel-name", f"regex:^({'|'.join(names)})$", "--metrics", ",".join(metrics), "bash", "-c", script)
    open(os.environ["OUT"] + "/raw.txt", "w").write(printed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true")
    if parser.parse_args().measure:
        measure()
