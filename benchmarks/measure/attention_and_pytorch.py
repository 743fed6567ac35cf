#!/usr/bin/env python3
"""Times lab 16's attention_tuned() and PyTorch's fused kernel in turn, in float, on one GPU."""

import ctypes
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from torch.nn.functional import scaled_dot_product_attention

ROOT = Path(__file__).resolve().parents[2]
HEADS, LENGTH, HEAD_SIZE = 32, 4096, 64


def load_solution() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        flags = "-std=c++17 -O2 -arch=native -shared -Xcompiler=-fPIC -Icommon/include"
        source = "-Ilabs/lab16_attention solutions/lab16_attention/attention.cu"
        subprocess.run(
            ["nvcc", *flags.split(), *source.split(), "-o", f"{folder}/lab.so"],
            cwd=ROOT,
            check=True,
        )
        return ctypes.CDLL(f"{folder}/lab.so")


def elapsed_us(work: Callable[[], object], junk: torch.Tensor) -> float:
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    junk.sum()  # It empties the cache, and keeps the GPU busy during the launch.
    start.record()
    work()
    stop.record()
    stop.synchronize()
    return 1000 * float(start.elapsed_time(stop))


def main() -> None:
    tuned = load_solution()["_Z15attention_tunedPKfS0_S0_Pfii"]
    q, k, v = (2 * torch.rand(1, HEADS, LENGTH, HEAD_SIZE, device="cuda") - 1 for _ in range(3))
    out = torch.empty_like(q)
    pointers = [ctypes.c_void_p(array.data_ptr()) for array in (q, k, v, out)]

    def ours() -> torch.Tensor:
        tuned(*pointers, HEADS, LENGTH)
        return out

    versions: dict[str, Callable[[], torch.Tensor]] = {
        "attention_tuned": ours,
        "PyTorch": lambda: scaled_dot_product_attention(q, k, v),
    }
    exact = scaled_dot_product_attention(q.double(), k.double(), v.double())
    errors = {name: float((work() - exact).abs().max()) for name, work in versions.items()}
    junk = torch.zeros(64 << 20, device="cuda")
    rounds = [[elapsed_us(work, junk) for work in versions.values()] for _ in range(21)]
    medians = [statistics.median(times) for times in zip(*rounds)]

    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for name, us in zip(versions, medians):
        print(
            f"{name:16} {us:7.1f} µs, {us / medians[-1]:.3f} of PyTorch's, off by {errors[name]:.1e}"
        )


if __name__ == "__main__":
    main()
