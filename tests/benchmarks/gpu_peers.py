#!/usr/bin/env python3
"""gpu_peers.py RINGSIDE NVBANDWIDTH [ROUNDS [SECONDS]]: the GPU back end beside nvbandwidth and PyTorch, on this machine's first GPU.

The two sides take turns, and each GEMM lasts SECONDS. It exits with 1 when their medians are more than 3% apart.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time

import torch

RINGSIDE, NVBANDWIDTH = sys.argv[1:3]
ROUNDS = int(sys.argv[3]) if len(sys.argv) > 3 else 3
SECONDS = float(sys.argv[4]) if len(sys.argv) > 4 else 20
SIDE = 8192
# nvbandwidth counts a local copy's bytes once, and Ringside as both read and written.
COPIES = {"host_to_gpu": ("host_to_device_memcpy_ce", 1), "gpu_to_host": ("device_to_host_memcpy_ce", 1), "gpu_memory": ("device_local_copy", 2)}


def output_of(*command: str) -> dict:
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout)


def ringside() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        run = output_of(RINGSIDE, "run", "--backend", "gpu", "--gemm-time", str(SECONDS), "--out", f"{folder}/run", "--json")
    print(run["verdict"], [finding["summary"] for finding in run["findings"]], flush=True)
    gpu = next(part for part in run["parts"] if part["part"] == "gpu0")
    return {figure["test"]: figure["value"] for figure in gpu["figures"]}


def torch_gemm() -> float:
    a, b, product = (torch.randn(SIDE, SIDE, dtype=torch.bfloat16, device="cuda") for _ in range(3))
    torch.mm(a, b.T, out=product)
    torch.cuda.synchronize()
    began, count = time.perf_counter(), 0
    while time.perf_counter() - began < SECONDS:
        for _ in range(100):
            torch.mm(a, b.T, out=product)
        torch.cuda.synchronize()
        count += 100
    return 2 * SIDE**3 * count / (time.perf_counter() - began) / 1e12


def peers() -> dict[str, float]:
    cases = output_of(NVBANDWIDTH, "--json", "-t", *(name for name, _ in COPIES.values()))["nvbandwidth"]["testcases"]
    rates = {case["name"]: float(case["bandwidth_matrix"][0][0]) for case in cases}
    return {test: rates[name] * factor for test, (name, factor) in COPIES.items()} | {"gemm_bf16": torch_gemm()}


def main() -> int:
    rounds = [(ringside(), peers()) for _ in range(ROUNDS)]
    apart = False
    for test in rounds[0][1]:
        own, peer = ([one[side][test] for one in rounds] for side in (0, 1))
        ratio = statistics.median(own) / statistics.median(peer)
        print(f"{test}: {ratio:.3f} of the peer;", *(f"{a:.1f}/{b:.1f}" for a, b in zip(own, peer)))
        apart |= abs(ratio - 1) > 0.03
    return int(apart)


if __name__ == "__main__":
    sys.exit(main())
