"""Buffers come from .npy and raw files, and --dump writes what came back."""

import ast
import re
import struct

import pytest
from conftest import crosslane, on

EVERY_KIND = ["lavapipe26", "intel", "reference"]


def npy(descr, shape, data, fortran=False, version=1):
    header = f"{{'descr': {descr!r}, 'fortran_order': {fortran}, 'shape': {shape}, }}\n".encode()
    return (b"\x93NUMPY" + bytes([version, 0]) +
            struct.pack("<H" if version == 1 else "<I", len(header)) + header + data)


def read_npy(path):
    data = path.read_bytes()
    end = 10 + struct.unpack_from("<H", data, 8)[0]
    assert data.startswith(b"\x93NUMPY\x01\x00") and end % 64 == 0
    header = ast.literal_eval(data[10:end].decode())
    assert not header["fortran_order"]
    return header["descr"], header["shape"], data[end:]


def floats(values):
    return struct.pack(f"<{len(values)}f", *values)


@pytest.fixture
def copy(spec):
    """A spec for a shader that copies `given` to `made`, with files beside it."""
    def write(member, given, made, files, more=""):
        spec(f"""
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            struct Item {{ uint16_t tag; vec3 place; }};
            layout(binding = 0) readonly buffer Given {{ {member} x[]; }} given;
            layout(binding = 1) buffer Made {{ {member} x[]; }} made;
            void main() {{
                for (uint n = gl_WorkGroupID.x; n < given.x.length(); n += gl_NumWorkGroups.x)
                    made.x[n] = given.x[n];
            }}
            """, "copy.comp")
        path = spec("shader: copy.comp\n"
                    f"buffers:\n  given: {{{given}}}\n  made: {{{made}}}\n{more}")
        for name, data in files.items():
            (path.parent / name).write_bytes(data)
        return path
    return write


ITEM = [("tag", "<u2", ()), ("place", "<f4", (3,))]
ITEMS = b"".join(struct.pack("<H3f", n, n, 0.5, -n) for n in range(3))
ALIGNED_ITEMS = b"".join(struct.pack("<H2x3f", n, n, 0.5, -n) for n in range(3))
ITEM_VALUE = '{tag: i, place: "vec3(i, 0.5, -int(i))"}'
VECTOR_VALUE = '"float(3u * i) + vec3(0, 1, 2)"'
FILES = {
    "flat": ("float", "float(i)", "a.npy", npy("<f4", (3,), floats(range(3)))),
    "later_version": ("float", "float(i)", "a.npy", npy("<f4", (3,), floats(range(3)), version=3)),
    "bytes": ("int8_t", "i - 1u", "a.NPY", npy("|i1", (1, 3), b"\xff\x00\x01", fortran=True)),
    "padded": ("vec3", VECTOR_VALUE, "a.npy", npy("<f4", (3, 3), floats(range(9)))),
    "struct": ("Item", ITEM_VALUE, "a.npy", npy(ITEM, (3,), ITEMS)),
    "aligned_struct": ("Item", ITEM_VALUE, "a.npy",
                       npy([("tag", "<u2"), ("", "|V2"), ITEM[1]], (3,), ALIGNED_ITEMS)),
    "raw": ("vec3", VECTOR_VALUE, "a.bin", floats([0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1])),
}


@pytest.mark.parametrize("member, value, name, data", FILES.values(), ids=FILES)
def test_a_file_gives_contents_and_count(copy, run, member, value, name, data):
    for given, made in [(f"init_file: {name}", f"count: 3, expect: {value}"),
                        (f"count: 3, init: {value}", f"expect_file: {name}")]:
        done = run(copy(member, given, made, {name: data}), *on(*EVERY_KIND), status=0)
        assert "3 passed" in done.stdout


@pytest.mark.parametrize("name, data", [
    ("a.bin", struct.pack("<I4x6f", 9, *range(6))),
    ("a.npy", npy([("n", "<u4"), ("x", "<f4", (3, 2))], (), struct.pack("<I6f", 9, *range(6)))),
], ids=["raw", "npy"])
def test_a_file_gives_the_length_of_an_array_after_other_members(copy, run, name, data):
    path = copy("uint n; vec2", f"init_file: {name}",
                'count: 3, expect: {x: "vec2(2u * j, 2u * j + 1u)"}', {name: data})
    run(path, *on("lavapipe26"), status=0)


def test_a_long_array_after_other_members_takes_its_elements_type(copy, run):
    files = {"a.bin": floats(range(70001))}
    said = crosslane("check", copy("uint n; float", "init_file: a.bin", "reference: true", files),
                     status=2).stderr
    assert 'at most 65536 scalars; give "type": float' in said
    path = copy("uint n; float", "type: float, init_file: a.bin",
                "type: float, expect_file: a.bin, written: i > 0u", files, "groups: 64")
    assert "3 passed" in run(path, *on(*EVERY_KIND), status=0).stdout


