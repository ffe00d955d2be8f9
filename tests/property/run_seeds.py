#!/usr/bin/python3
"""Writes the property tests of a range of seeds as specs, and runs them.

    tests/property/run_seeds.py 0 1000 /tmp/seeds --driver "$(ci/drivers intel)"

Each seed gives an expression or a struct. Ten seeds share a kernel, and
a failure names the member of the one at fault; give that seed alone to get a spec with no other.
Options that are not listed here go to `crosslane run`.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import yaml

import expressions
import structs

FAMILIES = {"expressions": expressions, "structs": structs}
# A seed's remainder picks its family and variant. Those that cost more to compile come less often.
MIX = [
    *["expressions.words"] * 3, *["expressions.wide", "expressions.halves"] * 2,
    *["structs.std430", "structs.std140", "structs.scalar"] * 2, "structs.opencl", "structs.native",
    "expressions.subgroups",
]
SEEDS_IN_A_KERNEL = 10


class Dumper(yaml.CSafeDumper):
    def represent_text(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


Dumper.add_representer(str, Dumper.represent_text)


def write_specs(seeds, folder):
    """What a seed gives does not depend on the range that it is in."""
    for name in dict.fromkeys(MIX):
        family, variant = name.split(".")
        chosen = [seed for seed in seeds if MIX[seed % len(MIX)] == name]
        for start in range(0, len(chosen), SEEDS_IN_A_KERNEL):
            batch = chosen[start:start + SEEDS_IN_A_KERNEL]
            path = folder / family / variant / f"from{batch[0]}.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(yaml.dump(FAMILIES[family].spec(batch, variant), Dumper=Dumper,
                                      sort_keys=False, width=1 << 20))


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="how many seeds")
    parser.add_argument("folder", type=Path, help="a new or empty folder for the specs")
    arguments, options = parser.parse_known_args()
    if arguments.folder.exists() and any(arguments.folder.iterdir()):
        parser.error(f"{arguments.folder} is not empty")
    seeds = range(arguments.first, arguments.first + arguments.count)
    write_specs(seeds, arguments.folder)
    build = Path(os.environ.get("CROSSLANE_BUILD", Path(__file__).resolve().parents[2] / "build"))
    return subprocess.run([build / "crosslane", "run", arguments.folder, *options]).returncode


if __name__ == "__main__":
    sys.exit(main())
