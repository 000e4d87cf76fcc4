#!/usr/bin/env python3
"""Accepts 16 TCP hosts, of which one has a slow link, one is dead and one slows down only in the burn-in.

    tests/tools/lab 16 tests/benchmarks/accept_trials.py RINGSIDE [FOLDER]

It does so twice: straight through, and killed in two stages and resumed. FOLDER keeps the records.
It exits with 1 unless exactly those three hosts fail, and the two records agree in all but their measured values.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from lab_support import LAB, on, reach, shape, summary_of

RINGSIDE = str(Path(sys.argv[1]).resolve())
FOLDER = Path(sys.argv[2]) if len(sys.argv) > 2 else LAB
HOSTS, SLOW, DEAD, DEGRADING = 16, 4, 9, 13
MEGABITS = 40


def await_event(record: Path, *words: str) -> None:
    """Waits until the record has these, in this order."""
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        events = (record / "events.jsonl").read_text() if (record / "events.jsonl").exists() else ""
        for word in words:
            events = events.partition(word)[2]
        if events:
            return
        time.sleep(0.1)
    sys.exit(f"{record} never had {words}")


def start(*arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen([RINGSIDE, "accept", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def accept(record: Path, interrupted: bool) -> dict[str, Any]:
    for host in range(1, HOSTS + 1):
        shape(host, MEGABITS // 4 if host == SLOW else MEGABITS)
    desk = start(*reach(HOSTS), "--backend", "tcp", "-e", "1M", "--nic-gbps", str(MEGABITS / 1000), "--burn-in", "20", "--out", str(record))

    def interrupt() -> subprocess.Popen[bytes]:
        desk.kill()
        desk.wait()
        return start("--resume", str(record))

    if interrupted:
        await_event(record, '{"group"')
        desk = interrupt()
    await_event(record, '{"stage":{"stage":"cluster"')
    if interrupted:
        time.sleep(2)
        desk = interrupt()
    time.sleep(10)
    shape(DEGRADING, MEGABITS // 4)
    desk.wait()
    return summary_of(RINGSIDE, "show", str(record))[0]


def outline(run: dict[str, Any]) -> dict[str, Any]:
    return {"status": run["status"],
            "findings": sorted((finding["cause"], finding["hosts"]) for finding in run["findings"]),
            "stages": [(stage["stage"], stage["set_aside"]) for stage in run["stages"]],
            "parts": [(part["host"], part["part"], part["grade"], part["cause"], [(figure["test"], figure["grade"]) for figure in part["figures"]])
                      for part in run["parts"]]}


def main() -> int:
    on(DEAD, "ip link set eth0 down")
    runs = [accept(FOLDER / name, name == "resumed") for name in ("whole", "resumed")]
    right = outline(runs[0]) == outline(runs[1])
    print("The records agree" if right else "The records differ:\n" + "\n".join(json.dumps(outline(run)) for run in runs))
    for run in runs:
        failed = {part["host"]: part["cause"] for part in run["parts"] if part["grade"] != "pass"}
        print(Path(run["run"]).name, failed, [(stage["stage"], round(stage["estimated_s"]), round(stage["seconds"]))
                                              for stage in run["stages"] if stage["seconds"] is not None])
        right &= set(failed) == {f"node{host}" for host in (SLOW, DEAD, DEGRADING)} and len(run["good_hosts"]) == HOSTS - 3
    return int(not right)


if __name__ == "__main__":
    sys.exit(main())
