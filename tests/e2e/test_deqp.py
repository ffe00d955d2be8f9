"""dEQP's protocol, read as deqp-runner reads it."""

import re
from xml.etree import ElementTree

from conftest import BINARY, crosslane, on
from families import NEEDS_THE_IMPOSSIBLE, family
from faulty import faulty


def read_log(path):
    blocks = re.findall(r"#beginTestCaseResult (.*?)\n(.*?)#endTestCaseResult", path.read_text(),
                        re.S)
    return {name: ElementTree.fromstring(xml).findtext("Text") for name, xml in blocks}


def read_output(text):
    found = re.findall(r"Test case '(.*)'\.\.\n  (\w+) \(.*\)\n", text)
    assert 2 * len(found) == len(text.splitlines())
    return found


def test_questions_about_the_device(spec, tmp_path):
    names = [f"case.info.{question}" for question in ("renderer", "version", "extensions")]
    crosslane(spec(family("a")), *on("lavapipe"), f"--deqp-case={','.join(names)}",
              f"--deqp-log-filename={tmp_path}/log", status=0, cwd=BINARY.parent)
    renderer, version, extensions = map(read_log(tmp_path / "log").get, names)
    assert renderer.startswith("llvmpipe") and "22.3.6" in version
    assert "VK_KHR_8bit_storage" in extensions.splitlines()


def test_a_case_list(spec, tmp_path):
    spec(NEEDS_THE_IMPOSSIBLE, "huge.yaml")
    folder = spec(family("good", "bad", "boom", "unlisted", wrong=["bad"])).parent
    expected = [("absent", "InternalError"), ("huge", "NotSupported"), ("case.boom", "Crash"),
                ("case.good", "Pass"), ("case.bad", "Fail")]
    names = spec("".join(f"{name}\n" for name, _ in expected), "names.txt")
    done = crosslane("run", folder, *on(faulty("lavapipe", "crash", marker="boom")),
                     f"--deqp-caselist-file={names}", f"--deqp-log-filename={tmp_path}/log",
                     "--deqp-log-flush=disable", f"--deqp-shadercache-filename={tmp_path}/cache",
                     "--deqp-shadercache-truncate=disable", status=1)
    assert read_output(done.stdout) == expected and not done.stderr
    assert "bad_ids[0]" in read_log(tmp_path / "log")["case.bad"]


def test_chatter_goes_to_the_log_alone(spec, tmp_path):
    done = crosslane(spec(family("a", "b")), *on(faulty("lavapipe", "chatter")),
                     "--deqp-case=case.*", f"--deqp-log-filename={tmp_path}/log", status=0)
    assert read_output(done.stdout) == [("case.a", "Pass"), ("case.b", "Pass")]
    assert 'chatter on stdout <&"' in read_log(tmp_path / "log")["case.b"]


def test_one_device_only(spec):
    done = crosslane(spec(family("a")), *on("lavapipe", "lavapipe-4"), "--deqp-case=*", status=2)
    assert "--device" in done.stderr


def test_a_bad_spec_is_not_taken_for_a_crash(spec):
    """Any status but 0 and 1 would abort deqp-runner's probe, or make the last case a Crash."""
    spec("kernel: [", "broken.yaml")
    folder = spec(family("a")).parent
    for name in "case.info.version", "case.a":
        done = crosslane(folder, *on("lavapipe"), f"--deqp-case={name}", status=1)
        assert read_output(done.stdout) == [(name, "Pass")] and "broken.yaml" in done.stderr


def test_a_device_that_is_given_up_is_not_taken_for_a_crash(spec):
    done = crosslane(spec(family("a")), *on(faulty("lavapipe", "crash", at="open")),
                     "--deqp-case=case.a", status=1)
    assert not done.stdout and "given up" in done.stderr
