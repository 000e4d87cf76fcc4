"""attach_trials.py RINGSIDE TRAIN.PY TRIAL...: inside `tests/tools/lab 4`, tries Ringside on real PyTorch jobs.

TRAIN.PY takes a fault and a rank, and goes wrong at step 5. A TRIAL is one of its faults, with +pipe to give the job a
dump pipe, or healthy, slow, watch-cost, watch-hang or replay. BACKEND=gloo needs no GPU; PYTHON has PyTorch.
"""
import collections
import contextlib
import json
import math
import os
import pathlib
import pickle
import signal
import statistics
import subprocess
import sys
import tempfile
import time

RINGSIDE, TRAIN, *TRIALS = sys.argv[1:]
PACED = str(pathlib.Path(__file__).resolve().with_name("paced_job.py"))
CONFIG = os.environ["LAB_SSH_CONFIG"]
HOSTS = ["--hosts", "node[1-4]", "--ssh-config", CONFIG, "--json"]
BACKEND = os.environ.get("BACKEND", "nccl")


def on_host(host, *command):
    return subprocess.run(["ip", "netns", "exec", f"{os.environ['LAB_NS']}{host}", *command], check=False)


def job_processes(mark):
    for process in pathlib.Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"TRIAL={mark}".encode() in (process / "environ").read_bytes():
                yield int(process.name)


