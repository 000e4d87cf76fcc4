"""dump_speed.py RINGSIDE RANKS [PEER..]: times `explain` of generated Flight Recorder dumps of 2,000 entries a rank.

The job has groups of 8 inside data-parallel groups, and rank 77 never comes to its last call. PEER is a command that
gets the dumps' folder as its last argument, such as `torchfrtrace -p trace_`.
"""
import json
import os
import pathlib
import pickle
import subprocess
import sys
import tempfile
import time

RINGSIDE, RANKS, PEER = sys.argv[1], int(sys.argv[2]), sys.argv[3:]
CULPRIT, ENTRIES = 77, 2000
FRAMES = [{"name": f"layer{depth}", "filename": f"/srv/model/part{depth}.py", "line": 100 + depth} for depth in range(12)]


def dump_of(rank: int) -> dict:
    groups = [("0", "default_pg", range(RANKS)), (str(1 + rank // 8), "tensor", range(rank // 8 * 8, rank // 8 * 8 + 8)),
              (str(1 + RANKS // 8 + rank % 8), "data", range(rank % 8, RANKS, 8))]
    count = ENTRIES - (2 if rank == CULPRIT else 1 if rank // 8 == CULPRIT // 8 else 0)
    entries = []
    for index in range(count):
        group = 1 + index % 2
        pending = index == count - 1 and rank != CULPRIT
        created = 1_700_000_000_000_000_000 + index * 10_000_000 + rank
        entries.append({
            "frames": list(FRAMES), "record_id": index, "pg_id": group, "process_group": groups[group][:2],
            "thread_name": "python", "thread_id": "1", "collective_seq_id": index // 2 + 1, "p2p_seq_id": 0,
            "op_id": index // 2 + 1, "profiling_name": "nccl:all_reduce", "time_created_ns": created,
            "input_sizes": [[4096, 1024]], "input_dtypes": ["BFloat16"], "output_sizes": [[4096, 1024]],
            "output_dtypes": ["BFloat16"], "state": "scheduled" if pending else "completed",
            "time_discovered_started_ns": None, "time_discovered_completed_ns": None if pending else created + 50_000_000,
            "retired": not pending, "timeout_ms": 600000, "is_p2p": False})
    return {"version": "2.10", "comm_lib_version": "2.28.9", "pg_status": {}, "entries": entries,
            "pg_config": {name: {"name": name, "desc": kind, "ranks": str(list(ranks))} for name, kind, ranks in groups}}


def timed(command: list[str]) -> tuple[bytes, float, float]:
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return printed, time.monotonic() - began, usage.ru_maxrss / 1024


with tempfile.TemporaryDirectory() as folder:
    total = sum(pathlib.Path(folder, f"trace_{rank}").write_bytes(pickle.dumps(dump_of(rank), 2)) for rank in range(RANKS))
    output, seconds, megabytes = timed([RINGSIDE, "explain", "--json", folder])
    finding = json.loads(output)["findings"][0]
    print(f"{RANKS} ranks, {total / 1e6:.0f} MB: {seconds:.2f} s, {megabytes:.0f} MiB; {finding['cause']} {finding['ranks']}")
    if PEER:
        _, theirs, megabytes = timed([*PEER, folder])
        print(f"the peer: {theirs:.1f} s, {megabytes:.0f} MiB; {theirs / seconds:.0f} times as long")
