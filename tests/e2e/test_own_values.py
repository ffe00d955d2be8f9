"""Values that only one step's shader gets, and addresses wherever a shader takes them."""

import re

import pytest
from conftest import crosslane, on

HEAD = """
    #version 450
    #extension GL_EXT_buffer_reference : require
    #extension GL_EXT_buffer_reference_uvec2 : require
    layout(local_size_x = 8) in;
    layout(buffer_reference) buffer Words { uint at[]; };
    """

# Both shaders call their push constant `push`.
TWO_PASSES = """
    values: {term: 1}
    buffers:
      first: {type: uint, addressed: true, init: 0, expect: 2u * i + 3u}
      second: {type: uint, addressed: true, expect: 5u * (2u * i + 3u) + 7u}
    steps:
      - {shader: fill.comp, values: {push: {target: address.first}}}
      - {shader: fill.comp, values: {push: {target: address.first}, term: 2}}
      - shader: scale.comp
        values:
          term: 7
          push: {factor: term - 2u, source: unpack32(address.first), target: address.second}
    """


@pytest.fixture
def two_passes(spec):
    for name, members, statement in [
        ("fill", "Words target;", "push.target.at[i] += i + term;"),
        ("scale", "uint factor; uvec2 source; Words target;",
         "push.target.at[i] = push.factor * Words(push.source).at[i] + term;"),
    ]:
        spec(HEAD + f"""
    struct {name.title()} {{ {members} }};
    layout(push_constant) uniform Block {{ uint term; {name.title()} push; }};
    void main() {{ uint i = gl_LocalInvocationIndex; {statement} }}
    """, f"{name}.comp")

    def changed(old="", new=""):
        assert old in TWO_PASSES
        return spec(TWO_PASSES.replace(old, new, 1))
    return changed


def test_steps_give_one_name_different_types(two_passes, run):
    assert "3 passed" in run(two_passes(), *on("lavapipe26", "intel", "reference"), status=0).stdout


def test_a_steps_own_values_are_exported(two_passes, run, tmp_path):
    text = crosslane("export", two_passes(), "--format", "spec", status=0).stdout
    (tmp_path / "alone.yaml").write_text(text)
    assert "1 passed" in run(tmp_path / "alone.yaml", *on("lavapipe26"), status=0).stdout


@pytest.mark.parametrize("old, new, line, told", [
    ("term: 1", "term: 1, push: {target: address.first}", 1,
     '"push" is Fill here, and Scale in \\S+; give it under each step\'s "values" instead'),
    ("term: 2", "tern: 2", 7, 'fill.comp takes no value "tern"; it has "term" .*, "push"'),
    ("term: 2", "0: 2", 7, '"term" \\(byte 0\\) is given twice'),
    ("term: 2", "1: {target: address.first}", 7, '"push" \\(byte 8\\) is given twice'),
    ("push: {target: address.first}, ", "", 7, 'fill.comp needs "push"'),
    ("factor: term - 2u", "factor: 0.5", 11, "float"),
    ("expect: 2u * i + 3u", "expect: push.factor", 3, "unknown name 'push'"),
    ("- shader: scale.comp", "- kernel: void main() {}", 11, '"push"'),
])
def test_a_mistake_in_a_steps_values(two_passes, old, new, line, told):
    said = crosslane("check", two_passes(old, new), status=2).stderr
    assert re.search(rf"case\.yaml:{line}: .*" + told, said)


def test_devices_are_not_compared_if_a_steps_value_follows_them(spec, run):
    spec("""
        #version 450
        layout(push_constant) uniform Block { uint width; };
        layout(binding = 0) buffer Output { uint made[1]; };
        void main() { made[0] = width; }
        """, "store.comp")
    path = spec("""
        buffers: {made: {compare: true}}
        steps: [{shader: store.comp, values: {width: device.subgroup_size}}]
        """)
    done = run(path, *on("lavapipe", "lavapipe-4"))
    assert "not compared, since the inputs follow the device's facts (1)" in done.stdout


@pytest.mark.parametrize("holder", ["push_constant", "binding = 0"])
@pytest.mark.parametrize("members", [
    "Words source; Words target; uvec2 terms;",
    "uvec2 source; uvec2 target; ivec2 terms;",
])
def test_a_new_spec_gives_addresses_in_a_struct(spec, run, holder, members):
    shader = spec(HEAD + f"""
    struct Arguments {{ {members} }};
    layout({holder}) uniform Block {{ Arguments given; }};
    void main() {{
        uint i = gl_LocalInvocationIndex;
        Words(given.target).at[i] = Words(given.source).at[i + given.terms.y];
    }}
    """, "copy.comp")
    text = crosslane("new", shader, status=0).stdout
    assert text.count("    addressed: true") == text.count("    reference: true") == 2
    assert "2 passed" in run(spec(text), *on("lavapipe26", "intel"), status=0).stdout
