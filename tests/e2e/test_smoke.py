"""The smoke specs on every driver, and ballots at each subgroup size that can be had here."""

import pytest
from conftest import on


@pytest.mark.parametrize("name", ["lavapipe", "lavapipe26", "swiftshader", "pocl", "pocl7", "intel",
                                  "rusticl"])
def test_smoke_passes(run, name):
    results = {result["case"]: result
               for result in run("--tag", "smoke", "--validate", *on(name), status=0).results}
    huge = results.pop("smoke.global_id.huge_group")
    assert huge["status"] == "skip" and "max_group_size" in huge["message"]
    may_skip = ("smoke.ballot.",)
    if name == "swiftshader":  # its groups end at 256
        may_skip += ("smoke.global_id.many_items",)
    assert all(result["status"] == "pass" or case.startswith(may_skip)
               for case, result in results.items())
    is_split = "split into 31" in results["smoke.global_id.many_groups"]["message"]
    assert is_split == results["smoke.global_id.many_groups"]["device"].startswith("vulkan")


@pytest.mark.parametrize("name, label, size", [
    ("lavapipe-4", "own", 4), ("lavapipe", "own", 8), ("lavapipe-16", "own", 16),
    ("intel", "32", 32), ("intel", "64", 64),
])
def test_ballot_at_each_size(run, name, label, size):
    result, = run("--filter", f"smoke.ballot.{label}", *on(name), status=0).results
    assert (result["status"], result["subgroup_size"]) == ("pass", size)
