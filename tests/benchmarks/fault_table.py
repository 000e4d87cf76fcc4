"""Injects faults on four lab hosts and prints the time to each verdict. Run it on the lab's desk:

    tests/tools/lab 4 python3 tests/benchmarks/fault_table.py RINGSIDE tcp|nccl STALL_SECONDS [OTHER_LIBNCCL] [ONLY]

ONLY is a pattern for the names of the rows. The time runs from the fault, or from the command when the fault came
first, until the command has ended. The last two columns say whether `explain` of the run's logs gives the same first
finding and hosts: as they were saved, and with only what the ranks printed.
"""

import ctypes
import json
import os
import pathlib
import re
import signal
import subprocess
import sys
import time
from typing import Callable

from lab_support import LAB, drop, on, summary_of

RINGSIDE, BACKEND, STALL = sys.argv[1:4]
OTHER_NCCL, ONLY = (sys.argv[4:] + ["", ""])[:2]
ALL = [1, 2, 3, 4]
failures: list[str] = []


def dropping(match: str) -> Callable[[], None]:
    return lambda: drop(3, match)


def agents(host: int) -> dict[int, str]:
    found = {}
    for pid in subprocess.check_output(["ip", "netns", "pids", f"{os.environ['LAB_NS']}{host}"], text=True).split():
        try:
            if "ringside-agent" in (line := pathlib.Path(f"/proc/{pid}/cmdline").read_text()):
                found[int(pid)] = line + pathlib.Path(f"/proc/{pid}/environ").read_text()
        except OSError:
            pass
    return found


def send(number: int, mark: str) -> Callable[[], None]:
    return lambda: os.kill(next(pid for pid, text in agents(3).items() if mark in text), number)


def start(options: str, hosts: str = "node[1-4]") -> tuple[subprocess.Popen, pathlib.Path]:
    folder = LAB / f"run{time.monotonic_ns()}"
    command = [RINGSIDE, "run", "--json", "--hosts", hosts, "--ssh-config", os.environ["LAB_SSH_CONFIG"], "--backend",
               BACKEND, "--stall-timeout", STALL, "--out", str(folder), *options.split()]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True), folder / "events.jsonl"


def explained(run: pathlib.Path, with_marks: bool) -> tuple[str, list[str]] | None:
    """The first finding of `explain` on copies of the run's logs, with or without the lines that the desk added."""
    copies = run / f"copies-{with_marks}"
    for log in run.glob("logs/*"):
        copies.mkdir(exist_ok=True)
        lines = log.read_bytes().splitlines(keepends=True)
        (copies / log.name).write_bytes(b"".join(line for line in lines if with_marks or not line.startswith(b"RINGSIDE INFO")))
    findings = summary_of(RINGSIDE, "explain", str(copies))[0].get("findings")
    return (findings[0]["cause"], findings[0]["hosts"]) if findings else None


def row(name: str, cause: str, culprits: list[int], fault: Callable[[], None] = lambda: None, mid_run: bool = False,
        hosts: str = "node[1-4]", interface: str = "--interface data0") -> None:
    if not re.search(ONLY, name):
        return
    if not mid_run:
        fault()
    desk, events = start(f"{interface} --collective alltoall -b 1M -e 1M -n 5 -N {0 if mid_run else 1}", hosts)
    while mid_run and desk.poll() is None and not (events.exists() and '"measured"' in events.read_text()):
        time.sleep(0.05)
    if mid_run:
        fault()
    began = time.monotonic()
    summary = json.loads(desk.communicate()[0])
    took = time.monotonic() - began
    while (left := sum(len(agents(host)) for host in ALL)) and time.monotonic() - began < took + 4:
        time.sleep(0.1)
    first = (summary["findings"] or [{"cause": "none", "hosts": []}])[0]
    right = (first["cause"], first["hosts"], left) == (cause, [f"node{host}" for host in culprits], 0)
    verdicts = [explained(events.parent, marks) for marks in (True, False)]
    agreement = ["no log" if one is None else "same" if one == (first["cause"], first["hosts"]) else str(one) for one in verdicts]
    right = right and agreement[0] in ("same", "no log")
    print(f"| {name} | {first['cause']} | {', '.join(first['hosts'])} | {took:.1f} s | {left} left | {' | '.join(agreement)} |",
          "" if right else f"WRONG {json.dumps(first)[:600]}", flush=True)
    failures.extend([] if right else [name])
    on(3, "nft flush ruleset")


