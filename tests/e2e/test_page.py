"""report.html in headless Chromium."""

import os
import shutil

import pytest
from conftest import crosslane, on
from saved import save_run
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1300,800"]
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


@pytest.fixture(scope="module")
def browser():
    programs = [shutil.which(name) for name in ("chromium", "chromedriver")]
    assert all(programs), "install chromium and chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location = programs[0]
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service(programs[1]), options=options) as driver:
        yield driver


class Page:
    def __init__(self, browser):
        self.browser = browser

    def open(self, folder, anchor=""):
        self.browser.get((folder / "report.html").as_uri() + anchor)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def select(self, name, text):
        Select(self.find(f"#{name}")).select_by_visible_text(text)
        return self.texts(".name")

    def panel(self):
        return self.texts("#details")[0]

    def view(self, place):
        self.find(f"#views button:nth-child({place})").click()
        return self.panel()


@pytest.fixture
def page(browser):
    """Any complaint on the console fails the test, and so does an attempt to load anything."""
    yield Page(browser)
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_real_failures_are_drawn(page, spec, run):
    for name, text in SPECS.items():
        specs = spec(text, f"{name}.yaml").parent
    done = run(specs, *on("lavapipe", "lavapipe26"), "--no-retry", status=1)
    page.open(done.output)
    assert page.texts("#rows .cell") == ["fail"] * 5 + ["pass"]

    assert page.texts("#details h2") == ["ballot"]
    assert page.texts(".grid .label") == ["subgroup 0", "subgroup 1"]
    assert page.texts(".grid .wrong") == list("01234567")
    assert page.texts(".bits .boxes") == ["11111111", "11011111"]
    assert page.texts(".bits .wrong") == ["0"]
    spec_text, glsl, given = page.texts("#details details pre")
    assert spec_text.startswith("about: Lane 2") and "#version" in glsl and "OpEntryPoint" in given

    page.find("#rows .row:nth-child(2) button").click()
    assert len(page.texts(".bytes .boxes .padding")) == 8
    assert [text[:2] for text in page.texts(".bytes .guard.wrong")] == ["02", "00", "00", "00"] * 3

    page.open(done.output, "#square@vulkan-lavapipe-22.3.6")
    WebDriverWait(page.browser, 60).until(lambda _: page.texts("#details h2") == ["square"])
    assert page.texts(".grid .wrong") == list("00112233") * 2

    assert "0 regressions and 1 fix" in page.view(1)
    page.find("#headings button:last-child").click()
    for fact in "llvmpipe", "subgroup_clustered", "max_group_size":
        assert fact in page.panel()


def test_failures_come_first_and_filters_narrow(page, tmp_path):
    known = {"status": "fail", "expected": True, "baseline": "fail", "baseline_line": "list:4"}
    folder = save_run(tmp_path / "run", {
        "vulkan-x-1": {"a.fine": "pass", "a.old": known, "b.dies": "pass", "b.wide": "pass"},
        "opencl-y-1": {"a.fine": "pass", "a.old": known,
                       "b.dies": {"status": "crash", "log": "Last words"},
                       "b.wide": {"status": "skip", "message": "needs Int64"}}})
    crosslane("report", folder, status=1)
    page.open(folder)
    assert page.texts(".name") == ["b.dies", "a.old", "a.fine", "b.wide"]
    assert page.texts("#totals") == [
        "4 cases on 2 devices · 4 passed · 1 skipped · 2 known · 1 unexpected"]
    assert page.texts("pre.log") == ["Last words"]
    assert page.select("show", "Devices disagree") == ["b.dies"]
    assert page.select("show", "skip") == ["b.wide"]
    assert page.select("show", "Known failures") == ["a.old"]
    page.find("#rows button").click()
    assert "lists it as fail (list:4)" in page.panel()
    page.select("show", "Any status")
    assert page.select("area", "b") == ["b.dies", "b.wide"]
    page.find("#search").send_keys("int64 WIDE")
    assert page.texts(".name") == ["b.wide"]
    assert page.select("device", "vulkan-x-1") == []


def test_text_stays_text(page, tmp_path):
    text = "</script><!--<script>@@evidence@@<img src=x onerror='document.title=1'>&lt;\x1b\u2028."
    fields = ["message", "about", "detail", "log", "again", "spec", "spec_text", "glsl",
              "driver_source", "pictures"]
    folder = save_run(
        tmp_path / "run",
        {f"vulkan-x-{text}": {text: {"status": "fail", **dict.fromkeys(fields, text)}},
         "vulkan-x-2": {text: "pass"}},
        command=text, problems=[{"type": "problem", "severity": "warning", "message": text}])
    crosslane("report", folder, status=1)
    page.open(folder)
    shown = text.replace("\x1b", "\\x1b")
    assert page.texts(".name") == [shown]
    assert page.panel().count(shown) == len(fields) + 1
    assert "pictures cannot be read" in page.panel()
    for place in 1, 2, 3:
        assert shown in page.view(place) and page.texts("img") == []
    assert page.browser.title == "crosslane report"


def test_50000_results_make_a_small_document(page, tmp_path):
    def result(case, device):
        if case % 50 != 49:
            return "pass"
        return {"status": "fail", "detail": f"wrong {case}", "glsl": f"{case} {device}" * 5000}

    folder = save_run(tmp_path / "run", {
        f"vulkan-x{device}-1": {f"area{case // 500}.case{case}": result(case, device)
                                for case in range(5000)} for device in range(10)})
    crosslane("report", folder, status=1)
    assert (folder / "report.html").stat().st_size < 28 << 20
    page.open(folder)
    assert "49,000 passed" in page.texts("#totals")[0]
    assert page.texts(".name")[0] == "area0.case49" and len(page.texts("body *")) < 2000
    page.browser.execute_script("document.getElementById('matrix').scrollTop = 1e9")
    WebDriverWait(page.browser, 60).until(lambda _: page.texts(".name")[-1] == "area9.case4998")
    page.find("#search").send_keys("case4999")
    page.find("#rows button").click()
    assert "wrong 4999" in page.panel() and "Some evidence is left out" in page.panel()


def test_a_failure_says_whose_it_is(page, tmp_path):
    folder = save_run(tmp_path / "run", {"vulkan-x-1": {"sum": {
        "status": "fail", "blame": "kernel", "blame_reason": "data race on <s>", "unchecked": 3}}})
    crosslane("report", folder, status=1)
    page.open(folder)
    assert page.texts(".blame") == [
        "Blame: the kernel or its spec, not the driver: data race on <s>"]
    assert "more than one value is right: 3" in page.panel()
