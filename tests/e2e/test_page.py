"""report.html in Chromium and in Firefox, used with the mouse and the keyboard."""

import contextlib
import functools
import json
import textwrap

import pytest
from browsers import Chromium, Firefox, wait_for
from conftest import crosslane, on
from page import Page
from saved import save_run
from selenium.webdriver.common.keys import Keys

VULKAN, OPENCL = "vulkan-x-1", "opencl-pocl-7.1"
KNOWN = {"status": "fail", "expected": True, "baseline": "fail", "baseline_line": "list:4"}
CRASH = {"status": "crash", "message": "SIGSEGV", "log": "Last words", "again": "crosslane run b",
         "backtrace": ["emit (libx.so)", "compile (libx.so)"]}
SPECS = {
    "ballot": """
        about: Lane 2 stays out of the vote.
        local: 16
        buffers:
          mask: {type: uvec4, expect: subgroupBallot(true), ignore: i >= 8u}
        kernel: |
          void main() { mask[invocation_index()] = subgroupBallot(gl_SubgroupInvocationID != 2u); }
    """,
    "overrun": """
        local: 3
        buffers:
          ids: {type: uvec3, count: 2, expect: i}
        kernel: |
          void main() { ids[invocation_index()] = uvec3(invocation_index()); }
    """,
    "square": """
        local: [4, 4]
        buffers:
          sums: {type: uint, expect: subgroupAdd(1u)}
        kernel: |
          void main() { sums[invocation_index()] = subgroupAdd(1u); }
    """,
}


