"""Tries isolate, compare and tune on shaped links, where the right answer is known. Run it on the lab's desk:

    tests/tools/lab 2 python3 tests/benchmarks/verdict_trials.py RINGSIDE compare
    tests/tools/lab 4 python3 tests/benchmarks/verdict_trials.py RINGSIDE nccl
"""

import sys

from lab_support import reach, shape, summary_of

RINGSIDE, WHAT = sys.argv[1:3]


def accused(summary: dict) -> list[str]:
    return sorted({host for finding in summary["findings"] if finding["severity"] == "error" for host in finding["hosts"]})


def compare_trials() -> None:
    test = [RINGSIDE, "run", *reach(2), *"-b 8 -e 2M -f 4 -n 5".split()]
    for label, megabits, count in (("the same set-up", 200, 20), ("10% lower", 180, 5)):
        shape(1, 200)
        shape(2, 200)
        baseline = summary_of(*test)[0]["run"]
        shape(2, megabits)
        flagged = 0
        for _ in range(count):
            summary = summary_of(RINGSIDE, "compare", baseline, summary_of(*test)[0]["run"])[0]
            flagged += summary["status"] != "passed"
            if (summary["status"] != "passed") != (megabits != 200):
                print([size for size in summary["comparison"]["sizes"] if size["shift"] != "same"])
        print(f"{label}: {flagged} of {count} flagged", flush=True)


def nccl_trials() -> None:
    for host in range(1, 5):
        shape(host, 250 if host == 3 else 500, "256k")
    summary, seconds = summary_of(RINGSIDE, "isolate", "--backend", "nccl", *reach(4))
    print(f"isolate, node3 at half rate: {accused(summary)} in {summary['rounds']} rounds, {seconds:.1f} s",
          [(group["hosts"], group["result"] and group["result"]["busbw_GBps"]) for group in summary["groups"]], flush=True)
    for vary in ("NCCL_IB_TIMEOUT=18,22", "NCCL_PROTO=LL,Simple"):
        # LL sends a flag with every word, which halves its rate on the wire.
        slow_start = ["-x", "NCCL_PROTO=LL"] if "PROTO" in vary else []
        summary, seconds = summary_of(RINGSIDE, "tune", "--backend", "nccl", *reach(2), "--vary", vary, *slow_start,
                                      *"-b 4M -e 4M -n 2 -w 0 -c 0 --repeats 3".split())
        print(f"tune {vary}: {summary['verdict']} {summary['findings'][0]['summary']} {seconds:.0f} s",
              summary["tuning"] and summary["tuning"]["candidates"], flush=True)


{"compare": compare_trials, "nccl": nccl_trials}[WHAT]()
