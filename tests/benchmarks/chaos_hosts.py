"""How chaos_trials.py finds and harms Ringside's processes on the hosts of a lab."""

import contextlib
import os
import pathlib
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator

from lab_support import LAB, SSH_CONFIG, drop, on


def has_role(command: str, role: str) -> bool:
    if role == "login":
        return command.startswith("sshd: root@")
    words = command.split()
    if words and words[0].endswith("_perf"):
        return role == "rank"
    return len(words) > 1 and words[0].endswith("ringside-agent") and words[1] == ("serve" if role == "agent" else "worker")


class Hosts:
    def processes(self, host: int) -> dict[int, str]:
        raise NotImplementedError

    def agents(self, host: int) -> list[str]:
        """With the programs of another tool."""
        return [command for command in self.processes(host).values() if command.split(" ")[0].endswith(("ringside-agent", "_perf", "orted", "mpirun"))]

    def send(self, host: int, role: str, number: int) -> bool:
        """Signals one process of that role, if there is one. A helper probes the host or tests its paths."""
        raise NotImplementedError

    def cut(self, host: int) -> bool:
        raise NotImplementedError

    def mend(self, host: int) -> None:
        raise NotImplementedError


class NamespaceHosts(Hosts):
    """Those of tests/tools/lab."""

    def processes(self, host: int) -> dict[int, str]:
        space = os.stat(f"/run/netns/{os.environ['LAB_NS']}{host}").st_ino
        found = {}
        for process in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                if (process / "ns/net").stat().st_ino == space:
                    found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")
            except OSError:
                pass  # it has just ended
        return found

    def send(self, host: int, role: str, number: int) -> bool:
        found = [pid for pid, command in self.processes(host).items() if has_role(command, role)]
        if role in ("rank", "helper"):
            found = [pid for pid in found if self.is_rank(pid) == (role == "rank")]
        return any(self.kill(pid, number) for pid in found)

    def kill(self, pid: int, number: int) -> bool:
        try:
            os.kill(pid, number)
        except ProcessLookupError:
            return False
        return True

    def is_rank(self, pid: int) -> bool:
        try:
            return b"NCCL_DEBUG=" in pathlib.Path(f"/proc/{pid}/environ").read_bytes()
        except OSError:
            return False

    def cut(self, host: int) -> bool:
        drop(host, "iifname data0")
        return True

    def mend(self, host: int) -> None:
        on(host, "nft flush ruleset")


class EmulatedHosts(Hosts):
    """Those of tests/tools/rdma-lab and kube-lab, which have kernels of their own."""

    def __init__(self, ports: list[str]) -> None:
        """`ports` are those of the lab's switch that a cut takes down, with {} for the host's number."""
        self.ports = ports

    def set_ports(self, host: int, state: str) -> None:
        for port in self.ports:
            subprocess.run(["ip", "-n", os.environ["LAB_SWITCH"], "link", "set", port.format(host), state], check=True)

    def cut(self, host: int) -> bool:
        self.set_ports(host, "down")
        return True

    def mend(self, host: int) -> None:
        self.set_ports(host, "up")

    def shell(self, host: int, command: str) -> subprocess.CompletedProcess:
        return subprocess.run(["ssh", "-n", "-F", SSH_CONFIG, f"node{host}", command], capture_output=True, text=True, check=False)

    def processes(self, host: int) -> dict[int, str]:
        rows = [line.split(None, 1) for line in self.shell(host, "ps -eo pid=,args=").stdout.splitlines()]
        return {int(pid): command for pid, command in rows}

    def send(self, host: int, role: str, number: int) -> bool:
        """In one login, since each can take 15 s on a busy node."""
        if role == "login":
            return False  # it cannot be told from this one
        is_rank = "grep -q NCCL_DEBUG= /proc/$pid/environ"
        mode, fits = {"agent": ("serve", "true"), "rank": ("worker", is_rank), "helper": ("worker", f"! {is_rank}")}[role]
        return self.shell(host, f"for pid in $(pgrep -f '^[^ ]*ringside-agent {mode}'); do "
                                f"{fits} && kill -{int(number)} $pid && exit; done; false").returncode == 0


@contextlib.contextmanager
def ring_job(hosts: int, pause: float, sleeper: int | None) -> Iterator[list[int]]:
    """A job with a rank on each host of tests/tools/lab, one of which may never take a step. Gives their pids."""
    script = pathlib.Path(__file__).resolve().parents[1] / "doubles/ring_job.py"
    with tempfile.TemporaryDirectory(dir=LAB) as folder:
        flags = pathlib.Path(folder)
        if sleeper is not None:
            (flags / f"sleep-{sleeper}").touch()
        for rank in range(hosts):
            subprocess.run(["ssh", "-n", "-F", SSH_CONFIG, f"node{rank + 1}",
                            f"RANK={rank} WORLD_SIZE={hosts} MASTER_ADDR=node1 MASTER_PORT=29500 FLAGS={flags} PAUSE={pause} "
                            f"setsid -f python3 {script} >/dev/null 2>&1"], check=True)
        ready = [flags / f"ready-29500-{rank}" for rank in range(hosts)]
        deadline = time.monotonic() + 30
        while not all(one.exists() and one.read_text() for one in ready) and time.monotonic() < deadline:
            time.sleep(0.05)
        pids = [int(one.read_text()) for one in ready]
        try:
            yield pids
        finally:
            for pid in pids:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
