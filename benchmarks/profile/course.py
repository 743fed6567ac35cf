"""What the scripts beside this one need of the course: its files, and its profiles."""

import argparse
import csv
import json
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(os.environ.get("CUDALAB_BUILD_DIR", ROOT / "build"))


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def lab_folder(lab: str) -> Path:
    return next((ROOT / "labs").glob(f"{lab}_*"))


def tasks_of(lab: str) -> list[dict[str, Any]]:
    tasks: list[dict[str, Any]] = json.loads((lab_folder(lab) / "lab.json").read_text())["tasks"]
    return tasks


def solution_of(lab: str) -> Path:
    return next((ROOT / "solutions" / lab_folder(lab).name).glob("*.cu"))


def profiles_of(lab: str, *options: str | Path) -> list[dict[str, Any]]:
    command: list[str | Path] = [BUILD / "bin/cudalab", "profile", lab, "--json", *options]
    printed = subprocess.run(command, check=False, stdout=subprocess.PIPE).stdout
    profiles: list[dict[str, Any]] = json.loads(printed)["profiles"]
    return profiles


def compile_answer(lab: str, file: Path, folder: str) -> str:
    """Makes a shared library for this machine's GPU. Lab 17's gets no path for Hopper."""
    library = f"{folder}/{lab}.{file.stem}.so"
    flags = "-std=c++17 -w --extended-lambda -arch=native -O2 -shared -cudart shared"
    flags += " -Xcompiler=-fPIC -Xlinker=-Bsymbolic" + (" -ccbin mpicxx" if lab == "lab08" else "")
    includes = [f"-I{lab_folder(lab)}", f"-I{ROOT}/common/include"]
    output_of("nvcc", *flags.split(), *includes, file, "-o", library)
    return library


def compile_answers(answers: list[tuple[str, Path]], folder: str) -> list[str]:
    """The library of each lab and file, on all cores."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(lambda one: compile_answer(one[0], one[1], folder), answers))


def times_of(lab: str, problem: str, case: str, answers: list[tuple[str, str]]) -> list[float]:
    """The GPU's microseconds for each task and library."""
    words = []
    for task, library in answers:
        name = next(one for one in tasks_of(lab) if one["name"] == task)["functions"][-1]
        words += [
            library,
            re.findall(rf"_Z{len(name)}{name}\w+", output_of("nm", "-D", library))[0],
        ]
    return [
        float(us) for us in output_of(BUILD / "bin/benchmark_times", problem, case, *words).split()
    ]


def read_rows(name: str) -> list[dict[str, str]]:
    with open(HERE / name, newline="") as file:
        return list(csv.DictReader(file))


def write_rows(name: str, rows: Iterable[Mapping[str, object]]) -> None:
    listed = list(rows)
    with open(HERE / name, "w", newline="") as file:
        writer = csv.DictWriter(file, list(listed[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(listed)


def measure_or_compare(
    description: str, measure: Callable[[], None], compare: Callable[[], None]
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--measure", action="store_true")
    (measure if parser.parse_args().measure else compare)()
