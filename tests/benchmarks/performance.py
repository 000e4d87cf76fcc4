#!/usr/bin/env python3
"""performance.py RINGSIDE WINDOW_BENCHMARK [--nccl-tests FOLDER] [--only PATTERN]

Measures Ringside beside its peers, in turn, and prints each figure with its target. Needs root, since it makes labs.
With the folder of nccl-tests built with MPI=1 it also measures the rows that need a GPU.
"""

import argparse
import json
import os
import pathlib
import re
import shutil
import statistics
import subprocess
import sys
import time
from typing import Callable

parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("ringside", type=os.path.abspath)
parser.add_argument("window", type=os.path.abspath)
parser.add_argument("--nccl-tests", type=os.path.abspath)
parser.add_argument("--only", default="")
parser.add_argument("--in-lab", help=argparse.SUPPRESS)
ARGS = parser.parse_args()
if ARGS.in_lab:
    from lab_support import LAB, SSH_CONFIG, reach, shape, summary_of

TEN = "all_reduce all_gather reduce_scatter broadcast reduce alltoall scatter gather sendrecv hypercube".split()
missed: list[str] = []


def figure(name: str, value: float, detail: str, met: bool) -> None:
    print(f"| {name} | {value:.3f} | {detail} | {'met' if met else 'MISSED'} |", flush=True)
    missed.extend([] if met else [name])


