"""The checks of tests/gpu/check. Runs on the desk of a four-host lab whose hosts share one GPU."""

import json
import os
import pathlib
import re
import signal
import subprocess
import sys
import time

RINGSIDE, CORRUPTING_LIBRARY = sys.argv[1:3]
OTHER_NCCLS = sys.argv[3:]
RECORDINGS = pathlib.Path(__file__).parent.parent / "recordings"
UNCHECKED_IN_PLACE = {"alltoall", "alltoallv", "sendrecv"}
failures = []


def start(hosts, options, task="run"):
    command = [RINGSIDE, task, "--json", "--hosts", f"node[1-{hosts}]", "--ssh-config", os.environ["LAB_SSH_CONFIG"],
               "--interface", "data0", "--backend", "nccl", "--ranks-per-host", "1", *options.split()]
    return time.monotonic(), subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                                              env={**os.environ, "RINGSIDE_HOME": os.environ["LAB"] + "/ringside"})


def finish(started, desk):
    return {**json.loads(desk.communicate()[0]), "exit": desk.returncode, "took": time.monotonic() - started}


def run(hosts, options, task="run"):
    return finish(*start(hosts, options, task))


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


def is_quiet(summary):
    return all(finding["severity"] == "info" for finding in summary["findings"])


def logs_of(summary):
    return "".join(path.read_text(errors="replace") for path in pathlib.Path(summary["run"]).glob("logs/*"))


def check_suspended_rank(shape):
    folder = pathlib.Path(os.environ["LAB"]) / f"suspended{time.monotonic_ns()}"
    started, desk = start(2, f"{shape} -b 1M -e 1M -n 2 -N 0 --stall-timeout 6 --out {folder}")
    events = folder / "events.jsonl"
    while desk.poll() is None and not (events.exists() and '"measured"' in events.read_text()):
        time.sleep(0.1)
    for line in events.read_text().splitlines():
        if line.startswith('{"ready"') and (ready := json.loads(line)["ready"])["rank"] == 6:
            os.kill(ready["pid"], signal.SIGSTOP)
    summary = finish(started, desk)
    first = summary["findings"][0]
    report("a suspended rank is named as rank 6 on node2",
           (first["cause"], first["hosts"], first["ranks"]) == ("rank-stopped", ["node2"], [6]), summary)


def check_shared_gpu(library):
    shape = f"{library} --ranks-per-gpu 4 --ranks-per-host 4"
    check_clean("2 hosts of 4 ranks, all collectives, P2P inside a host", 2, f"{shape} --collective all -b 8 -e 2M -f 64 -n 1 -w 0",
                lambda summary: count_of(summary, "collective") == 11 and summary["ranks"] == 8 and is_quiet(summary)
                and all(row["shared_gpu"] for row in summary["results"]) and not summary["expected"]
                and re.search(r"0\[0\] -> 1\[0\] via P2P", logs_of(summary)) and "via NET/Socket" in logs_of(summary))
    for split, ranks in (("node", 4), ("rail", 2)):
        check_clean(f"split by {split} into groups of {ranks}", 2, f"{shape} --split {split} -b 1M -e 1M -n 2",
                    lambda summary, ranks=ranks: summary["results"][0]["ranks"] == ranks)
    isolated = run(2, shape, "isolate")
    report("isolate passes both hosts, alone and on four rails",
           isolated["exit"] == 0 and isolated["good_hosts"] == ["node1", "node2"]
           and sum(group["stage"] == "alone" for group in isolated["groups"]) >= 2 and len(isolated["groups"]) >= 6, isolated)
    check_suspended_rank(shape)


newest = (0, "")
for choice in ["", *(f"--nccl-library {path}" for path in OTHER_NCCLS)]:
    healthy = run(2, f"{choice} -b 1M -e 1M -n 2")
    version = healthy["hosts"][0]["facts"]["nccl_version"]
    report(f"NCCL {version} raises no warning", is_clean(healthy) and is_quiet(healthy), healthy)
    newest = max(newest, (version, choice))
if newest[0] >= 23200:
    check_clean("nor do its own diagnostics", 2, f"{newest[1]} -b 1M -e 1M -n 2 -x NCCL_RUN_DIAGNOSTICS=1 -x NCCL_RUN_RAS_DIAGNOSTICS=1",
                lambda summary: is_quiet(summary) and "NCCL DIAG" in logs_of(summary))
if newest[0] >= 23000:
    check_shared_gpu(newest[1])
else:
    print("not tried: several ranks a host, which needs NCCL 2.30 or later")

print(f"{len(failures)} failed")
sys.exit(1 if failures else 0)
