#!/usr/bin/env python3
"""kubernetes_trials.py RINGSIDE [TRIAL..]: tasks, faults and clean-up on a real cluster. Run it under tests/tools/kube-lab 2."""

import json
import os
import pathlib
import signal
import subprocess
import sys
import tempfile
import time

from lab_support import LAB, summary_of

RINGSIDE = sys.argv[1]
IMAGE = os.environ["LAB_IMAGE"]
SMALL = ["--backend", "tcp", "-b", "64K", "-e", "64K", "-n", "2", "--stall-timeout", "90"]
PODS = ["--transport", "kubernetes", "--image", IMAGE, "--nodes", "2", *SMALL]
failures: list[str] = []


def kubectl(*words: str, manifest: dict | None = None) -> str:
    return subprocess.run(["kubectl", *words], input=json.dumps(manifest), text=True, stdout=subprocess.PIPE, check=True).stdout


def seconds_until(condition, limit: float = 150) -> float:
    began = time.monotonic()
    while not condition() and time.monotonic() - began < limit:
        time.sleep(1)
    return time.monotonic() - began


def note(trial: str, right: bool, detail: str) -> None:
    print(f"{'ok   ' if right else 'WRONG'} {trial}: {detail}", flush=True)
    if not right:
        failures.append(trial)


def expect(trial: str, summary: dict, cause: str = "", hosts: tuple[str, ...] = ()) -> None:
    errors = [one for one in summary.get("findings", []) if one["severity"] == "error"]
    found = [(one["cause"], tuple(one["hosts"])) for one in errors]
    right = found == [(cause, hosts)] if cause else summary.get("status") == "passed"
    note(trial, right, f"{summary.get('status', summary)} {found} {' '.join(one['summary'] for one in errors)}")


def ringside(*words: str) -> dict:
    return summary_of(RINGSIDE, *words)[0]


def expect_none_left(trial: str, limit: float) -> None:
    seconds = seconds_until(lambda: not kubectl("get", "pods,jobs", "-l", "ringside/run", "-o", "name"))
    note(trial, seconds <= limit, f"nothing left after {seconds:.0f} s")


