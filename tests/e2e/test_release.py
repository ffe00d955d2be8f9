"""What version 0.1.0 wrote and took still works.

That version made the files of release/, in that folder, on Debian 12's lavapipe and PoCL:

    crosslane run specs DRIVERS --output first
    crosslane baseline baselines/ first
    crosslane run specs DRIVERS --baseline baselines -j1 --output known
    crosslane report known > report.txt

They are never made again. A later release adds a folder of its own.
"""

from pathlib import Path

from conftest import crosslane, on
from families import records

RELEASE = Path(__file__).parent / "release"


def verdicts(folder):
    return {(record["case"], record["device"]): (record["status"], record.get("expected"))
            for record in records(folder) if record["type"] in ("result", "agreement")}


def test_its_results_give_the_same_reports(tmp_path):
    done = crosslane("report", RELEASE, "--output", tmp_path, status=0)
    assert done.stdout == (RELEASE / "report.txt").read_text()
    assert (tmp_path / "junit.xml").read_text() == (RELEASE / "junit.xml").read_text()
    assert verdicts(tmp_path) == verdicts(RELEASE)


def test_its_results_lose_no_field_when_written_again(tmp_path):
    crosslane("report", RELEASE, "--output", tmp_path, status=0)
    old, new = ({(record.get("case"), record.get("device")): record for record in records(folder)
                 if record["type"] != "agreement"} for folder in (RELEASE, tmp_path))
    for key, record in old.items():
        # An agreement's fields replace those of its result.
        agreed = {name: new[key][name] for name in ("status", "message") if key[0] == "hash"}
        assert new[key] == {**record, **agreed}


def test_its_specs_and_baselines_give_the_same_verdicts(run):
    done = run("specs", *on("lavapipe", "pocl"), "--baseline", "baselines", cwd=RELEASE, status=0)
    assert verdicts(done.output) == verdicts(RELEASE) and not done.stderr
    told = crosslane("compare", RELEASE, done.output, status=0).stdout
    assert "0 regressions and 0 fixes in 5 cases that both tested" in told
    assert "0 regressions and 0 fixes in 6 cases that both tested" in told
    assert "Files that changed" not in told and "not compared" not in told
