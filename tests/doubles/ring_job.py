"""One rank of a job that passes blocks round a ring over TCP, with torchrun's variables or Slurm's.

Rank R listens on SUBNET.R+1. It sleeps in place of a step while the file FLAGS/sleep-R exists, and for PAUSE seconds
in each step. With TORCH_NCCL_DEBUG_INFO_PIPE_FILE it answers that pipe with a dump, as PyTorch does.
"""
import os
import pathlib
import pickle
import socket
import threading
import time

rank = int(os.environ.get("RANK", os.environ.get("SLURM_PROCID")))
size = int(os.environ.get("WORLD_SIZE", os.environ.get("SLURM_NTASKS")))
port = int(os.environ["MASTER_PORT"]) + 1
flags = pathlib.Path(os.environ["FLAGS"])
subnet = os.environ.get("SUBNET", "10.78.0")
entries = []


def answer_pipe(path):
    os.mkfifo(path)
    pipe = os.open(path, os.O_RDWR)
    while os.read(pipe, 1):
        group = {"0": {"desc": "default_pg", "ranks": str(list(range(size)))}}
        dump = pickle.dumps({"pg_config": group, "entries": entries[-50:]}, 2)
        pathlib.Path(f"{os.environ['TORCH_FR_DUMP_TEMP_FILE']}{rank}").write_bytes(dump)


if prefix := os.environ.get("TORCH_NCCL_DEBUG_INFO_PIPE_FILE"):
    threading.Thread(target=answer_pipe, args=(f"{prefix}{rank}.pipe",), daemon=True).start()
listener = socket.create_server((f"{subnet}.{rank + 1}", port))
while (following := socket.socket()).connect_ex((f"{subnet}.{(rank + 1) % size + 1}", port)):
    time.sleep(0.05)
previous = listener.accept()[0]
(flags / f"ready-{port - 1}-{rank}").write_text(str(os.getpid()))
while True:
    time.sleep(float(os.environ.get("PAUSE", "0.02")))
    while (flags / f"sleep-{rank}").exists():
        time.sleep(60)
    entries.append({"record_id": len(entries), "process_group": ("0", "default_pg"), "collective_seq_id": len(entries) + 1,
                    "profiling_name": "nccl:all_reduce", "time_created_ns": time.time_ns(), "state": "scheduled",
                    "input_sizes": [[2048]], "input_dtypes": ["Float"]})
    try:
        for _ in range(size - 1):
            following.sendall(bytes(8192))
            if not previous.recv(8192, socket.MSG_WAITALL):
                raise ConnectionError
    except ConnectionError:
        threading.Event().wait()  # as NCCL does for a peer that is gone
    entries[-1]["state"] = "completed"