@contextlib.contextmanager
def job(script, *arguments, until="step 4", **variables):
    with tempfile.TemporaryDirectory() as folder:
        variables = {"TRIAL": folder, "BACKEND": BACKEND, "TIMEOUT": 600, "FAULT_FLAG": f"{folder}/fault",
                     "NCCL_SOCKET_IFNAME": "data0", "GLOO_SOCKET_IFNAME": "data0", "OMP_NUM_THREADS": 1,
                     "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""), **variables}
        log = pathlib.Path(folder, "node1.log")
        launchers = []
        for node in range(4):
            with open(f"{folder}/node{node + 1}.log", "w", encoding="utf-8") as output:
                launchers.append(subprocess.Popen(
                    ["ssh", "-n", "-F", CONFIG, f"node{node + 1}", "env",
                     *(f"{name}={str(value).replace('FOLDER', folder)}" for name, value in variables.items()),
                     os.environ.get("PYTHON", sys.executable), "-m", "torch.distributed.run", "--nnodes", "4", "--node-rank",
                     str(node), "--master-addr", "node1", script, *arguments], stdout=output, stderr=output))
        try:
            while until not in log.read_text() and launchers[0].poll() is None:
                time.sleep(0.05)
            if launchers[0].poll():
                sys.exit(log.read_text()[-1500:])
            yield pathlib.Path(folder), launchers
        finally:
            for pid in job_processes(folder):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            for launcher in launchers:
                launcher.wait()


def ringside(*arguments):
    start = time.time()
    done = subprocess.run([RINGSIDE, *map(str, arguments)], capture_output=True, text=True, check=False)
    return done.returncode, json.loads(done.stdout), time.time() - start


def first_finding(summary):
    first = (summary["findings"] or [{"cause": "none", "hosts": [], "ranks": [], "summary": ""}])[0]
    return f"{first['cause']} {first['hosts']} {first['ranks']}: {first['summary']}"


PIPE = {"TORCH_NCCL_DEBUG_INFO_PIPE_FILE": "FOLDER/pipe_", "TORCH_FR_DUMP_TEMP_FILE": "FOLDER/dump_",
        "TORCH_NCCL_TRACE_BUFFER_SIZE": 2000, "TORCH_NCCL_ENABLE_TIMING": 1}


def fault(trial):
    name, _, pipe = trial.partition("+")
    with job(TRAIN, name, "2", **(PIPE if pipe else {})) as (folder, launchers):
        if name.endswith("network"):
            while not (folder / "fault").exists() and launchers[0].poll() is None:
                time.sleep(0.02)
            on_host(3, "nft", "add table inet t; add chain inet t i { type filter hook input priority 0; };"
                    "add rule inet t i iifname data0 meta length > 600 drop")
        time.sleep(2)
        status, summary, seconds = ringside("attach", *HOSTS)
        running = sum(launcher.poll() is None for launcher in launchers)
        again = ringside("explain", "--json", summary["run"])[1] if status == 1 else summary
        if name.endswith("network"):
            on_host(3, "nft", "delete table inet t")
    same = first_finding(again) == first_finding(summary)
    return f"exit {status} in {seconds:.1f} s, {running} of 4 still run, explain agrees: {same}; {first_finding(summary)}"


def looks(count):
    results = [ringside("attach", *HOSTS) for _ in range(count)]
    alarms = [first_finding(summary) for status, summary, _ in results if status != 0 or summary["findings"]]
    return f"{len(alarms)} alarms in {count} looks of up to {max(one[2] for one in results):.1f} s {alarms}"


def healthy():
    with job(TRAIN, "healthy", "0", STEPS=10**9):
        return looks(20)


def slow():
    with job(PACED, until="step 0", STEPS=10**9, PAUSE=4):
        paused = looks(10)
    on_host(3, *"tc qdisc add dev data0 root tbf rate 2mbit burst 16k latency 200ms".split())
    with job(TRAIN, "healthy", "0", until="step 0", STEPS=10**9):
        shaped = looks(10)
    on_host(3, *"tc qdisc del dev data0 root".split())
    return f"a rank that sleeps 4 s a step: {paused}; a link of 2 Mbit/s: {shaped}"


def watch_cost():
    rates = {False: [], True: []}
    with job(PACED, STEPS=10**9) as (folder, _):
        for watched in [False, True, True, False] * 3:
            watch = watched and subprocess.Popen([RINGSIDE, "attach", "--watch", *HOSTS], stdout=subprocess.DEVNULL,
                                                 stderr=subprocess.DEVNULL)
            time.sleep(2 if watch else 0.5)
            start = time.time()
            time.sleep(6)
            lines = (folder / "node1.log").read_text().splitlines()[:-1]
            times = [at for at in (float(line.split()[2]) for line in lines if line.startswith("step")) if at > start]
            rates[watched].append((times[-1] - times[0]) / (len(times) - 1) * 1e3)
            if watch:
                watch.send_signal(signal.SIGINT)
                watch.wait()
    alone, watched = (statistics.mean(rates[side]) for side in (False, True))
    error = math.hypot(*(statistics.stdev(side) / math.sqrt(len(side)) for side in rates.values()))
    return f"{alone:.3f} ms a step alone, {watched:.3f} watched: {watched / alone - 1:+.2%} ± {error / alone:.2%}"


def watch_hang():
    with job(PACED, STEPS=10**9, PAUSE=0.1, **PIPE) as (folder, _):
        with subprocess.Popen([RINGSIDE, "attach", "--watch", *HOSTS], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watch:
            time.sleep(6)
            waited = watch.poll() is None
            for pid in job_processes(folder):
                if b"\0RANK=3\0" in pathlib.Path(f"/proc/{pid}/environ").read_bytes():
                    os.kill(pid, signal.SIGSTOP)
            start = time.time()
            summary = json.load(watch.stdout)
    return f"stayed on: {waited}; exit {watch.returncode} {time.time() - start:.1f} s after the hang; {first_finding(summary)}"


def replay():
    lines = []
    with job(PACED, until="never", STEPS=12, PAUSE=0.1, DUMPS="FOLDER", NCCL_DEBUG="INFO", NCCL_DEBUG_SUBSYS="INIT,COLL",
             TORCH_NCCL_TRACE_BUFFER_SIZE=2000, TORCH_NCCL_ENABLE_TIMING=1) as (folder, launchers):
        for launcher in launchers:
            launcher.wait()
        lines.append("late: " + first_finding(ringside("explain", "--json", folder)[1]))
        # Our own job wrote it.
        entries = pickle.loads((folder / "trace_0").read_bytes())["entries"]
        recorded = collections.Counter((entry["profiling_name"].split(":")[1].split()[0],
                                        max(sum(map(math.prod, entry[side])) for side in ("input_sizes", "output_sizes"))
                                        * (2 if entry["input_dtypes"] == ["BFloat16"] else 4)) for entry in entries)
        lines.append(f"rank 0 recorded {sorted(recorded.items())}")
        for source, pattern in (("dumps", "trace_*"), ("COLL lines", "*.log")):
            (folder / source).mkdir()
            for file in folder.glob(pattern):
                file.rename(folder / source / file.name)
            status, summary, _ = ringside("run", "--replay", folder / source, "--interface", "data0", *HOSTS)
            rows = sorted((row["collective"], row["size_bytes"], row["wrong"]) for row in summary["results"])
            groups = [(group["name"], group["calls"]) for group in (summary.get("replay") or {"groups": []})["groups"]]
            lines.append(f"from {source}: exit {status}, {rows}, {groups}; {first_finding(summary)}")
    return "\n  ".join(lines)


for one in TRIALS:
    others = {"healthy": healthy, "slow": slow, "watch-cost": watch_cost, "watch-hang": watch_hang, "replay": replay}
    print(f"{one}:", others[one]() if one in others else fault(one), flush=True)
