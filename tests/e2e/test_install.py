"""What is installed or unpacked runs anywhere. ci/release-check tries the other ways to build."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, crosslane, on


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def unpack(archive, folder):
    folder.mkdir()
    call("tar", "-xf", archive, "-C", folder, "--strip-components=1")
    return folder


def commands():
    return re.findall(r"^  (\S+)", crosslane("--help").stdout.split("\n\n")[2], re.M)


def options_of(command):
    return re.findall(r"^  (?:-., )?(--[\w-]+)", crosslane(command, "--help").stdout, re.M)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The prefix of `meson install`, which is not where the build was told that it would be."""
    staged = tmp_path_factory.mktemp("installed")
    call("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", staged)
    return next(staged.glob("**/bin/crosslane")).parents[1]


def assert_runs_its_own_suite(prefix, run, name):
    done = run("--filter", "smoke.vec3_value", *on(name), binary=prefix / "bin/crosslane", cwd="/",
               status=0)
    assert [result["status"] for result in done.results] == ["pass"]
    assert Path(done.results[0]["spec"]).is_relative_to(prefix)


def test_installed_through_a_link(installed, run, tmp_path):
    assert_runs_its_own_suite(installed, run, "lavapipe")
    (tmp_path / "link").symlink_to(installed / "bin/crosslane")
    listed = crosslane("list", binary=tmp_path / "link", cwd="/", status=0).stdout
    assert listed == crosslane("list", ROOT / "spec").stdout
    assert json.loads((installed / "share/crosslane/spec.schema.json").read_text())["properties"]


def test_installed_includes_are_found(installed, spec):
    path = spec("buffers:\n  a: {type: uint, expect: 1}\n"
                'kernel: |\n  #include "group.glsl"\n  void main() { a[0] = 1u; }\n')
    crosslane("check", path, binary=installed / "bin/crosslane", cwd="/", status=0)


def test_a_binary_alone_does_not_use_its_source_tree(installed, tmp_path):
    alone = shutil.copy(installed / "bin/crosslane", tmp_path)
    assert "no suite is installed" in crosslane("list", binary=alone, cwd=ROOT, status=2).stderr


def test_tarball(run, tmp_path):
    prefix = unpack(call(ROOT / "ci/tarball", "--from", BUILD).strip(), tmp_path / "any földer")
    assert_runs_its_own_suite(prefix, run, "swiftshader")
    loaded = re.findall(r"(\S+) =>", call("ldd", prefix / "bin/crosslane"))
    assert set(loaded) == {"libc.so.6", "libm.so.6"}

    licences = {path.name for path in (prefix / "share/doc/crosslane/licences").iterdir()}
    link = call("ninja", "-C", BUILD, "-t", "commands", "-s", "crosslane")
    archives = [os.path.realpath(path) for path in re.findall(r" (/usr/\S+\.a)\b", link)]
    packages = set(re.findall(r"^[^:]+", call("dpkg", "--search", *archives), re.M))
    assert "glslang-dev" in packages and {"gcc", "LGPL-2.1", "Apache-2.0"} <= licences
    assert [name for name in packages - licences if not name.startswith("libstdc++")] == []


def test_the_archive_builds_with_clang_and_one_backend(run, tmp_path):
    """The archive holds what has been committed."""
    call("meson", "dist", "-C", BUILD, "--no-tests", "--allow-dirty", "--formats", "gztar")
    version = crosslane("--version").stdout.split()[1]
    tree = unpack(BUILD / f"meson-dist/crosslane-{version}.tar.gz", tmp_path / "tree")
    prefix = tmp_path / "prefix"
    call("meson", "setup", "build", "--prefix", prefix, "--buildtype=plain", "--werror",
         "-Dopencl=disabled", "-Dtests=false", cwd=tree,
         env={**os.environ, "CC": "clang", "CXX": "clang++"})
    call("meson", "install", "-C", tree / "build")
    shutil.rmtree(tree)
    assert_runs_its_own_suite(prefix, run, "lavapipe")
    done = crosslane("run", "--backend", "opencl", binary=prefix / "bin/crosslane", status=2)
    assert "this build has only vulkan" in done.stderr


def test_man_page_has_every_command_and_option(installed):
    shown = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=2000n",
                            installed / "share/man/man1/crosslane.1"],
                           capture_output=True, text=True, check=True)
    assert shown.stderr == ""
    assert re.findall(r"^ *[|#].*|`|\]\(", shown.stdout, re.M) == [], "Markdown is left"
    wanted = {f"crosslane {command}" for command in commands()}
    wanted |= {option for command in commands() for option in options_of(command)}
    missing = {name for name in wanted if not re.search(rf"{name}(?![\w-])", shown.stdout)}
    assert missing == set(), "docs/command-line.md should have these"


@pytest.fixture
def complete(installed):
    """What is offered for the last of some words, split as bash does; "<files>" for file names."""
    def offers(*words):
        script = """
            source "$0"
            compopt() { echo '<files>'; }
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _crosslane "$1" "${COMP_WORDS[-1]#=}" "${COMP_WORDS[-2]}"
            printf '%s\\n' "${COMPREPLY[@]}"
            """
        return call("bash", "-c", script, installed / "share/bash-completion/completions/crosslane",
                    installed / "bin/crosslane", *words).split()
    return offers


def test_completion_has_every_command_and_option(complete):
    assert complete("") == [*commands(), "--help", "--version"]
    for command in commands():
        assert complete(command, "-") == options_of(command)


def test_completion_of_values(complete):
    assert complete("ru") == ["run"]
    assert complete("run", "--fail") == ["--fail-fast"]
    assert complete("run", "--backend", "") == ["vulkan", "opencl"]
    assert complete("run", "--backend", "=") == ["vulkan", "opencl"]
    assert complete("export", "--format", "=", "a") == ["amber"]
    assert complete("export", "--format", "") == ["c", "amber", "piglit", "spec"]
    assert complete("run", "--filter", "smoke.vec3_v") == ["smoke.vec3_value"]
    assert complete("show", "smoke.vec3_v") == ["<files>", "smoke.vec3_value"]
    assert complete("run", "--jobs", "") == complete("run", "-j", "") == complete("no", "") == []
    assert complete("cov") == ["coverage"]
    for words in [("--driver",), ("--cases",), ("-o",), ("--verbose",), ()]:
        assert complete("run", *words, "") == ["<files>"]
