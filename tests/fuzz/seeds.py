"""seeds.py TARGET FOLDER: writes the project's own inputs for a text target, one to a file.

seeds.py assembly FOLDER: writes specs whose modules have what glslang does not write.
"""

import ast
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))


def files(*patterns):
    return [path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def spec():
    from test_bad_specs import BAD
    return files("spec/**/*.yaml", "tests/e2e/**/*.yaml") + [row[0] for row in BAD.values()]


def expression():
    examples = "".join(files("tests/unit/model*"))
    return [ast.literal_eval(text) for text in re.findall(r'\{("(?:[^"\\]|\\.)*")', examples)]


def piglit():
    from test_piglit import MALFORMED, VERDICTS, sections, source
    settings = ("clc_version_min: 11\nclc_version_max: 20\ndevice_regex: .*\nbuild_options: -D N\n"
                "require_device_extensions: cl_khr_fp64\nrequire_device_features: int64\n")
    return [source(sections(name), "") for name in VERDICTS] + [
        *(source(text, "") for text, _, _ in MALFORMED),
        source(settings, ""), source("expect_build_fail: true", ""),
        f"[config]\n{sections('exact', 'wide')}\n[program source]\nkernel void put() {{}}\n"]


def amber():
    from amber_scripts import COMPARISONS, MALFORMED, PASSING, SKIPPING
    rows = [*COMPARISONS.values(), *SKIPPING.values(), *MALFORMED.values()]
    return [*PASSING.values(), *(row[0] for row in rows)]


def baseline():
    return [text[-250:].partition("\n")[2] for text in files("ci/baselines/*")] + [
        "a.pass,Fail # mended\r\na.fail,Crash,0.5\na.crash,Crash\n", "^a\\.(pass|f[a-z]+)$\n"]


def results():
    return files("tests/fuzz/*.jsonl")


def write_assembly(folder):
    import assembly
    for name, (text, _, *version) in (assembly.EVERYWHERE | assembly.POINTER_VALUES).items():
        assembly.write(folder, name, text, "expect: 0", *version)


def main(target, folder):
    if target == "assembly":
        write_assembly(folder)
        return
    for number, text in enumerate(globals()[target]()):
        (folder / f"{number:04}").write_text(text)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
