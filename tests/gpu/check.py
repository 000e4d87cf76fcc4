"""The checks of tests/gpu/check. Runs on the desk of a four-host lab whose hosts share one GPU."""

import json
import os
import pathlib
import subprocess
import sys
import time

RINGSIDE, CORRUPTING_LIBRARY = sys.argv[1:3]
RECORDINGS = pathlib.Path(__file__).parent.parent / "recordings"
UNCHECKED_IN_PLACE = {"alltoall", "alltoallv", "sendrecv"}
failures = []


def run(hosts, options):
    command = [RINGSIDE, "run", "--json", "--hosts", f"node[1-{hosts}]", "--ssh-config", os.environ["LAB_SSH_CONFIG"],
               "--interface", "data0", "--backend", "nccl", "--ranks-per-host", "1", *options.split()]
    started = time.monotonic()
    done = subprocess.run(command, capture_output=True, text=True, check=False,
                          env={**os.environ, "RINGSIDE_HOME": os.environ["LAB"] + "/ringside"})
    return {**json.loads(done.stdout), "exit": done.returncode, "took": time.monotonic() - started}


def report(name, holds, summary):
    print("ok  " if holds else "FAIL", f"{name} ({len(summary['results'])} results, {summary['took']:.1f} s)", flush=True)
    if not holds:
        failures.append(name)
        wrong = [row for row in summary["results"] if row["wrong"]]
        print(json.dumps({"findings": summary["findings"], "error": summary.get("error"), "wrong": wrong[:4]})[:1500])


def is_clean(summary):
    def is_right(row):
        return row["wrong"] == (None if row["in_place"] and row["collective"] in UNCHECKED_IN_PLACE else 0)

    on_gpu = all(finding["cause"] != "validated-on-host" for finding in summary["findings"])
    return summary["exit"] == 0 and on_gpu and summary["results"] and all(map(is_right, summary["results"]))


def check_shapes(summary, ranks):
    for path in sorted(RECORDINGS.glob(f"ranks{ranks}-*.log")):
        collective = path.stem.split("-")[1]
        rows = [line.split() for line in path.read_text().splitlines()]
        theirs = [(int(row[0]), int(row[1])) for row in rows if len(row) > 8 and row[0].isdigit()]
        ours = [(row["size_bytes"], row["count"]) for row in summary["results"]
                if row["collective"] == collective and not row["in_place"]]
        report(f"sizes and counts equal {path.name}", theirs and ours == theirs, summary)


def check_clean(name, hosts, options, condition=lambda summary: True):
    summary = run(hosts, options)
    report(name, is_clean(summary) and condition(summary), summary)
    return summary


def count_of(summary, key):
    return len({row[key] for row in summary["results"]})


for host_count in (2, 4):
    every = check_clean(f"eleven collectives on {host_count} hosts", host_count, "--collective all -b 8 -e 2M -f 8 -n 2 -w 1",
                        lambda summary: count_of(summary, "collective") == 11)
check_shapes(every, 4)
check_shapes(check_clean("three hosts, half", 3,
                         "--collective all_gather,alltoall,reduce_scatter -b 1000 -e 1000000 -f 10 -d half -n 1 -w 0"), 3)
check_clean("every type and reduction", 3, "-d all -o all -b 100K -e 100K -n 1 -w 0",
            lambda summary: count_of(summary, "type") >= 9 and count_of(summary, "redop") >= 4)
check_clean("one rank, every type and reduction", 1, "--collective all -d all -o all -b 1M -e 1M -n 1")
check_clean("every root", 3, "--collective broadcast,reduce,scatter,gather -r all -b 64K -e 64K -n 1 -w 0",
            lambda summary: count_of(summary, "root") == 3)
check_clean("CUDA graphs", 2, "--collective all -G 2 -b 1M -e 1M -n 2")
check_clean("registered buffers, aggregated, percentiles", 2, "--collective all_reduce,sendrecv -R 1 -m 2 -I 1 -b 1M -e 1M -n 3",
            lambda summary: all(row["percentiles"] for row in summary["results"]))
check_clean("symmetric windows", 2, "-R 2 -b 1M -e 1M -n 2")
check_clean("one group for each node", 2, "--split node -b 1M -e 1M -n 2", lambda summary: summary["results"][0]["ranks"] == 1)

spoilt = run(2, f"--nccl-library {CORRUPTING_LIBRARY} -b 1M -e 1M -n 2")
report("a corrupted buffer is caught, on node2",
       spoilt["exit"] == 1 and [row["wrong"] for row in spoilt["results"]] == [1, 1]
       and (spoilt["findings"][0]["cause"], spoilt["findings"][0]["hosts"]) == ("data-corruption", ["node2"]), spoilt)

print(f"{len(failures)} failed")
sys.exit(1 if failures else 0)
