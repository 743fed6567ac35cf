#!/usr/bin/env python3
"""Compares what `profile` counts in the reference solutions with what Nsight Compute does.

Its counts are those in counts.csv. With --measure, which needs a GPU, they are taken afresh.
"""

import argparse
import csv
import os
import re
import shutil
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
    "global_atomics.count": ["smsp__inst_executed_op_global_red", "smsp__inst_executed_op_global_atom"],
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


def count_on_gpu(lab: str, profile: dict[str, Any], copy: Path) -> Iterator[dict[str, object]]:
    """A row for each of the profile's kernels, over as many launches as the profile has."""
    names = "|".join(kernel["name"] for kernel in profile["kernels"])
    launches = int(sum(kernel["launches"] for kernel in profile["kernels"]))
    metrics = {f"{name}.sum" for names in COUNTERS.values() for name in names}
    printed = course.output_of(
        "ncu", "--clock-control", "none", "--csv", "--page", "raw", "--print-units", "base",
        "--kernel-name", f"regex:^({names})$", "--launch-count", str(launches), "--metrics", ",".join(metrics),
        course.BUILD / "bin/cudalab", "check", lab, "--file", copy, "--backend", "gpu", "--seed", "1",
        "--task", profile["name"], "--case", case_of(profile))
    sums: dict[str, Counter[str]] = {}
    for row in list(csv.DictReader(line for line in printed.splitlines() if line.startswith('"')))[1:]:
        kernel = sums.setdefault(re.findall(r"(\w+)[<(]", row["Kernel Name"] + "(")[0], Counter())
        kernel["launches"] += 1
        for ours, theirs in COUNTERS.items():
            kernel[ours] += sum(int(float(row[f"{name}.sum"].replace(",", ""))) for name in theirs)
    for name, counts in sums.items():
        yield {"lab": lab, "task": profile["name"], "case": case_of(profile), "kernel": name, **counts}


def rows_of(lab: str) -> list[dict[str, object]]:
    # By itself, lab 17's file has no path for Hopper, and so runs the kernel that is simulated.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(course.solution_of(lab), folder))
        profiles = [one for one in course.profiles_of(lab, "--solution") if one["kernels"]]
        rows = []
        for profile in profiles:
            try:
                rows += count_on_gpu(lab, profile, copy)
            except Exception as e:
                print(lab, profile["name"], str(e)[-100:], str(getattr(e, "stdout", ""))[-400:])
        return rows


def measure() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        course.write_rows("counts.csv", [row for rows in pool.map(rows_of, LABS) for row in rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measure", action="store_true")
    if parser.parse_args().measure:
        measure()