def endless(*words: str, until: str = '"measured"') -> subprocess.Popen:
    events = pathlib.Path(tempfile.mkdtemp(dir=LAB)) / "run/events.jsonl"
    desk = subprocess.Popen([RINGSIDE, "run", *words, "-N", "0", "--json", "--out", events.parent], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    seconds_until(lambda: desk.poll() is not None or (events.exists() and until in events.read_text()))
    return desk


def pod_on(node: str) -> str:
    return kubectl("get", "pods", "-l", "ringside/run", f"--field-selector=spec.nodeName={node}", "-o", "jsonpath={.items[0].metadata.name}")


def make_job(name: str, container, **spec) -> None:
    for rank in (0, 1):
        kubectl("create", "-f", "-", manifest={
            "apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"{name}-{rank}", "labels": {"training.kubeflow.org/job-name": name}},
            "spec": {"nodeName": f"node{rank + 1}", "terminationGracePeriodSeconds": 0, **spec,
                     "containers": [{"name": "main", "image": IMAGE, **container(rank)}]}})
    kubectl("wait", "--for=condition=Ready", "--timeout=150s", f"pod/{name}-0", f"pod/{name}-1")


def tasks() -> None:
    for task in ("run", "check", "isolate"):
        expect(task, ringside(task, *PODS, *(["--tolerance", "95"] if task == "isolate" else [])))
        expect_none_left(f"after {task}", 30)


def attach() -> None:
    ring = pathlib.Path(__file__).resolve().parents[1] / "doubles/ring_job.py"
    make_job("llm", lambda rank: {
        "command": ["sh", "-c", f"RANK={rank} WORLD_SIZE=2 MASTER_PORT=29500 FLAGS=/tmp SUBNET=10.77.0 PAUSE=0.5 /host/usr/sbin/chroot /host /usr/bin/python3 {ring} & wait"],
        "volumeMounts": [{"name": "host", "mountPath": "/host"}]}, hostNetwork=True, volumes=[{"name": "host", "hostPath": {"path": "/"}}])
    kubectl("exec", "llm-1", "--", "sh", "-c", "until [ -s /host/tmp/ready-29500-1 ]; do sleep 1; done")
    expect("attach, healthy", ringside("attach", "--job", "llm", "--stall-timeout", "60"))
    kubectl("exec", "llm-1", "--", "sh", "-c", "kill -STOP $(cat /host/tmp/ready-29500-1)")
    expect("attach, suspended", ringside("attach", "--selector", "training.kubeflow.org/job-name=llm", "--stall-timeout", "60"), "rank-stopped", ("node2",))
    kubectl("delete", "pods", "llm-0", "llm-1", "--wait=false")


def read_only() -> None:
    make_job("locked", lambda _: {"securityContext": {"runAsUser": 1000, "readOnlyRootFilesystem": True}})
    expect("inside read-only pods", ringside("run", "--transport", "kubectl", "--hosts", "locked-0,locked-1", *SMALL))
    note("their termination log", kubectl("exec", "locked-0", "--", "cat", "/dev/termination-log") == "", "is empty again")
    expect("copies of them", ringside("run", "--transport", "kubernetes", "--like", "locked", "--nodes", "2", *SMALL))
    expect("a missing pod", ringside("run", "--transport", "kubectl", "--hosts", "gone", *SMALL), "pod-deleted", ("gone",))
    kubectl("delete", "pods", "locked-0", "locked-1", "--wait=false")


def endings() -> None:
    for name, number, limit, words, until in (
            ("Ctrl-C", signal.SIGINT, 30, [], '"measured"'), ("kill -9", signal.SIGKILL, 90, [], '"measured"'),
            ("kill -9 while pending", signal.SIGKILL, 90, ["--hosts", "node[1-2]", "--gpus-per-node", "9", "--wait", "1h"], '"pending"')):
        desk = endless(*PODS, *words, until=until)
        desk.send_signal(number)
        desk.communicate()
        expect_none_left(name, limit)


def refusals() -> None:
    one = ["run", "--transport", "kubernetes", "--hosts", "node2", "--ranks-per-host", "2", *SMALL]
    expect("pending", ringside(*one, "--image", IMAGE, "--gpus-per-node", "9", "--wait", "3"), "pod-pending", ("node2",))
    expect("bad image", ringside(*one, "--image", "localhost/absent:1"), "pod-image-failed", ("node2",))
    kubectl("create", "namespace", "strict")
    kubectl("label", "namespace", "strict", "pod-security.kubernetes.io/enforce=restricted")
    strict = [*one, "--image", IMAGE, "--namespace", "strict"]
    seconds_until(lambda: kubectl("-n", "strict", "get", "serviceaccounts", "-o", "name"))
    expect("policy", ringside(*strict), "pod-refused", ("node2",))
    expect("--restricted", ringside(*strict, "--restricted"))
    kubectl("-n", "strict", "create", "quota", "few", "--hard=requests.nvidia.com/gpu=4")
    time.sleep(2)
    expect("quota", ringside(*strict, "--restricted"), "pod-refused", ("node2",))
    config = json.loads(kubectl("config", "view", "--raw", "-o", "json"))
    config["users"][0]["user"]["as"] = "visitor"
    (LAB / "visitor").write_text(json.dumps(config))
    expect("denied right", summary_of("env", f"KUBECONFIG={LAB / 'visitor'}", RINGSIDE, "run", *PODS)[0], "kubernetes-right-missing")


def losses() -> None:
    def evict(pod: str) -> None:
        kubectl("create", "--raw", f"/api/v1/namespaces/default/pods/{pod}/eviction", "-f", "-",
                manifest={"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}})

    def fill_memory(pod: str) -> None:
        subprocess.run(["kubectl", "exec", pod, "--", "tail", "/dev/zero"], stderr=subprocess.DEVNULL)

    limit = json.dumps({"spec": {"containers": [{"resources": {"limits": {"memory": "100Mi"}}}]}})
    for cause, fault in (("pod-deleted", lambda pod: kubectl("delete", "pod", pod, "--wait=false")), ("pod-evicted", evict), ("pod-out-of-memory", fill_memory)):
        desk = endless(*PODS, "--overrides", limit)
        fault(pod_on("node2"))
        expect(cause, json.loads(desk.communicate(timeout=150)[0]), cause, ("node2",))
        expect_none_left(f"after {cause}", 30)


for chosen in sys.argv[2:] or ["tasks", "attach", "read_only", "refusals", "losses", "endings"]:
    globals()[chosen]()
sys.exit(1 if failures else 0)