def output_of(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def paired(ours: Callable[[], float], theirs: Callable[[], float], rounds: int) -> tuple[float, float]:
    mine, peer = zip(*[(ours(), theirs()) for _ in range(rounds)])
    return statistics.median(mine), statistics.median(peer)


def ratio(name: str, times: tuple[float, float], most: float) -> None:
    figure(name, times[0] / times[1], f"{times[0]:.3f} s against {times[1]:.3f} s; at most {most}", times[0] <= most * times[1])


def ringside(hosts: int, options: str) -> list[str]:
    return [ARGS.ringside, "run", *reach(hosts), *options.split()]


def mpirun(hosts: int, collective: str, options: str) -> list[str]:
    ssh = [shutil.which("ssh") or "ssh", "-F", SSH_CONFIG]
    line = (f"{shutil.which('mpirun')} --allow-run-as-root --bind-to none --mca plm_rsh_agent '{' '.join(ssh)}' --mca plm rsh "
            f"--mca plm_rsh_no_tree_spawn 1 --mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include eth0 -np {hosts} "
            f"--host {','.join(f'node{host + 1}:1' for host in range(hosts))} -x LD_LIBRARY_PATH={os.environ.get('LD_LIBRARY_PATH', '')} "
            f"-x NCCL_SOCKET_IFNAME==data0 {ARGS.nccl_tests}/{collective}_perf {options}")
    passed = [f"{name}={os.environ[name]}" for name in ("PATH", "LD_LIBRARY_PATH", "OPAL_PREFIX") if name in os.environ]
    return [*ssh, "node1", "env", *passed, line]


def to_first_row(command: list[str]) -> float:
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        rows = [time.monotonic() - began for line in process.stdout if re.match(r" *\d+ +\d+ .*\d\.\d", line)]
    return rows[0]


def window(*arguments: str) -> dict[str, float]:
    return {name: float(value) for name, value in map(str.split, output_of(ARGS.window, *arguments).splitlines())}


def gpu_start() -> None:
    test = "-b 8 -e 8"
    output_of(*ringside(2, test))
    output_of(*mpirun(2, "all_reduce", test))
    first = paired(lambda: to_first_row(ringside(2, test)), lambda: to_first_row(mpirun(2, "all_reduce", test)), 5)
    ratio("Command to first point", first, 0.5)
    output_of(ARGS.ringside, "profile", *reach(2), *test.split(), "--save", str(LAB / "again.yaml"))
    again = window("again", str(LAB / "again.yaml"))
    ratio("Run again from the window", (again["again_s"], first[1]), 0.2)
    figure("GPUs held while idle, s", again["held_s"], "", again["held_s"] < 30)


def gpu_sweep() -> None:
    test = "-b 8 -e 2M -f 8 -n 2 -w 1"
    output_of(*ringside(4, "-b 8 -e 8"))
    ratio("Ten collectives on 4 hosts", paired(lambda: timed(lambda: output_of(*ringside(4, f"--collective {','.join(TEN)} {test}"))),
                                               lambda: timed(lambda: [output_of(*mpirun(4, one, test)) for one in TEN]), 3), 0.22)


def gpu_times() -> None:
    def compare(name: str, hosts: int, test: str, rounds: int) -> None:
        ours, theirs = [], []
        for _ in range(rounds):
            rows = summary_of(*ringside(hosts, test))[0]["results"]
            ours.append({row["size_bytes"]: row["time_us"] for row in rows if not row["in_place"]})
            table = output_of(*mpirun(hosts, "all_reduce", test)).splitlines()
            theirs.append({int(line.split()[0]): float(line.split()[5]) for line in table if " float " in line})
        for size in ours[0]:
            mine, peer = statistics.median(run[size] for run in ours), sorted(run[size] for run in theirs)
            change = 100 * (mine / statistics.median(peer) - 1)
            figure(f"Time against nccl-tests, {name}, {size} B, %", change, f"{mine:.2f} us; the peer read {peer[0]:.2f} to {peer[-1]:.2f}",
                   peer[0] <= mine <= peer[-1] or abs(change) <= 1)

    compare("one rank", 1, "-b 8 -e 1G -f 2", 11)
    compare("two hosts", 2, "-b 8 -e 64K -f 16", 5)
    for host in (1, 2):
        shape(host, 2000, "1m")
    compare("2 Gbit/s", 2, "-b 32M -e 32M -n 10 -c 0", 2)


def many_hosts() -> None:
    def ssh_to_all() -> None:
        logins = [subprocess.Popen(["ssh", "-n", "-F", SSH_CONFIG, f"node{host + 1}", "true"]) for host in range(64)]
        assert not any([login.wait() for login in logins])

    test = ringside(64, "--backend tcp -b 1K -e 1K")
    output_of(*test)
    ratio("TCP run on 64 hosts, against ssh true", paired(lambda: timed(lambda: output_of(*test)), lambda: timed(ssh_to_all), 5), 1.0)
    eight = ringside(8, "--backend tcp -b 1K -e 1K")
    times = paired(lambda: timed(lambda: output_of(*eight)), lambda: timed(lambda: output_of(*eight, "--preflight", "0")), 7)
    figure("Quick preflight on 8 hosts, s", times[0] - times[1], "under 1", times[0] - times[1] < 1)


def first_run(hosts: int) -> None:
    def run_counting_bytes() -> tuple[dict, float, int]:
        def sent() -> int:
            return json.loads(output_of("ip", "-j", "-s", "link", "show", "eth0"))[0]["stats64"]["tx"]["bytes"]

        before = sent()
        return *summary_of("prlimit", "--nofile=1024:", *ringside(hosts, "--backend tcp -b 1K -e 1K")), sent() - before

    (summary, seconds, first), (_, _, second) = run_counting_bytes(), run_counting_bytes()
    figure(f"TCP run on {hosts} hosts with uploads, s", seconds, summary["verdict"], summary["status"] == "passed")
    agents = (first - second) / pathlib.Path(ARGS.ringside).with_name("ringside-agent").stat().st_size
    figure("Agents' worth of bytes that the desk sent", agents, "beyond a second run's; at most 4", agents <= 4)


def some_hosts() -> None:
    first_run(32)


def most_hosts() -> None:
    first_run(250)


def one_pair() -> None:
    def iperf() -> float:
        with subprocess.Popen(["ip", "netns", "exec", os.environ["LAB_NS"] + "2", "iperf3", "-s", "-1"], stdout=subprocess.DEVNULL):
            time.sleep(0.3)
            end = json.loads(output_of("ip", "netns", "exec", os.environ["LAB_NS"] + "1", *"iperf3 -c 10.78.0.2 -t 2 -J --bidir".split()))["end"]
        return (end["sum_received"]["bits_per_second"] + end["sum_received_bidir_reverse"]["bits_per_second"]) / 16e9

    for name, size in (("unshaped", "-b 32M -e 32M -n 50"), ("at 2 Gbit/s", "-b 16M -e 16M -n 10")):
        test = ringside(2, f"--backend tcp --collective sendrecv {size} -c 0")
        mine, peer = paired(lambda: summary_of(*test)[0]["results"][0]["busbw_GBps"], iperf, 3)
        figure(f"TCP rate against iperf3 --bidir, {name}", mine / peer, f"{mine:.3f} against {peer:.3f} GB/s each way; at least 0.9", mine >= 0.9 * peer)
        for host in (1, 2):
            shape(host, 2000, "1m")


def soak() -> None:
    def resident(pids: list[str]) -> int:
        return sum(int(pathlib.Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids) * 4096 >> 10

    samples = []
    with subprocess.Popen(ringside(2, "--backend tcp -b 8 -e 8 -n 1 -w 0 -N 100000"), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as desk:
        while desk.poll() is None:
            try:
                samples.append((resident([str(desk.pid)]), resident(output_of("ip", "netns", "pids", os.environ["LAB_NS"] + "1").split())))
            except OSError:
                pass
            time.sleep(0.25)
    for index, who in enumerate(("desk", "host")):
        early = max(sample[index] for sample in samples[:len(samples) // 3])
        late = max(sample[index] for sample in samples)
        figure(f"Soak of 100,000 cycles, {who}'s peak over that of the first third", late / early, f"{late} KiB", late <= 1.1 * early and desk.returncode == 0)


def big_window() -> None:
    flood = window("flood")
    figure("Event-loop turn at 100,000 lines a second, p99, ms", flood["turn_p99_ms"],
           f"{flood['lines_lost']:.0f} lines lost; all shown after {flood['flood_s']:.1f} s", flood["turn_p99_ms"] < 16 and flood["lines_lost"] == 0)
    opened = []
    for cycles in (1, 10):
        window("write", str(LAB / f"large{cycles}"), str(cycles))
        opened.append(min((window("open", str(LAB / f"large{cycles}")) for _ in range(2)), key=lambda run: run["open_s"]))
    figure("Opening 1,024 hosts of 8 ranks, s", opened[0]["open_s"], f"{opened[0]['peak_mb']:.0f} MB", opened[0]["open_s"] < 5 and opened[0]["peak_mb"] < 1000)
    ratio("Ten times the events", (opened[1]["open_s"], opened[0]["open_s"]), 12)
    print(window("history"))


PARTS = {gpu_start: 2, gpu_sweep: 4, gpu_times: 2, some_hosts: 32, many_hosts: 64, most_hosts: 250, one_pair: 2, soak: 2, big_window: 1}
for part, lab_hosts in PARTS.items():
    if ARGS.in_lab == part.__name__:
        part()
    elif not ARGS.in_lab and re.search(ARGS.only, part.__name__) and (ARGS.nccl_tests or not part.__name__.startswith("gpu")):
        lab = pathlib.Path(__file__).resolve().parents[1] / "tools/lab"
        if subprocess.run([lab, str(lab_hosts), sys.executable, *sys.argv, "--in-lab", part.__name__], check=False).returncode != 0:
            missed.append(part.__name__)
sys.exit(1 if missed else 0)