@pytest.mark.parametrize("keys, status", [
    ("", 1), ("tolerance: {absolute: 0.3}", 0), ("tolerance: {absolute: 0.2}", 1),
    ("ignore: i == 1u", 0),
])
def test_a_file_is_held_as_any_expectation(copy, run, keys, status):
    path = copy("float", "count: 3, init: i", f"expect_file: a.bin, {keys}",
                {"a.bin": floats([0, 1.25, 2])})
    done = run(path, *on("reference"), status=status)
    assert not status or re.search(r"made\[1\].*\n +expected +1.25.*\n +got +1\b", done.stdout)


def test_a_file_may_be_far_larger_than_a_spec(copy, run, tmp_path):
    count = 1 << 21
    data = bytes(range(256)) * (count // 16)
    files = {"a.npy": npy("<u4", (count, 4), data), "b.bin": data[:-1] + b"\x00"}
    path = copy("uvec4", "init_file: a.npy", "expect_file: b.bin", files, "groups: 1024")
    done = run(path, *on("lavapipe26"), "--no-retry", "--dump", tmp_path / "dump", status=1)
    assert f"1 of {count} elements" in done.stdout and f"made[{count - 1}]" in done.stdout
    [dumped] = tmp_path.glob("dump/*/case/made.npy")
    assert read_npy(dumped) == ("<u4", (count, 4), data)


SIX = floats(range(6))


@pytest.mark.parametrize("name, data, told", [
    ("a.npy", npy("<f8", (3,), SIX), "holds '<f8', and \"given\" is of vec2, .* <f4"),
    ("a.npy", npy("<i4", (6,), SIX), "holds '<i4', and \"given\" is of vec2, .* <f4"),
    ("a.npy", npy(">f4", (6,), SIX), r"is big-endian \(>f4\), and .* little-endian <f4"),
    ("a.npy", npy("<c8", (3,), SIX), "holds <c8, which is no scalar"),
    ("a.npy", npy("|O", (3,), SIX), r"holds \|O, which is no scalar"),
    ("a.npy", npy("<f4", (3, 2), SIX, fortran=True), "is in Fortran's order"),
    ("a.npy", npy("<f4", (4,), SIX[:16]), 'has 4 scalars, and "given" takes 6 for its 3 of vec2'),
    ("a.npy", npy("<f4", (6,), SIX[:-1]), "has 23 bytes of data where its header promises 24"),
    ("a.npy", npy("<f4", (1 << 62, 4), b""), "has 0 bytes of data"),
    ("a.npy", npy("<f4", (6,), SIX)[:20], "has a header that cannot be read"),
    ("a.npy", SIX, "does not start as a .npy file does"),
    ("a.npy", b"", "does not start as a .npy file does"),
    ("a.bin", SIX[:-4], 'has 20 bytes, and "given" takes 24 for its 3 of vec2'),
    ("a.bin", b"", "has 0 bytes"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_file_that_does_not_fit_names_both_sides(copy, name, data, told):
    path = copy("vec2", f"count: 3, init_file: {name}", "count: 3, reference: true", {name: data})
    assert re.search(rf"case.yaml:3: \S+{name} {told}", crosslane("check", path, status=2).stderr)


@pytest.mark.parametrize("given, made, told", [
    ("init_file: a.bin", "reference: true", 'has 20 bytes, and "given" takes 8 for each vec2'),
    ("init_file: gone.npy", "reference: true", "gone.npy: No such file"),
    ("init_file: .", "reference: true", "not a regular file"),
    ("init_file: b.bin, init: 0", "reference: true", "choose one"),
    ("init: 0", "expect_file: b.bin, reference: true", "choose one"),
    ("init: 0", "init_file: b.bin, expect_file: c.bin", 'has 8 bytes, and "made" takes 24'),
])
def test_other_faults_with_files(copy, given, made, told):
    path = copy("vec2", given, made, {"a.bin": SIX[:-4], "b.bin": SIX, "c.bin": SIX[:8]})
    assert told in crosslane("check", path, status=2).stderr


def test_a_dump_has_each_devices_buffers_without_padding(copy, run, tmp_path):
    path = copy("Item", f"count: 3, init: {ITEM_VALUE}", "count: 3, reference: true", {})
    done = run(path, *on(*EVERY_KIND), "--dump", tmp_path / "dump", status=0)
    assert len(done.results) == 3
    for result in done.results:
        for name in "given", "made":
            dumped = tmp_path / "dump" / result["device"] / "case" / f"{name}.npy"
            assert read_npy(dumped) == (ITEM, (3,), ITEMS)


def test_a_dump_never_replaces_what_the_case_expects(copy, run, tmp_path):
    dump = ["--dump", tmp_path / "dump", *on("reference")]
    run(copy("uint", "init: 1", "reference: true", {}), *dump, status=0)
    golden = tmp_path / "dump/reference/case/made.npy"
    done = run(copy("uint", "init: 2", f"expect_file: {golden}", {}), *dump, status=2)
    assert "--dump would replace this file" in done.stdout
    assert read_npy(golden)[2] == struct.pack("<I", 1)


def test_a_dump_that_cannot_be_written_is_an_error(copy, run):
    path = copy("uint", "init: 1", "reference: true", {})
    done = run(path, "--dump", path / "dump", *on("reference"), status=2)
    assert "cannot make the folder" in done.stdout
