#!/usr/bin/env python3
"""beside_nccl_tests.py RINGSIDE ALL_REDUCE_PERF: times both tools in turn on one GPU.

Run it on the desk of a lab: tests/tools/lab 2 tests/benchmarks/beside_nccl_tests.py ...
ALL_REDUCE_PERF is nccl-tests' program, built with MPI=1.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys

RINGSIDE, PEER = map(os.path.abspath, sys.argv[1:3])
SSH_CONFIG = os.environ["LAB_SSH_CONFIG"]
os.environ["RINGSIDE_HOME"] = os.environ["LAB"] + "/ringside"


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def ours(hosts: list[str], options: list[str]) -> float:
    summary = output_of(RINGSIDE, "run", "--json", "--hosts", ",".join(hosts), "--ssh-config", SSH_CONFIG,
                        "--interface", "data0", "--ranks-per-host", "1", *options)
    return json.loads(summary)["results"][0]["time_us"]


def theirs(hosts: list[str], options: list[str]) -> float:
    table = output_of("mpirun", "--allow-run-as-root", "--bind-to", "none", "--mca", "plm_rsh_agent", f"{shutil.which('ssh')} -F {SSH_CONFIG}",
                      "--mca", "plm_rsh_no_tree_spawn", "1", "--mca", "pml", "ob1", "--mca", "btl", "self,tcp",
                      "--mca", "btl_tcp_if_include", "eth0", "-np", str(len(hosts)), "--host", ",".join(f"{host}:1" for host in hosts), "--mca", "plm", "rsh",
                      "-x", "LD_LIBRARY_PATH", "-x", "NCCL_SOCKET_IFNAME==data0", "-x", "NCCL_TESTS_DEVICE=0", PEER, *options)
    return next(float(line.split()[5]) for line in table.splitlines() if " float " in line)


def compare(name: str, hosts: list[str], size: str, rounds: int) -> bool:
    pairs = [(ours(hosts, ["-b", size, "-e", size]), theirs(hosts, ["-b", size, "-e", size])) for _ in range(rounds)]
    mine, peer = (statistics.median(times) for times in zip(*pairs))
    print(f"{name}: Ringside {mine:.2f} us, nccl-tests {peer:.2f} us, {100 * (mine / peer - 1):+.2f}%  {pairs}", flush=True)
    return abs(mine / peer - 1) <= 0.02


within = [compare("one rank, 128 MiB", ["node1"], "128M", 5), compare("one rank, 1 GiB", ["node1"], "1G", 5)]
for host in (1, 2):
    output_of("ip", "netns", "exec", f"{os.environ['LAB_NS']}{host}", *"tc qdisc add dev data0 root tbf rate 2gbit burst 1m latency 50ms".split())
within.append(compare("two hosts at 2 Gbit/s, 32 MiB", ["node1", "node2"], "32M", 3))
sys.exit(0 if all(within) else 1)
