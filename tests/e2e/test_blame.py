"""How the reports say whose fault a failure is."""

from xml.etree import ElementTree

import pytest
from conftest import crosslane
from saved import save_run

RACE = "data race on s[63]\nrace.yaml:10  written by <local> (63,0,0)"


def failure(blame, reason):
    return {"status": "fail", "message": "res: 1 of 64 elements differ", "about": "A sum.",
            "blame": blame, "blame_reason": reason}


@pytest.mark.parametrize("blame, reason, line", [
    ("driver", "the reference passes", "blame: the driver: the reference passes"),
    ("kernel", RACE, "blame: the kernel or its spec, not the driver: data race on s[63]"),
    ("unknown", "too much work", "blame: unknown: too much work"),
])
def test_the_second_line_says_whose_it_is(tmp_path, blame, reason, line):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"sum": failure(blame, reason)}})
    lines = crosslane("report", folder, status=1).stdout.splitlines()
    assert lines[0].startswith("FAIL sum on") and lines[1] == f"  {line}"
    story = ElementTree.parse(folder / "junit.xml").findtext(".//failure").splitlines()
    assert story[1] == line
    for place in reason.splitlines()[1:]:
        assert lines[2] == f"    {place}" and story[2] == place
    assert (folder / "failures.csv").read_text() == "sum,Fail\n"


@pytest.mark.parametrize("others", ["pass", "fail"])
@pytest.mark.parametrize("blame, is_named", [("driver", True), ("kernel", False)])
def test_an_undefined_kernel_makes_no_odd_one_out(tmp_path, others, blame, is_named):
    failed = failure(blame, "why")
    odd, usual = (failed, "pass") if others == "pass" else ("pass", failed)
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"sum": odd}, "vulkan-y-1": {"sum": usual},
                                         "opencl-z-1": {"sum": usual}})
    assert ("The odd one out is vulkan-x-1" in crosslane("compare", folder).stdout) == is_named


def test_a_regression_of_an_undefined_kernel_says_so(tmp_path):
    before = save_run(tmp_path / "before", {"vulkan-x-1": {"sum": "pass"}})
    after = save_run(tmp_path / "after", {"vulkan-x-2": {"sum": failure("kernel", RACE)}})
    told = crosslane("compare", before, after, status=1).stdout
    assert "pass -> fail, by the kernel's fault" in told
