#!/usr/bin/env python3
"""explain_speed.py RINGSIDE [MEGABYTES]: times `ringside explain` beside awk on generated logs of several kinds."""

import pathlib
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

RINGSIDE = sys.argv[1]
SIZE = int(sys.argv[2] if len(sys.argv) > 2 else 1000) * 1000 * 1000
RECORDINGS = pathlib.Path(__file__).parent.parent / "recordings"
dice = random.Random(1)


def repeated(name: str) -> Callable[[], str]:
    text = (RECORDINGS / name).read_text()
    return lambda: text


def calls() -> str:
    rank = dice.randrange(512)
    return (f"gpu{rank // 8}:{1000 + rank}:{1000 + rank} [{rank % 8}] NCCL INFO AllReduce: opCount {dice.getrandbits(24) + 5000:x} "
            f"sendbuff 0x{dice.getrandbits(47):x} recvbuff 0x{dice.getrandbits(47):x} count 1024 datatype 7 op 0 root 0 "
            f"comm 0x55d0 [nranks=512] stream 0x{dice.getrandbits(47):x}\n")


def training() -> str:
    return (f"[rank{dice.randrange(64)}]: 2026-03-04 10:20:30,{dice.randrange(1000):03} INFO step {dice.getrandbits(20)} | "
            f"loss {dice.random():.4f} | lr {dice.random():.2e} | GPU memory {dice.randrange(80000)} MiB\n")


def write(path: pathlib.Path, size: int, piece: Callable[[], str]) -> None:
    block = bytearray()
    while len(block) < min(size, 20_000_000):
        block += piece().encode()
    with path.open("wb") as log:
        for _ in range(round(size / len(block))):
            log.write(block)


def timed(*command: str) -> tuple[float, int]:
    """The best of three, in seconds, and the peak memory in MB."""
    results = []
    for _ in range(3):
        started = time.monotonic()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        results.append((time.monotonic() - started, int(done.stderr.split()[-1]) // 1000))
    return min(results)


with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder) / "big.log"
    for kind, piece in [("healthy runs, repeated", repeated("healthy-2.log")), ("verbose runs, repeated", repeated("verbose-4.log")),
                        ("COLL lines of 512 ranks", calls), ("a training log", training)]:
        write(path, SIZE // 10, piece)
        tenth, _ = timed(RINGSIDE, "explain", str(path))
        write(path, SIZE, piece)
        (ours, memory), (awk, _) = timed(RINGSIDE, "explain", str(path)), timed("awk", "{n+=NF}", str(path))
        print(f"{kind}: {ours:.2f} s, awk {awk:.2f} s, ratio {ours / awk:.2f}, {memory} MB; a tenth takes {tenth:.2f} s", flush=True)
    path.write_bytes(b"x" * 100_000_000)
    print("one line of 100 MB: {:.2f} s, {} MB".format(*timed(RINGSIDE, "explain", str(path))))
