#!/usr/bin/env python3
"""Writes a file's bytes as a C array, so that the binary runs without its source tree."""

import re
import sys
from pathlib import Path


def main(source: Path, header: Path) -> None:
    name = re.sub(r"\W", "_", source.name)
    characters = ",".join(f"'\\x{byte:02x}'" for byte in source.read_bytes() + b"\0")
    header.write_text(f"static const char {name}[] = {{{characters}}};\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