# For layout, focus, history, the clipboard and policies. The other tests are of the page's logic.
in_both_browsers = pytest.mark.parametrize("browser", [Chromium, Firefox], indirect=True)


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Starts each kind of browser once."""
    with contextlib.ExitStack() as started:
        yield functools.cache(lambda kind: started.enter_context(
            contextlib.closing(kind(tmp_path_factory.mktemp("profile")))))


@pytest.fixture
def browser(request, start):
    return start(getattr(request, "param", Chromium))


@pytest.fixture
def page(browser):
    """Any complaint on the console fails the test, and so does an attempt to load anything."""
    browser.resize(1280, 800)
    yield Page(browser)
    assert browser.complaints() == []
    assert browser.script("return performance.getEntriesByType('resource')") == []


@pytest.fixture
def report(tmp_path):
    """Makes the reports of a saved run. `facts` has further fields for its devices, by id."""
    def make(devices, status=1, facts={}, **run):
        folder = save_run(tmp_path / "run", devices, **run)
        first, rest = (folder / "results.jsonl").read_text().split("\n", 1)
        record = json.loads(first)
        for device in record["devices"]:
            device.update(facts.get(device["id"], {}))
        (folder / "results.jsonl").write_text(f"{json.dumps(record)}\n{rest}")
        crosslane("report", folder, status=status)
        return folder
    return make


@pytest.fixture
def mixed(report):
    return report({
        VULKAN: {"a.fine": "pass", "a.old": KNOWN, "b.dies.1": "pass", "b.dies.2": "pass",
                 "b.wide": "pass", "c.bad": {"status": "error", "message": "no such type"}},
        OPENCL: {"a.fine": "pass", "a.old": KNOWN, "b.dies.1": CRASH, "b.dies.2": CRASH,
                 "b.wide": {"status": "skip", "message": "needs Int64 in x[3]"}},
    }, status=2, facts={VULKAN: {"name": "Quartz 9000"}})


@pytest.fixture(scope="session")
def real_failures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    for name, text in SPECS.items():
        (folder / f"{name}.yaml").write_text(textwrap.dedent(text).lstrip())
    crosslane("run", folder, *on("lavapipe", "lavapipe26"), "--no-retry", "--output",
              folder / "output", status=1)
    return folder / "output"


@pytest.mark.loads_driver
def test_real_failures_are_drawn(page, real_failures):
    page.open(real_failures, "#cases")
    assert page.texts("#rows .cell") == ["fail"] * 5 + ["pass"]

    page.click("#rows .cell")
    assert page.texts("#details h2") == ["ballot"]
    assert page.texts(".grid .label") == ["subgroup 0", "subgroup 1"]
    assert page.texts(".grid .wrong") == list("01234567")
    assert page.texts(".bits .boxes") == ["11111111", "11011111"]
    assert page.texts(".bits .wrong") == ["0"]
    assert "expected" in page.texts(".detail")[0]
    assert page.boxes(".detail")[0]["bottom"] < page.boxes("figure")[0]["top"]
    page.click("#details details:last-of-type summary")
    page.click("#details details:nth-of-type(2) summary")
    page.click("#details details summary")
    spec_text, glsl, given = page.texts("#details details pre")
    assert spec_text.startswith("about: Lane 2") and "#version" in glsl and "OpEntryPoint" in given

    page.click("#rows .row:nth-child(2) .name")
    assert len(page.texts(".bytes .boxes .padding")) == 8
    assert [text[:2] for text in page.texts(".bytes .guard.wrong")] == ["02", "00", "00", "00"] * 3

    assert "0 regressions and 1 fix" in page.view("comparison")
    page.click("#view-comparison a")
    assert page.texts("#details h2") == ["square"]
    assert page.texts(".grid .wrong") == list("00112233") * 2

    facts = page.view("devices")
    assert "llvmpipe" in facts and "subgroup_clustered" in facts and "32 KiB" in facts


@pytest.mark.loads_driver
def test_coverage_of_real_failures(page, real_failures):
    page.open(real_failures, "#coverage")
    old, new = (f".coverage:nth-child({place}) .offers" for place in (1, 2))
    assert "subgroup_arithmetic 1 of 1" in page.texts(f"{old}-failed li")
    page.click(f"{new}-passed summary")
    assert "subgroup_arithmetic 1" in page.texts(f"{new}-passed li")
    assert "float64" in page.texts(f"{new}-untested code")


def test_coverage_counts_what_a_device_lacks(page, spec, run):
    for name, size in ("a", 2048), ("b", 4096):
        specs = spec(f"""
            local: {size}
            buffers:
              res: {{type: uint, expect: 1u}}
            kernel: void main() {{ res[invocation_index()] = 1u; }}
        """, f"{name}.yaml").parent
    page.open(run(specs, *on("lavapipe"), status=3).output, "#coverage")
    (lack, *counts), = page.table(".lacks tbody")
    assert "max_" in lack and counts == ["2", "2"]
    page.click(".lacks a")
    assert page.names() == ["a", "b"]


@in_both_browsers
def test_it_opens_on_the_groups(page, mixed):
    page.open(mixed)
    assert page.title() == "Error: 3 unexpected in 2 groups - crosslane"
    assert page.texts("#extent") == ["6 cases on 2 devices"]
    assert page.table("#totals") == [["device", "unexpected", "known", "skipped", "passed"],
                                     [f"{VULKAN} Quartz 9000", "1", "1", "0", "4"],
                                     [f"{OPENCL} ", "2", "1", "1", "1"]]
    assert page.texts(".group summary") == ["c.bad", "b.dies.1 and 1 more"]
    page.click(".groups:nth-of-type(2) .group > a")
    assert page.names() == ["b.dies.1", "b.dies.2"]
    assert page.texts("#details h2") == ["b.dies.1"]
    assert page.texts(".backtrace") == ["emit (libx.so)\ncompile (libx.so)"]
    page.back()
    page.click("#totals .skipped")
    assert page.names() == ["b.wide"] and page.texts("#rows .cell") == ["skip"]


@pytest.mark.parametrize("results, status, title", [
    ({"a": "pass", "b": KNOWN}, 0, "As expected"),
    ({"a": "flake", "b": {**KNOWN, "status": "pass", "expected": False}}, 1,
     "2 unexpected in 2 groups"),
    ({"a": "skip"}, 3, "Not all tested"),
])
def test_the_title_gives_the_verdict(page, report, results, status, title):
    page.open(report({VULKAN: results}, status))
    assert page.title() == f"{title} - crosslane" and page.texts("#verdict") == [title]
    assert len(page.texts(".group")) == {0: 1, 1: 2, 3: 0}[status]
    assert page.texts("#problems li") == ["untested every case skipped"] * (status == 3)


def test_missing_shards_are_marked_in_every_view(page, report):
    page.open(report({VULKAN: {"a": "pass"}}, status=2, shard={"index": 1, "count": 3}))
    assert page.title() == "Incomplete - crosslane"
    for view in "overview", "cases", "coverage":
        page.view(view)
        assert "shard 2/3" in page.texts("#incomplete")[0]
    page.click("#incomplete a")
    assert "shard 3/3" in page.texts("#view-run")[0]


@pytest.mark.parametrize("policy", ["script-src 'none'", "default-src 'none'"])
@in_both_browsers
def test_verdict_and_groups_show_without_scripts(page, mixed, policy):
    path = mixed / "report.html"
    blocker = f'<head><meta http-equiv="Content-Security-Policy" content="{policy}">'
    path.write_text(path.read_text().replace("<head>", blocker, 1))
    page.open(mixed)
    assert page.texts("#verdict") == ["Error: 3 unexpected in 2 groups"]
    assert page.texts("#no-scripts") and page.texts("#views a, #search") == []
    page.click(".groups:nth-of-type(2) .group summary")
    assert page.texts(".group li") == ["b.dies.1 SIGSEGV", "b.dies.2 SIGSEGV"]
    assert all("Content" in complaint for complaint in page.browser.complaints())


def test_failures_come_first_and_filters_narrow(page, mixed):
    page.open(mixed, "#cases")
    everything = ["b.dies.1", "b.dies.2", "c.bad", "a.old", "a.fine", "b.wide"]
    assert page.names() == everything
    assert page.select("show", "Devices disagree") == ["b.dies.1", "b.dies.2"]
    for device in VULKAN, OPENCL:
        assert page.select("device", device) == ["b.dies.1", "b.dies.2"]
        assert page.texts("#rows .cell") == ["pass", "crash"] * 2
    assert page.select("show", "Skipped") == ["b.wide"]
    assert page.select("show", "Known failures") == ["a.old"]
    page.click("#rows .cell")
    assert "lists it as fail (list:4)" in page.panel()
    assert page.select("area", "b") == [] and page.texts("#nothing")
    page.click("#clear")
    assert page.names() == everything and not page.texts("#nothing")
    page.type("int64 WIDE")
    assert page.names() == ["b.wide"]
    assert page.select("device", VULKAN) == []


@in_both_browsers
def test_search_takes_globs_and_devices(page, mixed):
    page.open(mixed, "#cases")
    for search, names in {
        "b.dies.*": ["b.dies.1", "b.dies.2"], "dies.*": [], "*.?ide": ["b.wide"],
        "[!b].*": ["c.bad", "a.old", "a.fine"], "*d*s*[2-9]": ["b.dies.2"], "B.*": [],
        "a.f* c.*": ["c.bad", "a.fine"], "x[3]": ["b.wide"], "[z-a] [q (*": [],
        "POCL a.*": ["a.old", "a.fine"], "quartz bad": ["c.bad"], "pocl bad": [],
    }.items():
        assert page.search(search) == names, search
        assert bool(page.texts("#nothing")) == (not names)
    assert len(page.search("pocl")) == 5 and page.texts("#headings b") == ["pocl"]


@in_both_browsers
def test_back_undoes_each_result_and_keeps_the_filters(page, mixed):
    page.open(mixed, "#cases")
    page.search("dies")
    page.click("#rows .row:nth-child(1) .unexpected")
    page.click("#rows .row:nth-child(2) .passed")
    assert page.texts("#details h2") == ["b.dies.2"]
    page.back()
    assert page.texts("#details h2") == ["b.dies.1"] and page.texts(".chosen") == ["crash"]
    page.browser.visit("about:blank")
    page.back()
    assert page.texts("#details h2") == ["b.dies.1"]
    assert page.names() == ["b.dies.1", "b.dies.2"] and page.value("#search") == "dies"
    page.back()
    assert page.panel() == "" and page.names() == ["b.dies.1", "b.dies.2"]


@in_both_browsers
def test_a_link_gives_its_result_or_a_note(page, mixed):
    for anchor, heading in {
        f"b.wide@{OPENCL}": "b.wide", f"a.fine%40{OPENCL}": "a.fine", "b.dies.2": "b.dies.2",
        f"gone@{VULKAN}": "No such result", "%E0%": "No such result",
        f"c.bad@{OPENCL}": "No such result",
    }.items():
        page.open(mixed, f"#{anchor}")
        assert page.texts("#details h2") == [heading], anchor
    page.click("#result li a")
    assert page.texts(".message") == ["no such type"]


@in_both_browsers
def test_the_keyboard_reaches_every_row_and_then_the_result(page, report):
    names = [f"case{n}" for n in range(93)]
    page.open(report({VULKAN: dict.fromkeys(names, "pass"), OPENCL: dict.fromkeys(names, "fail")}),
              "#cases")
    page.click("#rows .unexpected")
    visited = page.focus_path(Keys.TAB * 93)
    assert visited == [f"{name} on {OPENCL}: fail" for name in names[1:]] + ["Result"]
    page.type(Keys.ESCAPE)
    assert page.panel() == "" and page.focus() == f"case0 on {OPENCL}: fail"
    for keys, focus in [(Keys.DOWN * 2 + Keys.LEFT * 2, f"case2 on {VULKAN}: pass"),
                        (Keys.END + Keys.UP, f"case91 on {VULKAN}: pass"),
                        (Keys.HOME + Keys.UP + Keys.DOWN + Keys.RIGHT, f"case1 on {OPENCL}: fail")]:
        page.type(keys)
        assert page.focus() == focus and page.in_view("#rows :focus") == [True]
    page.type(Keys.ENTER)
    assert page.texts("#details h2") == ["case1"]
    page.type(Keys.ENTER)
    assert page.focus() == "Result"


@pytest.mark.parametrize("devices", [1, 4, 12])
@in_both_browsers
def test_a_failure_is_in_view_with_its_name(page, report, devices):
    name = "subgroups.context.size.ballot_in_branch.with_a_very_long_ending.128"
    folder = report({f"vulkan-lavapipe{n}-22.3.6": {name: "fail" if n == devices - 1 else "pass"}
                     for n in range(devices)})
    for width, anchor in (1280, f"#{name}"), (1280, "#cases"), (390, "#cases"):
        page.browser.resize(width, 800)
        page.open(folder, anchor)
        assert page.in_view("#rows .unexpected, .name, #headings a:last-child") == [True] * 3
        assert page.clipped(".name") == []
    page.click("#rows .unexpected")
    assert page.in_view("#details h2") == [True]
    page.click("#close")
    assert page.in_view("#rows .unexpected") == [True]
    for view in "overview", "coverage", "devices", "run":
        page.view(view)
        assert page.clipped("html, main > section") == []


def test_answers_that_differ_are_a_difference(page, spec, run):
    for name, value in ("mix", "gl_SubgroupSize"), ("same", "7u"):
        specs = spec(f"""
            buffers:
              res: {{type: uint, compare: true, subgroup_invariant: true}}
            kernel: void main() {{ res[invocation_index()] = {value}; }}
        """, f"{name}.yaml").parent
    page.open(run(specs, *on("lavapipe", "reference"), status=1).output)
    assert "8 against 32" in page.view("comparison")
    page.click("#view-comparison a")
    assert page.texts("#details h2") == ["mix"]
    assert page.select("show", "Devices disagree") == ["mix"]


def test_devices_stand_side_by_side(page, report):
    limits = {"max_shared_bytes": (32768, 1572864), "max_storage_bytes": (2**32 - 1, 2**32),
              "required_subgroup_sizes": (8 | 32, 4095), "spirv_version": (67072, 67072),
              "api_version": (103, 300), "max_groups_x": (65535, 65535)}
    page.open(report({VULKAN: {"a": "pass"}, OPENCL: {"a": "pass"}}, status=0, facts={
        device: {"limits": {name: both[place] for name, both in limits.items()},
                 "features": ["int8", "int64"][place:]}
        for place, device in enumerate([VULKAN, OPENCL])}), "#devices")
    differing = [["max_shared_bytes", "32 KiB", "1.5 MiB"],
                 ["max_storage_bytes", "about 4 GiB", "4 GiB"],
                 ["required_subgroup_sizes", "8, 32", "1, 2, 4, … 2048"],
                 ["api_version", "1.3", "3.0"]]
    assert page.table(".limits", "tr.differs") == differing
    assert page.table(".limits", "tr.same") == [["spirv_version", "1.6", "1.6"],
                                                ["max_groups_x", "65,535", "65,535"]]
    page.click("#only-differences")
    assert page.table(".limits tbody") == differing
    assert page.table(".features tbody") == [["int8", "yes", "–"]]


@pytest.mark.parametrize("has_clipboard_api", [True, False])
@in_both_browsers
def test_a_command_is_copied(page, report, has_clipboard_api):
    command = f"crosslane run '<{has_clipboard_api}>'"
    page.open(report({VULKAN: {"a": {"status": "fail", "again": command}}}), "#a")
    if not has_clipboard_api:
        page.browser.script("document.head.append(Object.assign(document.createElement('script'),"
                            "{text: 'delete Navigator.prototype.clipboard'}))")
    page.click(".copyable button")
    wait_for(lambda: page.texts(".copyable button") == ["Copied"])
    page.click("#search")
    page.type("v", holding=Keys.CONTROL)
    assert page.value("#search") == command


@in_both_browsers
def test_text_stays_text(page, report):
    text = "</script><!--<script>@@evidence@@<img src=x onerror='alert(1)'>\"&lt;%s?#\x1b\u202e."
    fields = ["message", "about", "detail", "log", "again", "spec", "spec_text", "glsl",
              "driver_source", "pictures"]
    device = f"vulkan-x-{text}"
    page.open(report(
        {device: {text: {"status": "crash", "backtrace": [text], **dict.fromkeys(fields, text)}},
         "vulkan-x-2": {text: "pass"}},
        facts={device: {"name": text, "features": [text], "limits": {text: text}}}, command=text,
        problems=[{"type": "problem", "severity": "warning", "message": text}]))
    shown = text.replace("\x1b", "\\x1b").replace("\u202e", "\\x202e")
    assert page.title() == "1 unexpected in 1 group - crosslane"
    assert page.texts(".group summary") == [shown]
    page.click(".group > a")
    assert page.names() == [shown]
    assert page.panel().count(shown) == len(fields) + 2
    assert "pictures cannot be read" in page.panel()
    for view in "overview", "coverage", "comparison", "devices", "run":
        content = page.view(view)
        assert shown in content and "\x1b" not in content and "\u202e" not in content
    assert page.browser.script("return document.images.length") == 0


def test_a_failure_says_whose_it_is(page, report):
    page.open(report({VULKAN: {"sum": {"status": "fail", "blame": "kernel", "unchecked": 3,
                                       "blame_reason": "data race on <s>"}}}), "#sum")
    assert page.texts(".blame") == [
        "Blame: the kernel or its spec, not the driver: data race on <s>"]
    assert "more than one value is right: 3" in page.panel()


@pytest.fixture(scope="session")
def large_run(tmp_path_factory):
    def result(case, device):
        if case % 50 != 49:
            return "pass"
        return {"status": "fail", "detail": f"wrong {case}", "glsl": f"{case} {device}" * 5000}

    folder = save_run(tmp_path_factory.mktemp("large") / "run", {
        f"vulkan-x{device}-1": {f"area{case // 500}.case{case}": result(case, device)
                                for case in range(5000)} for device in range(10)})
    crosslane("report", folder, status=1)
    return folder


def test_50000_results_make_a_small_document(page, large_run):
    assert (large_run / "report.html").stat().st_size < 28 << 20
    page.open(large_run)
    assert page.texts("#totals .passed") == ["4,900"] * 10
    page.view("cases")
    assert page.names()[0] == "area0.case49" and len(page.texts("body *")) < 2000
    page.browser.script("document.getElementById('matrix').scrollTop = 1e9")
    wait_for(lambda: page.names()[-1] == "area9.case4998")
    page.search("case4999")
    page.click("#rows .cell")
    assert "wrong 4999" in page.panel() and "Some evidence is left out" in page.panel()


def test_a_litmus_tests_outcomes_are_drawn(page, run, spec):
    done = run(spec("""
        local: 64
        buffers:
          seen: {type: uint, forbidden: "final(seen)[i] == 1u", twin: i >= 32u}
        kernel: "void main() { seen[invocation_index()] = uint(invocation_index() > 60u); }"
    """), *on("lavapipe"), status=0)
    page.open(done.output, "#case")
    assert page.texts(".outcomes td") == ["0", "32", "29", "1 (forbidden)", "0", "3"]
    widths = page.script('return shown(".outcomes .bar").map(bar => bar.offsetWidth)')
    assert len(widths) == 3 and widths[0] >= widths[1] > widths[2] > 0
