#!/usr/bin/env python3
"""Seeded faults in every task. Checks the verdict, the record and the clean-up.

    tests/tools/lab 4 tests/benchmarks/chaos_trials.py RINGSIDE FIRST_SEED END_SEED
    tests/tools/lab 4 tests/benchmarks/chaos_trials.py RINGSIDE FIRST_SEED END_SEED attach
    tests/tools/rdma-lab 4 tests/benchmarks/chaos_trials.py RINGSIDE FIRST_SEED END_SEED rdma
    tests/tools/kube-lab 2 tests/benchmarks/chaos_trials.py RINGSIDE FIRST_SEED END_SEED kubernetes

RINGSIDE is that of a build with its tests, whose doubles stand in for CUDA and NCCL. Several labs can share out the seeds.
The runs that go wrong are copied to the folder KEEP, if that variable is set. ONLY lists the tasks or faults whose seeds are wanted.
"""

import collections
import contextlib
import dataclasses
import json
import os
import pathlib
import random
import shutil
import signal
import subprocess
import sys
import time
from typing import Any

from chaos_hosts import EmulatedHosts, NamespaceHosts, ring_job
from lab_support import LAB, SSH_CONFIG, shape

RINGSIDE = pathlib.Path(sys.argv[1]).resolve()
KIND = sys.argv[4] if len(sys.argv) > 4 else "namespaces"
COUNT = 2 if KIND == "kubernetes" else 4
HOSTS = {"rdma": EmulatedHosts(["rail0-{}", "rail1-{}"]), "kubernetes": EmulatedHosts(["node{}"])}.get(KIND, NamespaceHosts())
NAMED = ["--hosts", f"node[1-{COUNT}]"]
WAYS = {"ssh": [*NAMED, "--ssh-config", SSH_CONFIG], "command": [*NAMED, "--transport", f"ssh -F {SSH_CONFIG} {{host}}"],
        "slurm": [*NAMED, "--transport", "slurm"],
        "kubernetes": [*NAMED, "--transport", "kubernetes", "--image", os.environ.get("LAB_IMAGE", "")]}
TCP = "--backend tcp --ranks-per-host 1" + (" --interface data0" if KIND == "namespaces" else "")
DOUBLES = f"-x LD_LIBRARY_PATH={RINGSIDE.parent.parent}/tests/doubles -x FAKE_NCCL_FOLDER={LAB} -x FAKE_GPUS=2 --interface data0"
TASKS = {
    "run": f"run {TCP} -b 8 -e 32K -f 8 -n 4 -N {150 if KIND == 'kubernetes' else 6}",  # there a process is slow to find
    "check": f"check {TCP}",
    "isolate": f"isolate {TCP} -b 256K -e 256K -n 4",
    "ladder": f"ladder {TCP} -b 256K -e 256K -n 4",
    "accept": f"accept {TCP} -b 256K -e 256K -n 4 --min-busbw 0.001 --burn-in 1",
    "tune": f"tune --backend nccl {DOUBLES} -b 1K -e 1K -n 1 -w 0 --vary NCCL_ALGO=Ring,Tree",
    "nccl": f"run --backend nccl {DOUBLES} -b 8 -e 4K -f 8 -n 1 -w 0 -N 6",
    "gpu": f"run --backend gpu {DOUBLES} -x FAKE_GPU_TESTS=1 -x FAKE_GPU_MIB=16 --gemm-size 16 --gemm-time 0.2",
    "replay": f"run fsdp --backend nccl {DOUBLES} -e 4K -d float -n 2 -w 0",
    "tool": f"run {TCP} --tool nccl-tests --tool-path {LAB}",
    "failing": f"run --backend nccl {DOUBLES} -b 1K -e 1K -n 1 -x FAKE_NCCL_FAILING_RANK=1 -x FAKE_NCCL_WARNING=failed -x FAKE_NCCL_CURE=NCCL_P2P_DISABLE",
    "confirm": "confirm --experiment shm-off,p2p-off",
    "rdma": "run --backend rdma -b 4K -e 64K -f 4 -N 2",
    "ports": "isolate --backend rdma --tolerance 99",
    "moving": "attach",
    "hung": "attach",
}
SLEEPER = 2  # the rank that the hung job waits for
CHOICES = {"namespaces": ([*["run", "nccl", "check"] * 3, "gpu", "gpu", "ladder", "isolate", "accept", "tune", "replay", "tool", "confirm"],
                          ["ssh", "ssh", "command", "slurm"]),
           "attach": (["moving", "hung"], ["ssh", "command"]), "rdma": (["rdma", "ports"], ["ssh"]), "kubernetes": (["run", "check"], ["kubernetes"])}[KIND]
