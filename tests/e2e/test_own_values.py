"""Values that only one step's shader gets, and addresses wherever a shader takes them."""

import re

import pytest
from conftest import crosslane, on

HEAD = """
    #version 450
    #extension GL_EXT_buffer_reference : require
    #extension GL_EXT_buffer_reference_uvec2 : require
    #extension GL_EXT_shader_explicit_arithmetic_types : require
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
    ("term: 2", "tern: 2", 7,
     '"tern"; \\S+fill.comp has "term" .*, "push" .*, and the spec\'s "values" has term'),
    ("term: 2", "tern: 2", 7, 'did you mean "term"\\?'),
    ("term: 2", "term: {type: uint, value: 2}", 7, 'only the value, with no "type"'),
    ("term: 2", "0: 2", 7, '"term" \\(byte 0\\) is given twice'),
    ("term: 2", "1: {target: address.first}", 7, '"push" \\(byte 8\\) is given twice'),
    ("push: {target: address.first}, ", "", 7, 'fill.comp needs "push"'),
    ("steps:", "shader: fill.comp\n    steps:\n      - {}", 7, 'fill.comp needs "push"'),
    ("term: 1", "term: {type: float, value: 1}", 1, '"term" is float here, and uint in \\S+\n'),
    ("factor: term - 2u", "factor: 0.5", 11, "float"),
    ("expect: 2u * i + 3u", "expect: push.factor", 3, "unknown name 'push'"),
    ("- shader: scale.comp", "- kernel: void main() {}", 11,
     'unknown value "push"; the spec\'s "values" has term'),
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
    assert all("a value argument" in result["traits"] for result in done.results)
    assert "not compared, since the inputs follow the device's facts (1)" in done.stdout


COPY = "Words(target).at[i] = Words(source).at[i + uint(skip.y)];"


@pytest.mark.parametrize("interface, statement, addresses, guess", [
    ("layout(push_constant) uniform A { Words source; uvec2 skip; Words target; };", COPY, 2, None),
    ("layout(push_constant) uniform A { uvec2 skip; Words source; };"
     "layout(binding = 0) uniform B { uint64_t other; Words target; };", COPY, 2, None),
    ("struct S { mat2 turn; uint64_t skip; Words both[2]; };"
     "layout(push_constant) uniform A { S s; };",
     "s.both[0].at[i] = s.both[1].at[i + uint(s.skip)];", 2, None),
    ("layout(push_constant) uniform A { uint64_t source, target; uvec2 skip; };",
     COPY, 2, "uint64_t in a value"),
    ("struct S { uvec2 target; }; layout(push_constant) uniform A { S s; };",
     "Words(s.target).at[i] = i;", 1, "uvec2 in a value"),
    ("layout(binding = 0) uniform A { uvec2 source, target; ivec2 skip; };",
     COPY, 2, "uvec2 in a buffer"),
    ("layout(push_constant) uniform A { Words target; uvec2 source; ivec2 skip; };",
     COPY, 2, "uvec2 in a value"),
    ("layout(push_constant) uniform A { Words target; uint64_t skip; };",
     "Words(uint64_t(target) + 4u * skip).at[i] = i;", 1, None),
    ("layout(push_constant) uniform A { Words source; };"
     "layout(binding = 0) buffer B { Words copies[8]; };", "copies[i] = source;", 1, None),
    ("struct Node { Words next; uint key; }; layout(binding = 0) buffer B { Node nodes[]; };",
     "nodes[i].key = i;", 0, None),
    ("layout(push_constant) uniform A { uvec2 size; };"
     "layout(binding = 0) buffer B { uint made[]; };", "made[i] = size.x;", 0, None),
    ("layout(push_constant) uniform A { Words source; };"
     "layout(binding = 0) buffer B { uint64_t addressed0[]; };",
     "addressed0[i] += source.at[i];", 1, None),
])
def test_a_new_spec_gives_addresses_where_the_shader_takes_them(spec, run, interface, statement,
                                                                addresses, guess):
    shader = spec(HEAD + f"""
    {interface}
    void main() {{ uint i = gl_LocalInvocationIndex; {statement} }}
    """, "copy.comp")
    text = crosslane("new", shader, status=0).stdout
    assert text.count("    addressed: true") == addresses and "    compare: true" not in text
    assert re.findall("Check this guess: each (.*) above", text) == ([guess] if guess else [])
    assert "2 passed" in run(spec(text), *on("lavapipe26", "intel"), status=0).stdout


def test_new_says_that_it_cannot_find_an_address(spec):
    shader = spec(HEAD + """
    layout(push_constant) uniform A { uint low, high; };
    void main() { Words(uvec2(low, high)).at[gl_LocalInvocationIndex] = 1u; }
    """, "halves.comp")
    assert "cannot tell where it takes an address" in crosslane("new", shader, status=2).stderr


def test_a_guess_does_not_hide_what_else_is_wrong(spec):
    shader = spec(HEAD + """
    layout(push_constant) uniform A { Words target; uint64_t skip; };
    void main() { Words(uint64_t(target) + 4u * skip).at[0] = gl_LocalInvocationIndex; }
    """, "race.comp")
    text = crosslane("new", shader, status=0).stdout
    assert "data race" in text and "guess" not in text.replace(str(shader), "")
