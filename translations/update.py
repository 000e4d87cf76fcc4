#!/usr/bin/env python3
"""update.py [--check]: brings the Qt Linguist files here up to date with the source.

lupdate would see only tr(); the findings and the report are made in core, without Qt. With --check nothing is
written, and a string that is untranslated, gone, or has other placeholders than its source is an error.
"""

import json
import pathlib
import re
import sys
import xml.etree.ElementTree as ElementTree
from typing import Iterator
from xml.sax.saxutils import escape

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parent
LITERALS = r'((?:"(?:[^"\\]|\\.)*"\s*)+)'
MARKED = re.compile(r"\b(?:tr|phrase|localText|translatable|fail|note)\(\s*" + LITERALS)
SETTING_HELP = re.compile(r'\bsetting\(\s*(?:"[^"]*",\s*){3}' + LITERALS)
SETTING_LABEL = re.compile(SETTING_HELP.pattern + r',\s*' + LITERALS)
CAUSE_TEXT = re.compile(r"^[ -]*(?:title|summary|confirm|fix|says): (.+)$", re.MULTILINE)
NOTICE = "Model-translated. Made by update.py; edit it with Qt Linguist."


def cpp_text(literals: str) -> str:
    return "".join(json.loads(part.replace("\\'", "'")) for part in re.findall(r'"(?:[^"\\]|\\.)*"', literals))


def yaml_text(scalar: str) -> str:
    if scalar.startswith("'"):
        return scalar[1:-1].replace("''", "'")
    return json.loads(scalar) if scalar.startswith('"') else scalar


def sources() -> Iterator[tuple[str, str]]:
    for folder, context in (("app/gui", "Window"), ("core", "Core")):
        for path in sorted((ROOT / folder).rglob("*.[ch]*")):
            code = path.read_text(encoding="utf-8")
            for literals in MARKED.findall(code) + SETTING_HELP.findall(code) + [label for _, label in SETTING_LABEL.findall(code)]:
                yield context, cpp_text(literals)
    for path in sorted((ROOT / "resources").glob("c*s/*.yaml")):
        for scalar in CAUSE_TEXT.findall(path.read_text(encoding="utf-8")):
            yield "Causes", yaml_text(scalar)
    for path in sorted((ROOT / "resources").glob("pr*/*.yaml")):
        for scalar in re.findall(r"^description: (.+)$", path.read_text(encoding="utf-8"), re.MULTILINE):
            yield "Examples", yaml_text(scalar)
    for line in (ROOT / "resources/variables.tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            yield "Variables", "".join(line.split("\t")[6:7])


def wanted() -> dict[str, str]:
    contexts: dict[str, str] = {}
    for context, text in sources():
        if re.search("[A-Za-z]{2}", text):
            contexts.setdefault(text, context)
    return contexts


def read(path: pathlib.Path) -> dict[str, str]:
    return {message.findtext("source", ""): message.findtext("translation", "")
            for message in ElementTree.parse(path).iter("message") if message.find("translation[@type]") is None}


def write(path: pathlib.Path, contexts: dict[str, str], known: dict[str, str]) -> None:
    language = path.stem.partition("_")[2]
    lines = ['<?xml version="1.0" encoding="utf-8"?>', "<!DOCTYPE TS>", f'<TS version="2.1" language="{language}">']
    for name in dict.fromkeys(contexts.values()):
        lines += ["<context>", f"    <name>{name}</name>", f"    <comment>{NOTICE}</comment>"]
        for text in (text for text, context in contexts.items() if context == name):
            mark = "" if known.get(text) else ' type="unfinished"'
            lines.append(f"    <message><source>{escape(text)}</source>"
                         f"<translation{mark}>{escape(known.get(text, ''))}</translation></message>")
        lines.append("</context>")
    path.write_text("\n".join([*lines, "</TS>", ""]), encoding="utf-8")


def problems(contexts: dict[str, str], known: dict[str, str]) -> Iterator[str]:
    for text in contexts:
        if not known.get(text):
            yield f"no translation: {text!r}"
        elif set(re.findall(r"%\d", text)) != set(re.findall(r"%\d", known[text])):
            yield f"other placeholders: {text!r}"
    yield from (f"no longer in the source: {text!r}" for text in known if text not in contexts)


def main() -> int:
    contexts = wanted()
    found = []
    for path in sorted(HERE.glob("ringside_*.ts")):
        if "--check" not in sys.argv:
            write(path, contexts, read(path))
        found += [f"{path.name}: {problem}" for problem in problems(contexts, read(path))]
    print("\n".join(found) or f"all {len(contexts)} strings are translated")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
