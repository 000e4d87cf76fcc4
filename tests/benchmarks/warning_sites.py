"""Prints the share of a library's warning and error sites that Ringside classes.

    tests/benchmarks/warning_sites.py RINGSIDE KIND SOURCE_FOLDER [--list]

KIND is nccl, rccl, aws-ofi-nccl, libfabric, nvshmem, ucx or pytorch. Each site's format string is filled with sample
values and given the library's own prefix. `ringside causes --classify` then says whether the line is a cause, a
consequence or harmless. A line that only a catch-all for its library matches is counted apart, and is not classed.
--list prints the sites that are not classed.
"""

import collections
import pathlib
import re
import subprocess
import sys

NCCL_PREFIX = "node1:41:42 [0] {file}:7 NCCL WARN "
KINDS = {
    "nccl": ("WARN|ATTN", NCCL_PREFIX),
    "rccl": ("WARN", NCCL_PREFIX),
    "aws-ofi-nccl": ("NCCL_OFI_WARN", "node1:41:42 [0] function:7 NCCL WARN NET/OFI "),
    "libfabric": (r"EFA_WARN(?:_\w+)?|CXIP_(?:WARN|FATAL)|[RT]XC_(?:WARN|FATAL)", "libfabric:41:1700000000::{provider}:core:function():7<warn> "),
    "nvshmem": (r"NVSHMEMI_\w*(?:ERROR|WARN)_\w+", "/nvshmem/src/{file}:7: non-zero status: 7 "),
    "ucx": ("ucs_(?:error|fatal|warn)", "[1700000000.1] [node1:41:0] {file}:7 UCX  {level} "),
    "pytorch": (r"C10D_(?:ERROR|WARNING|THROW_ERROR)|LOG\((?:ERROR|WARNING)\)|(?:logger|log)\.(?:error|warning|exception)", "[E101 00:00:00.0 {file}:7] [c10d] "),
}
STRING = r'"(?:[^"\\\n]|\\.)*"'
CONVERSION = re.compile(r"%[-#0 +]*[\d*]*(?:\.[\d*]+)?(?:hh|h|ll|l|z|j)?([a-zA-Z])|\{\w*\}")


def message_of(call: str) -> str:
    """The first run of string literals, with sample values for its conversions."""
    run = re.search(rf"{STRING}(?:\s*(?:{STRING}|PRI\w+|\\))*", call)
    text = "".join("d" if part.startswith("PRI") else part[1:-1] for part in re.findall(rf"{STRING}|PRI\w+", run[0] if run else ""))
    text = CONVERSION.sub(lambda found: {"s": "text", "m": "text", "p": "0x10"}.get(found[1], "3"), text)
    return re.sub(r"\\[nt]", " ", text).replace('\\"', '"').replace("%%", "%").strip()


def sites_in(folder: pathlib.Path, kind: str) -> list[str]:
    macros, prefix = KINDS[kind]
    call = re.compile(rf"(?<!\w)({macros})\s*(?:\(|<<)((?:{STRING}|[^;\"])*)")
    lines = []
    for path in sorted(folder.rglob("*")):
        if path.suffix not in {".c", ".cc", ".cpp", ".cu", ".h", ".hpp", ".inl", ".py"}:
            continue
        for found in call.finditer(path.read_text(errors="replace")):
            message = message_of(found[2])
            if re.search(r"[A-Za-z]{3}", message.replace("text", "")):  # others only pass on text from elsewhere
                lines.append(prefix.format(file=path.relative_to(folder), provider="cxi" if "cxi" in path.parts else "efa",
                                           level="WARN" if found[1] == "ucs_warn" else "ERROR") + message)
    return lines


def main() -> None:
    ringside, kind, folder = sys.argv[1:4]
    lines = sites_in(pathlib.Path(folder), kind)
    answer = subprocess.run([ringside, "causes", "--classify"], input="\n".join(lines) + "\n", text=True, check=True, capture_output=True)
    classes = [row.split("\t")[0] for row in answer.stdout.splitlines()]
    counts = collections.Counter(classes)
    classed = counts["cause"] + counts["consequence"] + counts["harmless"]
    if "--list" in sys.argv:
        print(*(line for line, name in zip(lines, classes) if name in {"component", "unknown"}), sep="\n")
    print(f"{classed} of {len(lines)} sites classed: {100 * classed / max(len(lines), 1):.1f}%", dict(counts))


if __name__ == "__main__":
    main()
