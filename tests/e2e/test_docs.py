"""The manual's example specs run as it says, and the schema says what the loader does."""

import json
import re

import jsonschema
import pytest
import yaml
from conftest import ROOT, crosslane, on

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SCHEMA = json.loads((ROOT / "docs/spec.schema.json").read_text())
# A spec, how it should end, and perhaps lines of the output in a text block right after it.
EXAMPLE = re.compile(r"```yaml ?(\w*)\n((?:(?!```).)*)```\n(?:\n```text\n(.*?)```)?", re.S)
EXAMPLES = [pytest.param(*found, id=f"{page.stem}-{number}")
            for page in PAGES for number, found in enumerate(EXAMPLE.findall(page.read_text()))
            # That guide's specs need its other files, so test_own_shaders.py runs them.
            if "buffers:" in found[1] and page.stem != "own-shaders"]


@pytest.mark.parametrize("ending, text, output", EXAMPLES)
def test_example(spec, ending, text, output):
    if ending == "invalid":
        done = crosslane("check", spec(text), status=2)
    else:
        crosslane("check", spec(text), status=0)
        drivers = on("intel") if "opencl_c:" in text else on("lavapipe", "intel")
        done = crosslane("run", spec(text), "--no-retry", *drivers, status=1 if ending else 0)
    for line in output.splitlines():
        assert line.strip() in done.stdout + done.stderr


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CONTRIBUTING.md"]:
        links = re.findall(r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", page.read_text())
        for target, anchor in links:
            if re.fullmatch(r"[\w./-]*\.\w+|", target):
                path = page.parent / target if target else page
                assert path.exists(), (page, target)
                headings = re.findall(r"^#+ (.*)", path.read_text(), re.M) if anchor else []
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert not anchor or anchor in slugs, (page, target, anchor)


def known_to_loader(spec, document):
    """The words that the loader lists when it meets one that is like none of them."""
    whole = {"buffers": {"a": {"type": "uint", "expect": 0}}, "kernel": "void main() {}"}
    whole.update(document)
    said = crosslane("check", spec(yaml.dump(whole)), status=2).stderr
    return set(re.search(r"known here: (.*)", said)[1].split(", "))


ODD = "qqqqqqqqqq"
DEFINED = SCHEMA["$defs"]


def in_buffer(**keys):
    return {"buffers": {"a": {"type": "float", "expect": 0, **keys}}}


@pytest.mark.parametrize("schema, document", [
    (SCHEMA, {ODD: 0}),
    (DEFINED["buffer"], in_buffer(**{ODD: 0})),
    (DEFINED["range"], in_buffer(range={ODD: 0})),
    (DEFINED["tolerance"], in_buffer(tolerance={ODD: 0})),
    (DEFINED["value"], {"values": {"v": {ODD: 0}}}),
    (DEFINED["constant"], {"constants": {"c": {ODD: 0}}}),
    (DEFINED["product"], {"cooperative_matrix": {ODD: 0}}),
    (DEFINED["step"], {"steps": [{ODD: 0}]}),
])
def test_schema_and_reference_have_the_loaders_keys(spec, schema, document):
    keys = known_to_loader(spec, document)
    assert keys == set(schema["properties"])
    reference = (ROOT / "docs/spec-format.md").read_text()
    assert [key for key in keys if not re.search(f"`{key}[`:]", reference)] == []


@pytest.mark.parametrize("schema, document", [
    (SCHEMA["properties"]["launch"], {"launch": ODD}),
    (DEFINED["qualifier"], in_buffer(qualifiers=[ODD])),
    *[(DEFINED["buffer"]["properties"][key], in_buffer(**{key: ODD}))
      for key in ["layout", "kind", "memory", "order"]],
])
def test_schema_has_the_loaders_choices(spec, schema, document):
    assert known_to_loader(spec, document) == set(schema["anyOf"][0]["enum"])


def test_schema_takes_every_spec_and_refuses_a_typo():
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for path in [*ROOT.glob("spec/**/*.yaml"), *ROOT.glob("tests/e2e/format/*.yaml"),
                 *ROOT.glob("tests/e2e/bindings/*.yaml"), *ROOT.glob("tests/e2e/own/*.yaml")]:
        document = yaml.load(path.read_text(), yaml.CSafeLoader)
        assert [error.message for error in validator.iter_errors(document)] == [], path
    assert not validator.is_valid(in_buffer(expcet=0))
    assert not validator.is_valid(in_buffer(layout="std340"))


@pytest.mark.parametrize("untyped", [
    {"buffers": {"a": {"expect": 0}}}, {"values": {"v": [1, 2]}}, {"values": {"v": {"value": 1}}},
    {"constants": {"C": 4}},
])
def test_schema_lets_only_a_shader_give_types(untyped):
    validator = jsonschema.Draft202012Validator(SCHEMA)
    assert validator.is_valid({"shader": "a.comp", **untyped})
    assert validator.is_valid({"steps": [{"shader": "a.comp"}], **untyped})
    assert not validator.is_valid({"kernel": "void main() {}", **untyped})
