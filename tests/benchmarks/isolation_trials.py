"""Seeded isolation trials with slow, unsteady, dying and flapping hosts. Run it on the lab's desk:

    tests/tools/lab 12 python3 tests/benchmarks/isolation_trials.py RINGSIDE FIRST_SEED END_SEED

Each trial has 4 to 12 hosts, of which none to all but two are faulty. Every fifth keeps the cores busy. Several labs
can share out the seeds.
"""

import json
import os
import pathlib
import random
import signal
import subprocess
import sys
import time

from lab_support import LAB, on, reach, shape

RINGSIDE, FIRST, END = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
MEGABITS = 40
TBF = "tc qdisc replace dev data0 root tbf burst 64k latency 50ms rate"
LOOPS = {
    "unsteady": f"while :; do {TBF} {MEGABITS // 4}mbit; sleep 1; {TBF} {MEGABITS}mbit; sleep 1; done",
    "flapping": "while :; do sleep 3; ip link set data0 down; sleep 1; ip link set data0 up; done",
}


def start_on(host: int, script: str) -> subprocess.Popen:
    return subprocess.Popen(["ip", "netns", "exec", f"{os.environ['LAB_NS']}{host}", "sh", "-c", script], start_new_session=True)


def kill_agent(host: int) -> None:
    for pid in subprocess.check_output(["ip", "netns", "pids", f"{os.environ['LAB_NS']}{host}"], text=True).split():
        try:
            if pathlib.Path(f"/proc/{pid}/cmdline").read_bytes().endswith(b"ringside-agent\0serve\0"):
                os.kill(int(pid), signal.SIGKILL)
        except OSError:
            pass


def trial(seed: int) -> tuple[int, int, bool]:
    chance = random.Random(seed)
    hosts = chance.randint(4, 12)
    faults = {host: chance.choice(["slow", "slow", "unsteady", "dying", "flapping"])
              for host in chance.sample(range(1, hosts + 1), chance.randint(0, hosts - 2))}
    for host in range(1, hosts + 1):
        on(host, "ip link set data0 up")
        shape(host, MEGABITS // 2 if faults.get(host) == "slow" else MEGABITS)
    helpers = [start_on(host, LOOPS[fault]) for host, fault in faults.items() if fault in LOOPS]
    helpers += [start_on(1, "while :; do :; done") for _ in range(os.cpu_count() or 1) if seed % 5 == 4]
    events = LAB / f"trial{seed}/events.jsonl"
    with subprocess.Popen([RINGSIDE, "isolate", "--json", "--out", str(events.parent), *reach(hosts)],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as desk:
        while "dying" in faults.values() and desk.poll() is None and not (events.exists() and '{"group"' in events.read_text()):
            time.sleep(0.2)
        for host in (host for host, fault in faults.items() if fault == "dying"):
            time.sleep(chance.uniform(0, 0.5))
            kill_agent(host)
        summary = json.loads(desk.communicate()[0])
    for helper in helpers:
        os.killpg(helper.pid, signal.SIGKILL)
        helper.wait()
    grades = {int(one["host"][4:]): one["grade"] for one in summary["host_verdicts"] or []}
    rejected = sum(grade == "fail" and host not in faults for host, grade in grades.items())
    passed = sum(grade == "pass" and host in faults for host, grade in grades.items())
    decided = bool(grades) and "unknown" not in grades.values()
    print(f"seed {seed}: {hosts} hosts, {faults}, {summary['seconds']:.0f} s",
          "" if decided and not rejected + passed else f"WRONG {rejected} {passed} {grades} {summary['verdict']}", flush=True)
    return rejected, passed, decided


results = [trial(seed) for seed in range(FIRST, END)]
healthy_rejected, faulty_passed, fully_decided = map(sum, zip(*results))
print(f"{len(results)} trials: {healthy_rejected} healthy rejected, {faulty_passed} faulty passed, {fully_decided} fully decided")
sys.exit(1 if healthy_rejected + faulty_passed or fully_decided < 0.95 * len(results) else 0)