FAULTS = ["desk killed", "Ctrl-C", "agent killed", "helper killed", "rank killed", "rank stopped", "login killed", "network cut"]
if KIND == "attach":
    FAULTS = [fault for fault in FAULTS if not fault.startswith("rank")]  # it starts none
STALL_SECONDS, CLEAN_SECONDS = {"namespaces": (2, 15), "attach": (3, 15), "rdma": (20, 30), "kubernetes": (30, 90)}[KIND]


@dataclasses.dataclass
class Outcome:
    status: int
    shown: str
    saved: dict
    records: list[str]
    hit_at: int | None  # how many records there were when the fault was made; None if it found nothing to hit
    failed_flows: int = 0


def records_in(folder: pathlib.Path) -> list[str]:
    """The kind of each record so far."""
    events = folder / "events.jsonl"
    return [line.split('"')[1] for line in events.read_text().splitlines() if line.endswith("}")] if events.exists() else []


def count_failed_flows(folder: pathlib.Path) -> int:
    """On a rail, since no path need lead from one to another."""
    lines = [line for line in (folder / "events.jsonl").read_text().splitlines() if line.startswith('{"flows"') and line.endswith("]}}")]
    return sum(flow["fault"] != "none" and flow["role"] != "across" for line in lines for flow in json.loads(line)["flows"]["flows"])


def make_fault(fault: str, host: int, desk: subprocess.Popen) -> bool:
    if fault in ("desk killed", "Ctrl-C"):
        desk.send_signal(signal.SIGKILL if fault == "desk killed" else signal.SIGINT)
        return True
    if fault == "network cut":
        return HOSTS.cut(host)
    role, action = fault.split()
    return HOSTS.send(host, role, signal.SIGKILL if action == "killed" else signal.SIGSTOP)


