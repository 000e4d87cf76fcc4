#!/usr/bin/env python3
"""Measures the RDMA back end on Soft-RoCE hosts, and prints a line for each trial.

    tests/tools/rdma-lab 4 tests/benchmarks/rdma_trials.py RINGSIDE [TRIAL...]

The trials are faults, memlock, healthy, peer, kill, ladder, accept and nccl; the default is all. `peer` needs perftest, and `nccl` the
test doubles of a build with its tests. It exits with 1 when any of them goes wrong.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterator

from lab_support import SSH_CONFIG as CONFIG

RINGSIDE = str(Path(sys.argv[1]).resolve())
SWITCH = os.environ["LAB_SWITCH"]
PORTS = [f"rail{rail}-{host}" for rail in (0, 1) for host in (1, 2, 3, 4)]
ALL = "node[1-4]"
Trial = Iterator[tuple[bool, str]]


def on_switch(command: str, check: bool = True) -> None:
    subprocess.run(["ip", "netns", "exec", SWITCH, "sh", "-c", command], check=check, capture_output=not check)


def ssh(host: int, command: str) -> list[str]:
    return ["ssh", "-n", "-F", CONFIG, f"node{host}", command]


def on_host(host: int, command: str) -> str:
    return subprocess.run(ssh(host, command), check=True, capture_output=True, text=True).stdout


def shape(port: str, megabits: int) -> None:
    on_switch(f"tc qdisc replace dev {port} root tbf rate {megabits}mbit burst 32k latency 5s")


def drop(*matches: str) -> None:
    rules = "".join(f"{match} drop; " for match in matches)
    on_switch(f"nft 'table bridge faults {{ chain forward {{ type filter hook forward priority 0; {rules}}}; }}'")


def heal(megabits: int = 0) -> None:
    on_switch("nft flush ruleset")
    for port in PORTS:
        on_switch(f"ip link set {port} up mtu 1500; tc qdisc del dev {port} root", check=False)
        if megabits:
            shape(port, megabits)


def command(task: str, hosts: str, options: str) -> list[str]:
    return [RINGSIDE, task, "--hosts", hosts, "--ssh-config", CONFIG, "--json", *shlex.split(options)]


def ringside(task: str, hosts: str = ALL, options: str = "--backend rdma") -> dict[str, Any]:
    return json.loads(subprocess.run(command(task, hosts, options), capture_output=True, text=True).stdout)


def named(run: dict[str, Any]) -> list[tuple[str, list[str], list[str]]]:
    return [(finding["cause"], finding["hosts"], finding["parts"]) for finding in run["findings"]]


def verdict(name: str, run: dict[str, Any], cause: str, parts: list[str]) -> tuple[bool, str]:
    hosts = sorted({part.split(":")[0] for part in parts if ":" in part})
    said = run["findings"][0]["summary"] if run["findings"] else ""
    return named(run) == [(cause, hosts, parts)], f"{name}: {named(run)} in {run['seconds']:.0f} s. {said}"


def faults() -> Trial:
    roce = "udp dport 4791"
    leaves = "node[1-2] switch=leaf1; node[3-4] switch=leaf2"
    cases: list[tuple[str, Callable[[], Any], str, str, list[str]]] = [
        ("RoCE dropped", lambda: drop(f"oifname rail0-2 {roce}", f"iifname rail0-2 {roce}"), ALL, "rdma-blocked", ["node2:rxe0"]),
        ("large packets dropped", lambda: on_switch("ip link set rail1-3 mtu 600"), ALL, "rdma-mtu-hole", ["node3:rxe1"]),
        ("one direction dropped", lambda: drop(f"oifname rail1-1 {roce}"), ALL, "rdma-one-way", ["node1:rxe1"]),
        ("link down on the host", lambda: on_host(4, "ip link set rail0 down"), ALL, "link-down", ["node4:rxe0"]),
        ("link down on the switch", lambda: on_switch("ip link set rail1-2 down"), ALL, "link-down", ["node2:rxe1"]),
        ("a quarter of the rate", lambda: shape("rail0-3", 4), ALL, "slow-rail", ["node3:rxe0"]),
        ("a GID of another kind", lambda: None, "node1; node2 NCCL_IB_GID_INDEX=0; node[3-4]", "roce-gid-invalid", ["node2:rxe0", "node2:rxe1"]),
        ("an empty GID", lambda: None, "node[1-3]; node4 NCCL_IB_GID_INDEX=5", "roce-gid-invalid", ["node4:rxe0", "node4:rxe1"]),
        ("a slow leaf", lambda: [shape(port, 4) for port in ("rail1-3", "rail1-4")], leaves, "switch-at-fault", ["leaf2"]),
    ]
    for name, inject, hosts, cause, parts in cases:
        heal(16)
        inject()
        for task in ["isolate"] if cause in ("slow-rail", "switch-at-fault") else ["isolate", "check"]:
            yield verdict(f"{name}, {task}", ringside(task, hosts), cause, parts)
        on_host(4, "ip link set rail0 up")


def memlock() -> Trial:
    heal()
    limited = f"ssh -F {CONFIG} {{host}} '[ {{host}} != node3 ] || ulimit -l 0; exec setpriv --bounding-set -ipc_lock'"
    run = ringside("check", ALL, f"--backend rdma --transport {shlex.quote(limited)}")
    yield verdict("no locked memory, check", run, "memlock-limit", ["node3:rxe0", "node3:rxe1"])


def healthy() -> Trial:
    for megabits in (16, 0):
        heal(megabits)
        for _ in range(int(os.environ.get("RUNS", "10"))):
            run = ringside("isolate")
            clean = not run["findings"] and len(run["good_hosts"]) == 4
            yield clean, f"healthy at {megabits or 'any'} Mbit/s: {named(run)}, {run['rounds']} rounds in {run['seconds']:.0f} s"


def perftest_rate(iterations: int, depth: int) -> float:
    line = f"ib_write_bw -d rxe0 -x 1 -s 65536 -t {depth} -u 20 -n {iterations} -F --report_gbits"
    with subprocess.Popen(ssh(2, line), stdout=subprocess.DEVNULL):
        printed = on_host(1, f"for try in 1 2 3 4 5; do sleep 2; {line} node2 && break; done")
    messages_per_microsecond = next(float(row.split()[4]) for row in printed.splitlines() if row.split()[:1] == ["65536"])
    gigabits = next(float(row.split()[3]) for row in printed.splitlines() if row.split()[:1] == ["65536"])
    # Both are printed with few digits, so the finer one counts.
    return gigabits / 8 if 0.01 / max(gigabits, 1e-9) < 1e-6 / messages_per_microsecond else messages_per_microsecond * 65.536


def peer() -> Trial:
    for megabits, iterations, depth, least, most in ((40, 200, 4, 0.95, 1.05), (0, 1000, 128, 0.95, 9)):
        heal(megabits)
        ours, theirs = [], []
        for _ in range(5):
            theirs.append(perftest_rate(iterations, depth))
            options = f"--backend rdma --hca rxe0 -b 64K -e 64K -n {iterations} --depth {depth} --tolerance 99"
            ours.append(ringside("run", "node[1-2]", options)["results"][0]["busbw_GBps"])
        ratio = statistics.median(ours) / statistics.median(theirs)
        figures = [" ".join(f"{rate * 1000:.2f}" for rate in rates) for rates in (ours, theirs)]
        yield least <= ratio <= most, f"at {megabits or 'any'} Mbit/s: {ratio:.3f} of ib_write_bw ({figures[0]} against {figures[1]} MB/s)"


def leftovers() -> str:
    look = "pgrep -a ringside-agent; pgrep -af 'agent-[0-9a-f]'; rdma resource show qp | grep 'type RC'; rdma resource show mr; true"
    return "".join(on_host(host, look) for host in (1, 2, 3, 4))


def kill() -> Trial:
    heal()
    soak = command("run", ALL, "--backend rdma -b 1M -e 1M -N 0")
    with subprocess.Popen(soak, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as desk:
        assert desk.stderr is not None
        next(line for line in desk.stderr if "rdma_write" in line)
        busy = "type RC" in leftovers()
        desk.kill()
    time.sleep(10)
    left = leftovers()
    yield busy and not left, f"left 10 s after kill -9: {left or 'no process, queue pair or memory region'}"


def layers_of(run: dict[str, Any]) -> str:
    return "; ".join(f"{layer['layer']} {layer['rate_GBps'] or layer['detail']}" for layer in run["layers"])


def ladder() -> Trial:
    heal(16)
    run = ringside("ladder", ALL, "")
    yield not run["findings"] and all(layer["rate_GBps"] for layer in run["layers"][:2]), f"ladder: {named(run)} {layers_of(run)}"
    for port in PORTS[:4]:
        on_switch(f"tc qdisc replace dev {port} root handle 1: htb default 1 && tc class add dev {port} parent 1: classid 1:1 htb rate 16mbit quantum 1514 && "
                  f"tc class add dev {port} parent 1: classid 1:2 htb rate 4mbit quantum 1514 && "
                  f"tc filter add dev {port} parent 1: protocol ip u32 match ip dport 4791 0xffff flowid 1:2")
    run = ringside("ladder", ALL, "--hca rxe0")
    lost = [layer["layer"] for layer in run["layers"] if layer["implies"]]
    yield lost == ["rdma-host"], f"ladder with RoCE held to a quarter: lost at {lost}; {layers_of(run)}"


def accept() -> Trial:
    heal(16)
    options = "--backend rdma --nic-gbps 0.016"
    run = ringside("accept", ALL, options)
    yield run["status"] == "passed", f"accept, healthy: {run['verdict']}"
    shape("rail1-3", 4)
    yield verdict("accept, one port at a quarter", ringside("accept", ALL, options), "slow-rail", ["node3:rxe1"])
    heal(4)
    run = ringside("accept", ALL, options)
    yield run["status"] == "failed" and not run["good_hosts"], f"accept, all ports at a quarter: {run['verdict']} {run['good_hosts']}"


def nccl() -> Trial:
    """The doubles stand in for CUDA and NCCL. Their ranks never meet across hosts, which makes a stall."""
    doubles = os.environ.get("DOUBLES", str(Path(RINGSIDE).parents[1] / "tests/doubles"))
    options = f"-x LD_LIBRARY_PATH={doubles} --ranks-per-host 1 -b 1K -e 1K -d int32 --stall-timeout 8"
    heal()
    run = ringside("run", "node[1-2]", f"{options.split(' --')[0]} --backend rdma --buffers D -b 64K -e 64K --tolerance 99")
    yield run["status"] == "passed" and run["rdma"]["gpu_memory"], f"--buffers D with the CUDA double: {run['verdict']}"
    drop("oifname rail1-2 udp dport 4791")
    timeout = "-x FAKE_NCCL_FAILING_RANK=0 -x 'FAKE_NCCL_WARNING=NET/IB: Got completion from peer 10.77.0.3<4000> with status=12'"
    for name, more in (("NCCL's preflight", ""), ("the autopsy of a stall", "--preflight 0"), ("a timeout that names another peer", f"--preflight 0 {timeout}")):
        run = ringside("run", ALL, f"{options} {more}")
        run["findings"] = [finding for finding in run["findings"] if finding["severity"] == "error"]
        yield verdict(name, run, "rdma-one-way", ["node2:rxe1"])


def main() -> int:
    trials: dict[str, Callable[[], Trial]] = {trial.__name__: trial for trial in (faults, memlock, healthy, peer, kill, ladder, accept, nccl)}
    wrong = 0
    for name in sys.argv[2:] or trials:
        for right, said in trials[name]():
            print("ok   " if right else "WRONG", said, flush=True)
            wrong += not right
    heal()
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