def add_bridges() -> None:
    for host in ALL:
        on(host, "ip link add ib-ctr up type veth peer name other && ip link set other up && "
                 "ip addr add 172.18.0.1/16 dev ib-ctr")
    time.sleep(1.2)


def take_gpu_memory() -> None:
    cuda = ctypes.CDLL("libcuda.so.1")
    context, free, total = ctypes.c_void_p(), ctypes.c_size_t(), ctypes.c_size_t()
    cuda.cuInit(0)
    cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
    cuda.cuCtxSetCurrent(context)
    cuda.cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total))
    cuda.cuMemAlloc_v2(ctypes.byref(ctypes.c_void_p()), ctypes.c_size_t(free.value - (200 << 20)))


def healthy_runs() -> None:
    statuses = []
    for index in range(20):
        slow = index == 19
        if slow:
            on(3, "tc qdisc add dev data0 root tbf rate 8mbit burst 32k latency 400ms")
        size = f"{int(float(STALL) * 1.3) + 1}M" if slow else "1M"
        collective = "sendrecv" if slow else ("all_reduce", "alltoall", "sendrecv")[index % 3]
        desk, _ = start(f"--interface data0 --collective {collective} -b {size} -e {size} -n 1 -w 0 -c 0")
        summary = json.loads(desk.communicate()[0])
        statuses.append(summary["status"])
    on(3, "tc qdisc del dev data0 root")
    print(f"healthy: {statuses.count('passed')} of 20 passed; one operation of the last took "
          f"{max(summary['results'][0]['rank_times_us']) / 1e6:.1f} s", flush=True)
    failures.extend(status for status in statuses if status != "passed")


LARGE = "iifname data0 meta length gt 1000"
row("All packets dropped, before", "peer-unreachable", [3], dropping("iifname data0"))
row("All packets dropped, mid-run", "stalled-transfer", [3], dropping("iifname data0"), True)
row("Large packets dropped, before", "stalled-transfer", [3], dropping(LARGE))
row("Large packets dropped, mid-run", "stalled-transfer", [3], dropping(LARGE), True)
row("One pair cut, before", "peer-unreachable", [2, 3], dropping("ip saddr 10.78.0.2"))
row("One pair cut, mid-run", "stalled-transfer", [2, 3], dropping("ip saddr 10.78.0.2"), True)
row("A rank stopped", "rank-stopped", [3], send(signal.SIGSTOP, "NCCL_DEBUG="), True)
row("A rank killed", "peer-exited", [3], send(signal.SIGKILL, "NCCL_DEBUG="), True)
row("An agent killed", "host-lost", [3], send(signal.SIGKILL, "\0serve"), True)
row("SSH link cut", "host-lost", [3], dropping("iifname eth0"), True)
row("Interface missing", "socket-interface-not-found", [3], hosts="node[1-2];node3 interface=data9;node4")
if re.search(ONLY, "Healthy"):
    healthy_runs()
if BACKEND == "nccl":
    (LAB / "other").mkdir()
    (LAB / "other/libnccl.so.2").symlink_to(os.path.abspath(OTHER_NCCL))
    row("NCCL versions differ", "nccl-version-mismatch", [3],
        hosts=f"node[1-2];node3 LD_LIBRARY_PATH={LAB}/other;node4")
    row("NCCL_PROTO differs", "collective-mismatch", [3], hosts="node[1-2];node3 NCCL_PROTO=LL;node4")
row("A bridge with one address", "socket-interface-unroutable", ALL, add_bridges, interface="")
if BACKEND == "nccl":
    row("GPU memory taken", "gpu-out-of-memory", ALL, take_gpu_memory)  # the lab's hosts share one GPU
sys.exit(1 if failures else 0)
