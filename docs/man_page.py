#!/usr/bin/env python3
"""Prints the man page, made from the manual's page on the command line.

Knows the Markdown of that page: headings, paragraphs, lists, tables and indented examples.
"""

import re
import sys
import textwrap
from pathlib import Path

OPENING = r""".TH CROSSLANE 1 "" "crosslane {version}"
.nh
.ad l
.SH NAME
crosslane \- run GPU compute tests on every Vulkan and OpenCL device
.SH SYNOPSIS
.B crosslane
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION"""

CLOSING = r""".SH FILES
These are in the prefix that crosslane was installed or unpacked in.
.TP
.I share/crosslane/spec
the suite
.TP
.I share/crosslane/spec.schema.json
the schema of a spec, for editors
.TP
.I share/doc/crosslane/docs
the manual, with the pages named above"""

# What roff would take for an escape, or would set as a character that no shell knows.
CHARACTERS = str.maketrans({"\\": r"\e", "'": r"\(aq", '"': r"\(dq", "`": r"\(ga", "~": r"\(ti",
                            "^": r"\(ha", "-": r"\-"})


def escape(text: str) -> str:
    return "".join(character if character.isascii() else rf"\[u{ord(character):04X}]"
                   for character in text.translate(CHARACTERS))


def line(text: str) -> str:
    """Running text, on a line that cannot be taken for a request."""
    text = re.sub(r"\[([^][]+)\]\(#[^)]*\)", r"\1", " ".join(text.split()))
    text = re.sub(r"\[([^][]+)\]\(([^)#]+)[^)]*\)", r"\1 (\2)", text)
    parts = [escape(part) for part in re.split(r"`|\*\*", text)]
    parts[1::2] = [rf"\fB{part}\fR" for part in parts[1::2]]
    return r"\&" + "".join(parts)


def table(rows: list[str]) -> list[str]:
    """Each row is a paragraph under its first cell. Several further cells get their headings."""
    headings, _, *body = [[cell.replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", row)[1:-1]]
                          for row in rows]
    # A heading of one word, such as "Option", says nothing that the rows do not.
    lines = [".PP", line(f"{headings[0].strip()}:")] if len(headings[0].split()) > 1 else []
    for tag, *cells in body:
        if len(cells) > 1:
            cells = [f"{heading.strip()}:{cell}" for heading, cell in zip(headings[1:], cells)]
        lines += [".TP", line(tag), "\n.br\n".join(map(line, cells))]
    return lines


def block(text: str) -> list[str]:
    if text.startswith("# "):
        return []
    if text.startswith("## "):
        return [".SH " + line(text[3:].upper())]
    if text.startswith("#"):
        return [".SS " + line(text.lstrip("#"))]
    if text.startswith("|"):
        return table(text.splitlines())
    if text.startswith("    "):
        rows = [r"\&" + escape(row) for row in textwrap.dedent(text).splitlines()]
        return [".IP", ".EX", *rows, ".EE"]
    if text.startswith("- "):
        return [".IP \\(bu 2\n" + line(item) for item in re.split(r"^- ", text, flags=re.M)[1:]]
    return [".PP", line(text)]


def main(page: Path, version: str) -> None:
    print(OPENING.format(version=version))
    for text in re.split(r"\n\n+", page.read_text(encoding="utf-8").strip()):
        for request in block(text):
            print(request)
    print(CLOSING)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
