"""What the benchmarks share when they run on the desk of tests/tools/lab."""

import json
import os
import pathlib
import subprocess
import time

LAB = pathlib.Path(os.environ["LAB"])
SSH_CONFIG = os.environ["LAB_SSH_CONFIG"]
os.environ["RINGSIDE_HOME"] = str(LAB / "home")


def on(host: int, command: str) -> None:
    subprocess.run(["ip", "netns", "exec", f"{os.environ['LAB_NS']}{host}", "sh", "-c", command], check=True)


def shape(host: int, megabits: int, burst: str = "64k", interface: str = "data0") -> None:
    on(host, f"tc qdisc replace dev {interface} root tbf rate {megabits}mbit burst {burst} latency 50ms")


def drop(host: int, match: str) -> None:
    on(host, "nft 'add table inet f; add chain inet f i { type filter hook input priority 0; }; "
             f"add rule inet f i {match} drop'")


def reach(hosts: int) -> list[str]:
    return ["--hosts", f"node[1-{hosts}]", "--ssh-config", SSH_CONFIG, "--interface", "data0"]


def summary_of(*command: str) -> tuple[dict, float]:
    """The JSON of a ringside command, and its seconds."""
    began = time.monotonic()
    printed = subprocess.run([*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout
    return json.loads(printed), time.monotonic() - began