def run(task: str, way: str, folder: pathlib.Path, fault: str = "", host: int = 0, after: int = 0, delay: float = 0) -> Outcome:
    """The fault comes `delay` seconds after the start at the earliest, and once the run has `after` records."""
    hit_at, began = None, time.monotonic()
    reach = [LAB / f"failing-{way}"] if task == "confirm" else [*WAYS[way], "--stall-timeout", str(STALL_SECONDS)]
    with open(LAB / "shown", "w+") as shown:
        desk = subprocess.Popen([RINGSIDE, *TASKS[task].split(), *reach, "--out", folder],
                                stdout=shown, stderr=subprocess.DEVNULL, env={**os.environ, "STARTED_BY_DESK_OF": str(LAB)})
        while fault and hit_at is None and desk.poll() is None:
            if time.monotonic() - began >= delay and len(records_in(folder)) >= after and make_fault(fault, host, desk):
                hit_at = len(records_in(folder))
            time.sleep(0.01)
        try:
            desk.wait(60 * STALL_SECONDS)
        except subprocess.TimeoutExpired:
            desk.terminate()
            return Outcome(desk.wait(), "", {"status": "never ended"}, [], hit_at)
        shown.seek(0)
        saved = subprocess.run([RINGSIDE, "show", "--json", folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
        return Outcome(desk.returncode, shown.read(), json.loads(saved), records_in(folder), hit_at, count_failed_flows(folder))


def attach(task: str, way: str, folder: pathlib.Path, *fault: Any) -> Outcome:
    with ring_job(COUNT, 0, SLEEPER) if task == "hung" else ring_job(COUNT, 1.5, None) as pids:
        outcome = run(task, way, folder, *fault)
        if not all(os.path.exists(f"/proc/{pid}/cwd") for pid in pids):
            outcome.saved["status"] = "the end of a rank of the job"
        return outcome


def descendants_of_desk() -> list[str]:
    """Such as salloc and ssh. They are found by a variable, since a killed desk's children get another parent."""
    found = []
    for process in pathlib.Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):  # it has just ended
            if f"STARTED_BY_DESK_OF={LAB}".encode() in (process / "environ").read_bytes().split(b"\0"):
                found.append(f"{process.name} {(process / 'comm').read_text().strip()}")
    return found


def leftovers(way: str) -> list[str]:
    listing = {"slurm": "squeue --noheader", "kubernetes": "kubectl get pods,jobs -l ringside/run -o name"}.get(way)
    deadline = time.monotonic() + CLEAN_SECONDS
    while True:
        left = [line for host in range(1, COUNT + 1) for line in HOSTS.agents(host)] + descendants_of_desk()
        left += subprocess.check_output(listing.split(), text=True).splitlines() if listing else []
        if not left or time.monotonic() > deadline:
            return left
        time.sleep(0.05)


def unknown_checks(summary: dict) -> int:
    return sum(one["grade"] != "pass" for one in summary["checks"] or [])


def wrong_in(outcome: Outcome, healthy: Outcome, fault: str, host: int) -> list[str]:
    saved = outcome.saved
    if saved.get("status") not in ("passed", "failed", "stalled", "cancelled", "interrupted"):
        return [f"the run reads as {saved.get('status', saved)}"]
    wrong = [] if outcome.status in (0, 1, 3, 130, -signal.SIGKILL) else [f"exit status {outcome.status}"]
    rows = sum(len(cells) == 10 and (cells[0] + cells[1]).isdigit() for cells in map(str.split, outcome.shown.splitlines()))
    if rows > len(saved["results"]):
        wrong.append(f"{rows} rows shown, and {len(saved['results'])} results saved")
    if (outcome.status == 0) != (saved["status"] == "passed") and fault != "desk killed":
        wrong.append(f"exit status {outcome.status} for a run that {saved['status']}")
    if saved["status"] == "passed":
        if len(saved["results"]) < len(healthy.saved["results"]) and saved["kind"] not in ("tune", "confirm"):  # whose tries may fail
            wrong.append(f"passed with {len(saved['results'])} of {len(healthy.saved['results'])} results")
        # What is in flight may still arrive, and a login that fails before the plan is tried again.
        before, later = outcome.records[:outcome.hit_at], outcome.records[outcome.hit_at or len(outcome.records):]
        if fault != "helper killed" and saved["kind"] == "test" and "planned" in before and later.count("planned") == 0 and later.count("measured") > 0.8 * outcome.records.count("measured") > 30:
            wrong.append("passed although the fault came early")
        if outcome.failed_flows:
            wrong.append(f"passed although {outcome.failed_flows} flows failed")
        if unknown_checks(saved) > unknown_checks(healthy.saved) and saved["kind"] == "check":
            wrong.append("passed with a check that was not made")
    blamed = {name for one in saved["findings"] if one["severity"] == "error" for name in one["hosts"]}
    blamed |= {one["host"] for one in (saved.get("host_verdicts") or []) + (saved.get("parts") or []) if one["grade"] == "fail"}
    blamed -= {name for one in healthy.saved["findings"] if one["severity"] == "error" or one["remedy"] for name in one["hosts"]}
    remedies = [{json.dumps(one["remedy"]) for one in each["findings"] if one["remedy"]} for each in (saved, healthy.saved)]
    if saved["kind"] == "confirm" and remedies[0] - remedies[1]:
        wrong.append(f"took {remedies[0]} for the cure")
    if saved["status"] == "passed" != healthy.saved["status"]:
        wrong.append("passed a job that hangs")
    if saved["kind"] == "attach" and fault != "network cut":  # the job itself was not touched
        known = {(one["cause"], *one["hosts"]) for one in healthy.saved["findings"]}
        if made_up := [one["cause"] for one in saved["findings"] if one["severity"] == "error"
                       and (one["cause"], *one["hosts"]) not in known and one["cause"].startswith(("peer-", "rank-"))]:
            wrong.append(f"said {made_up} of the job")
    if innocent := blamed - ({f"node{host}"} if outcome.hit_at is not None and fault not in ("desk killed", "Ctrl-C") else set()):
        wrong.append(f"blamed {sorted(innocent)}")
    return wrong


def trial(seed: int, references: dict[tuple[str, str], Outcome], tally: collections.Counter) -> None:
    dice = random.Random(seed)
    task, way, fault, host = dice.choice(CHOICES[0]), dice.choice(CHOICES[1]), dice.choice(FAULTS), dice.randint(1, COUNT)
    if not {task, fault} & set(os.environ.get("ONLY", task).split(",")):
        return
    if (fault == "network cut" and task in ("nccl", "tune", "gpu", "replay", "confirm")) or (fault, way) == ("login killed", "slurm"):
        fault = "agent killed"  # the doubles use no network, and Slurm no login
    perform = attach if KIND == "attach" else run
    if (task, way) not in references:
        if task == "confirm":
            run("failing", way, LAB / f"failing-{way}")
        references[task, way] = perform(task, way, LAB / f"healthy-{task}-{way}")
        assert references[task, way].status == (task == "hung"), f"{task} by {way} fails with no fault:\n{references[task, way].shown}"
    healthy, folder, began = references[task, way], LAB / f"seed{seed}", time.monotonic()
    if dice.random() < 0.2:  # so that uploads are hit too
        shutil.rmtree(LAB / f"home{host}/.cache", ignore_errors=True)
    # A look writes few records, so its faults go by the clock.
    moment = (1, dice.uniform(0, healthy.saved["seconds"])) if KIND == "attach" else (dice.randint(1, len(healthy.records) - 1),)
    outcome = perform(task, way, folder, fault, host, *moment)
    if KIND == "kubernetes":  # a node's one link also carries the look at what is left
        HOSTS.mend(host)
    wrong = wrong_in(outcome, healthy, fault, host) + [f"left {line}" for line in leftovers(way)]
    HOSTS.mend(host)
    tally.update(["made" if outcome.hit_at is not None else "missed", *(["wrong"] if wrong else [])])
    causes = [(one["cause"], one["hosts"]) for one in outcome.saved.get("findings", []) if one["severity"] == "error"]
    print(f"{'WRONG' if wrong else 'ok   '} {seed} {task} by {way}, node{host} {fault} at {outcome.hit_at} of {len(healthy.records)}: "
          f"{outcome.saved.get('status')} {causes} {time.monotonic() - began:.1f} s {'; '.join(wrong)}", flush=True)
    if wrong and (kept := os.environ.get("KEEP")):
        shutil.copytree(folder, pathlib.Path(kept) / folder.name, dirs_exist_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


def main() -> int:
    if KIND == "namespaces":
        os.environ["SLURM_CONF"] = str(LAB / "slurm/slurm.conf")
        subprocess.run([pathlib.Path(__file__).parent.parent / "tools/slurm", LAB / "slurm", SSH_CONFIG, str(COUNT)], check=True)
        subprocess.run(["mpicc.openmpi", pathlib.Path(__file__).parent.parent / "doubles/fake_perf.c", "-o", LAB / "all_reduce_perf"], check=True)
        for host in range(1, COUNT + 1):
            shape(host, 100)  # or the busy cores would make real differences between the hosts
    references: dict[tuple[str, str], Outcome] = {}
    tally: collections.Counter = collections.Counter()
    for seed in range(int(sys.argv[2]), int(sys.argv[3])):
        trial(seed, references, tally)
    print(f"{tally['made']} faults made, {tally['missed']} found nothing to hit, {tally['wrong']} trials wrong")
    return 1 if tally["wrong"] else 0


sys.exit(main())
