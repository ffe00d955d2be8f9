"""The features of docs/features.md, where the suite's own families do not show them."""

import collections
import json
import re
from pathlib import Path

import pytest
from conftest import ROOT, crosslane, current, driver, on
from faulty import faulty

NEWER = [ROOT / "spec" / path for path in
         ("matrices", "subgroups/rotate", "subgroups/reconvergence/maximal.yaml")]
VALIDATION_LAYER = Path("/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json")
CLOCK = """
    buffers: {ticks: {type: uvec2, satisfies: "final(ticks)[i] != uvec2(0)"}}
    kernel: |
      #extension GL_ARB_shader_clock : require
      void main() { ticks[0] = clock2x32ARB() | 1u; }
"""
THROUGH_ADDRESS = """
    values: {at: {type: uint64_t, value: "address.words + OFFSET"}}
    buffers: {words: {type: uint, count: 4, addressed: true, init: 0, expect: "i == 1u ? 7u : 0u"}}
    kernel: |
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
      void main() { Word(at).value = 7u; }
"""
BEYOND = """
    local: 8
    buffers:
      given: {type: uint, count: 4, init: i + 1u}
      loaded: {type: uint, expect: "i < 4u ? i + 1u : 0u"}
    kernel: "void main() { loaded[invocation_index()] = given[invocation_index()]; }"
"""


def passes_by_family(results):
    return collections.Counter(".".join(result["case"].split(".")[:2]) for result in results
                               if result["status"] == "pass")


@pytest.mark.parametrize("name, passes", [
    ("lavapipe26", {"matrices.product": 4, "matrices.transfer": 12, "matrices.elementwise": 7,
                    "matrices.accumulate": 1, "subgroups.rotate": 24,
                    "subgroups.reconvergence": 8}),
    ("reference", {"matrices.product": 22, "matrices.saturate": 8, "matrices.transfer": 12,
                   "matrices.elementwise": 7, "matrices.accumulate": 1, "subgroups.rotate": 26,
                   "subgroups.reconvergence": 8}),
    ("intel", {"subgroups.rotate": 24}),
])
def test_a_current_toolchain_runs_the_newer_families(run, name, passes):
    done = run(*NEWER, *on(name), binary=current(), status=0)
    assert passes_by_family(done.results) == passes


def test_a_current_toolchain_gives_the_suites_verdicts(run):
    crosslane("check", *NEWER, binary=current(), status=0)
    done = run(ROOT / "spec", "--shard", "1/12", "--baseline", ROOT / "ci/baselines",
               *on("lavapipe26"), binary=current(), status=0)
    assert passes_by_family(done.results).total() > 230


@pytest.mark.parametrize("case, message", [
    ("matrices.product.0", "GL_KHR_cooperative_matrix needs glslang 13.0"),
    ("subgroups.rotate.whole.uint.constant", "GL_KHR_shader_subgroup_rotate needs glslang 14.1"),
    ("subgroups.reconvergence.maximal.waterfall",
     "GL_EXT_maximal_reconvergence needs glslang 14.1"),
])
def test_debians_toolchain_names_the_version_that_it_lacks(run, case, message):
    done = run(*NEWER, "--filter", case, *on("lavapipe26"))
    [result] = done.results
    assert result["status"] == "skip"
    assert result["message"] == f"{message}, and this crosslane was built with 12.0"


def test_the_suite_tries_each_product_that_a_device_lists(run):
    done = crosslane("devices", "--json", *on("lavapipe26"), binary=current(), status=0)
    listed = json.loads(done.stdout)[0]["matrices"]
    assert "8x8x8 float16_t float16_t float float" in listed
    done = run(ROOT / "spec/matrices/product.yaml", *on("lavapipe26"), binary=current(), status=0)
    assert passes_by_family(done.results).total() == len(listed)


def test_a_failure_names_the_product(run, spec):
    done = run(spec("""
        cooperative_matrix: {nth: 2}
        buffers: {seen: {type: ShapeC, expect: 1}}
        kernel: "void main() { seen[0] = ShapeC(2); }"
    """), *on("lavapipe26"), binary=current(), status=1)
    assert "the matrices are 8x8x8 uint8_t uint8_t uint uint" in done.stdout


@pytest.mark.parametrize("result, status", [("int", "pass"), ("float", "skip"), ("uint", "skip")])
def test_the_suite_skips_a_product_whose_result_differs_in_type_from_c(run, spec, result, status):
    folder = ROOT / "spec/matrices"
    spec((folder / "tiles.glsl").read_text(), "tiles.glsl")
    text = (folder / "product.yaml").read_text().replace(
        "{nth: $nth}", f"{{nth: $nth, types: [int8_t, int8_t, int, {result}]}}")
    done = run(spec(text), "--filter", "*.0", *on("reference"), binary=current())
    assert [result["status"] for result in done.results] == [status]


def test_a_product_is_chosen_by_its_place_in_the_list_and_names_its_types(run, spec):
    done = run(spec("""
        matrix:
          product:
            half: {nth: 0, a_bits: 16u, c_bits: 16u, lowest: -1.0}
            float: {nth: 1, a_bits: 16u, c_bits: 32u, lowest: -1.0}
            unsigned: {nth: 2, a_bits: 8u, c_bits: 32u, lowest: 255.0}
            signed: {nth: 3, a_bits: 8u, c_bits: 32u, lowest: -1.0}
            none: {nth: 4, a_bits: 16u, c_bits: 16u, lowest: -1.0}
        cooperative_matrix: {nth: $nth}
        requires: shape.m == 8u && shape.a_bits == $a_bits && shape.c_bits == $c_bits
        buffers:
          given: {type: ShapeA, count: 1, init: ShapeA(-1)}
          seen: {type: vec2, expect: $lowest}
        kernel: "void main() { seen[0] = vec2(given[0], ShapeB(-1)); }"
    """), *on("lavapipe26"), binary=current(), status=0)
    assert {result["case"]: result["message"] for result in done.results
            if result["status"] != "pass"} == {
        "case.none": "requires a further product of cooperative matrices"}


@pytest.mark.parametrize("sizes, passes_on", [("8, 8, 8", 2), ("32, 8, 16", 1)])
def test_a_product_is_chosen_by_its_sizes(run, spec, sizes, passes_on):
    done = run(spec(f"""
        cooperative_matrix: {{sizes: [{sizes}]}}
        values: {{sizes: {{type: uvec3, value: "uvec3(shape.m, shape.n, shape.k)"}}}}
        buffers: {{seen: {{type: uvec3, expect: "uvec3({sizes})"}}}}
        kernel: "void main() {{ seen[0] = sizes; }}"
    """), *on("lavapipe26", "reference"), binary=current())
    assert sorted(result["status"] for result in done.results) == (
        ["pass"] * passes_on + ["skip"] * (2 - passes_on))


def test_a_reduction_keeps_the_product_that_failed(spec):
    """The third product is of bytes on lavapipe, and of halves on the reference."""
    path = spec("""
        cooperative_matrix: {nth: 2}
        buffers:
          a: {type: ShapeA, count: 2, init: 100u + i}
          o: {type: uint, expect: 201}
        kernel: "void main() { o[0] = uint(a[0] & ShapeA(127)) + uint(a[1]); }"
    """)
    driver = faulty("lavapipe26", "integer.opcode.IAdd-BitwiseOr")
    done = crosslane("reduce", path, "--driver", driver, "--seconds", "5", binary=current(),
                     status=0)
    assert "[8, 8, 8]" in done.stdout and "[uint8_t, uint8_t, uint, uint]" in done.stdout


def test_a_validation_layer_that_is_older_than_the_registry_still_serves(run):
    done = run("--tag", "smoke", "--validate", *on("lavapipe26"), binary=current(), status=0)
    assert passes_by_family(done.results).total() > 15


def test_a_layer_that_is_not_older_than_the_registry_is_believed(run, spec):
    """Debian's layer, under a manifest that calls it new, still does not know the new features."""
    manifest = json.loads(VALIDATION_LAYER.read_text())
    manifest["layer"]["api_version"] = "1.4.4095"
    folder = spec(json.dumps(manifest), "layers/validation.json").parent
    layered = f"{driver('lavapipe26')},VK_LAYER_PATH={folder}"
    done = run("--tag", "smoke", "--validate", *on(layered), binary=current(), status=3)
    assert re.search("not supported by this layer|unknown VkStructureType", done.stderr)


def test_a_matrix_that_the_device_does_not_list_skips(run, spec):
    path = spec("""
        local: 8
        buffers: {tile: {type: float, count: 256, expect: 1}}
        kernel: |
          #extension GL_KHR_cooperative_matrix : require
          #extension GL_KHR_memory_scope_semantics : require
          #pragma use_vulkan_memory_model
          void main() {
              coopMatStore(coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(1.0),
                           tile, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
          }
    """)
    done = run(path, *on("lavapipe26", "reference,SUBGROUP_SIZE=8"), binary=current())
    assert {result["status"]: result["message"] for result in done.results} == {
        "skip": "the device lists no cooperative matrix of 16 x 16 float as C", "pass": ""}


@pytest.mark.parametrize("result_type, status", [("int", "pass"), ("uint", "skip"),
                                                 ("float", "skip"), ("int16_t", "skip")])
def test_a_spec_can_require_that_a_products_result_is_like_c(run, spec, result_type, status):
    path = spec(f"""
        cooperative_matrix: {{types: [int8_t, int8_t, int, {result_type}]}}
        requires: shape.result_is_c
        local: 32
        buffers: {{res: {{type: uint, expect: i}}}}
        kernel: void main() {{ res[invocation_index()] = invocation_index(); }}
    """)
    [result] = run(path, *on("reference")).results
    assert result["status"] == status
    assert ("shape.result_is_c" in result["message"]) == (status == "skip")


def test_a_capability_that_only_the_registry_knows_runs_where_the_device_has_it(run, spec):
    done = run(spec(CLOCK), "--validate", *on("lavapipe", "swiftshader", "reference"))
    seen = {result["device"].split("-")[:2][-1]: result for result in done.results}
    assert seen["lavapipe"]["status"] == "pass"
    assert seen["swiftshader"]["status"] == seen["reference"]["status"] == "skip"
    assert "VK_KHR_shader_clock" in seen["swiftshader"]["message"]
    assert "ShaderClock" in seen["reference"]["message"]


@pytest.mark.parametrize("name", ["lavapipe", "intel", "reference"])
@pytest.mark.parametrize("offset, status", [("4u", "pass"), ("8u", "fail"), ("16u", "fail")])
def test_a_store_through_an_address_is_checked_like_any_other(run, spec, name, offset, status):
    done = run(spec(THROUGH_ADDRESS.replace("OFFSET", offset)), *on(name), "--no-retry")
    [result] = done.results
    assert result["status"] == status
    assert result.get("blame") == ("kernel" if status == "fail" else None)


def test_an_own_shader_takes_addresses_in_its_push_constants(run, spec):
    shader = spec("""
        #version 450
        #extension GL_EXT_buffer_reference : require
        layout(local_size_x = 8) in;
        layout(buffer_reference) buffer Floats { float at[]; };
        layout(push_constant) uniform Arguments { Floats source; Floats target; };
        void main() {
            target.at[gl_LocalInvocationIndex] = 2.0 * source.at[gl_LocalInvocationIndex];
        }
    """, "twice.comp")
    first = crosslane("new", shader, status=0).stdout
    assert first.count("    reference: true") == 2
    run(spec(first, "first.yaml"), *on("lavapipe"), status=0)
    done = run(spec("""
        shader: twice.comp
        values: {source: address.x, target: address.y}
        buffers:
          x: {type: float, addressed: true, init: i}
          y: {type: float, addressed: true, reference: true}
    """), *on("lavapipe", "intel"), status=0)
    assert [result["status"] for result in done.results] == ["pass", "pass"]


def with_addresses(spec, buffers, code, more=""):
    return spec(f"""
        local: 4
        {more}
        buffers:
          a: {{type: uint, count: 8, addressed: true, init: i + 7u}}
          {buffers}
        kernel: |
          #extension GL_EXT_buffer_reference : require
          #extension GL_EXT_buffer_reference_uvec2 : require
          layout(buffer_reference, buffer_reference_align = 4) buffer Word {{ uint value; }};
          void main() {{ uint i = invocation_index(); {code} }}
    """)


GIVEN = "values: {at: {type: uint64_t, value: address.a}}"


@pytest.mark.parametrize("buffers, code, more", [
    (["data: {type: uvec2, init: 0xadd00012u}", 'o: {type: uint, expect: "data[i].x + 7u"}'],
     "o[i] = data[i].x + Word(at).value;", GIVEN),
    (["t: {type: Odd, layout: scalar, init: {n: 0, p: unpack32(address.a + 4u * i)}}",
      "o: {type: uint, expect: i + 7u}"],
     "o[i] = Word(t[i].p).value;", "types: {Odd: {n: uint, p: uvec2}}"),
    (["t: {type: uint64_t, init: at + 4u * i}", "o: {type: uint, expect: i + 7u}"],
     "o[i] = Word(t[i]).value;", GIVEN),
    (["o: {type: uvec2, gets_addresses: true, expect: unpack32(address.a + 4u * i)}"],
     "o[i] = unpack32(at + 4u * i);", GIVEN),
], ids=["lookalike", "unaligned", "through_a_value", "stored_as_words"])
def test_addresses_are_exchanged_wherever_they_are_and_nowhere_else(run, spec, buffers, code, more):
    run(with_addresses(spec, "\n          ".join(buffers), code, more), *on("lavapipe", "intel"),
        status=0)


@pytest.mark.parametrize("buffer, more, cause", [
    ("o: {type: uint64_t, expect: address.a}", GIVEN, 'needs "gets_addresses: true"'),
    ("o: {type: uint, init: uint(address.a), expect: 0}", GIVEN, "an address needs a uint64_t"),
    ("o: {type: uint64_t, expect: 0}", "constants: {at: {type: uint64_t, value: address.a}}",
     "make this a value"),
])
def test_a_misplaced_address_is_the_specs_error(run, spec, buffer, more, cause):
    done = run(with_addresses(spec, buffer, "o[i] = at;", more), *on("lavapipe"))
    assert done.returncode != 0 and cause in done.stdout + done.stderr
    assert "fail" not in [result["status"] for result in done.results]


def test_the_bits_of_an_address_are_not_laid_to_the_driver(run, spec):
    path = with_addresses(spec, "o: {type: uint, reference: true}",
                          "o[i] = Word(at).value + uint(at >> 12);", GIVEN)
    [result] = run(path, *on("lavapipe"), status=1).results
    assert result["blame"] == "unknown" and "bits of an address" in result["blame_reason"]


def test_the_reference_finds_a_misaligned_address(run, spec):
    path = with_addresses(spec, "o: {type: uint, expect: 0}", "o[i] = Word(at + 2u).value;", GIVEN)
    assert "not aligned" in run(path, *on("reference"), status=1).results[0]["message"]


@pytest.mark.parametrize("code, finding", [
    ("if (gl_SubgroupInvocationID < 3u) coopMatLoad(x, a, 0, 16, BY_ROWS);", "only part of"),
    ("coopMatLoad(x, a, gl_SubgroupInvocationID * 4u, 16, BY_ROWS);", "the same in all lanes"),
    ("coopMatLoad(x, a, 1, 16, BY_ROWS);", "not aligned"),
    ("coopMatLoad(x, a, 0, 17, BY_ROWS);", "not aligned"),
])
def test_the_reference_finds_a_matrix_that_is_loaded_wrongly(run, spec, code, finding):
    path = spec(f"""
        local: 32
        constants: {{M: {{type: uint, value: 16}}, N: {{type: uint, value: 16}}}}
        buffers:
          a: {{type: float, count: 1024, init: 1}}
          o: {{type: float, count: 256, expect: 1}}
        kernel: |
          #include "tiles.glsl"
          void main() {{ C(float) x = C(float)(1.0); {code} coopMatStore(x, o, 0, 16, BY_ROWS); }}
    """)
    spec((ROOT / "spec/matrices/tiles.glsl").read_text(), "tiles.glsl")
    done = run(path, *on("reference"), binary=current(), status=1)
    assert finding in done.results[0]["message"]


def test_lanes_with_different_selectors_need_not_meet_in_a_default(run, spec):
    done = run(spec("""
        local: 32
        buffers: {votes: {type: uint, reference: true}}
        kernel: |
          #extension GL_EXT_maximal_reconvergence : require
          void main() [[maximally_reconverges]] {
              uint i = invocation_index();
              switch (i % 4u) {
              case 0u: votes[i] = subgroupBallot(true).x; break;
              default: votes[i] = subgroupBallot(true).x;
              }
          }
    """), *on("lavapipe26"), binary=current(), status=0)
    assert done.results[0]["unchecked"] == 24


def test_only_a_robust_case_may_load_beyond_its_range(run, spec):
    run(spec(BEYOND + "    robust: true"), "--validate", *on("lavapipe", "reference"), status=0)
    done = run(spec(BEYOND), *on("reference"), status=1)
    assert "out of bounds" in done.results[0]["message"]


def test_indirect_counts_that_are_not_the_specs_are_its_mistake(run, spec):
    path = spec("""
        groups: 3
        indirect: counts
        buffers:
          counts: {type: uint, count: 3, init: [2, 1, 1]}
          seen: {type: uint, expect: 1}
        kernel: "void main() { seen[invocation_index()] = 1u; }"
    """)
    assert "groups" in crosslane("check", path, status=2).stderr
    [result] = run(path, *on("lavapipe"), "--trace").results
    assert result["status"] == "error" and "vkCmdDispatchIndirect" not in result["log"]


@pytest.mark.parametrize("keys, line, cause", [
    ("indirect: absent", 1, "names none of the buffers"),
    ("indirect: a[2]", 1, "three aligned uints"),
    ("indirect: a junk", 1, "names none of the buffers"),
    ("indirect: a[0", 1, "an element is written as"),
    ("offset: 1\nindirect: a", 2, 'can have no "offset"'),
    ("values: {v: {type: uint64_t, value: address.a}}", 1, "address"),
    ("cooperative_matrix: {sizes: [8, 8]}", 1, "three sizes"),
    ("cooperative_matrix: {sizes: [8, 8, 0]}", 1, "must be from 1"),
    ("cooperative_matrix: {types: [float, float]}", 1, "four types"),
    ("cooperative_matrix: {types: [float, float, float, vec2]}", 1, "vec2"),
    ("extensions: VK_EXT_robustness2", 1, 'give "robust: true"'),
])
def test_a_bad_key_is_refused_with_its_line(spec, keys, line, cause):
    path = spec(keys + "\nbuffers: {a: {type: uint, count: 4, init: 1, expect: 2}}\n"
                "kernel: 'void main() {}'\n")
    said = crosslane("check", path, status=2).stderr
    assert f"case.yaml:{line}:" in said and cause in said


def litmus(spec, stored, keys='twin: i >= 32u'):
    return spec(f"""
        local: 64
        buffers:
          seen:
            type: uint
            forbidden: final(seen)[i] == 1u
            {keys}
        kernel: |
          void main() {{ uint i = invocation_index(); seen[i] = {stored}; }}
    """)


def outcomes(result):
    return {row["value"]: (row["forbidden"], row["count"], row["twin_count"])
            for row in result["outcomes"]}


@pytest.mark.parametrize("stored, status, counts, message", [
    ("i % 2u * 2u", "pass", {"0": (False, 16, 16), "2": (False, 16, 16)},
     "0 of 32 instances had a forbidden outcome; "
     "the weakened twin had none either, so the pass proves little"),
    ("uint(i > 60u)", "pass", {"0": (False, 32, 29), "1": (True, 0, 3)},
     "0 of 32 instances had a forbidden outcome; the weakened twin had one in 3 of 32"),
    ("uint(i == 5u)", "fail", {"0": (False, 31, 32), "1": (True, 1, 0)},
     "1 of 32 instances had a forbidden outcome"),
])
def test_outcomes_are_counted_and_only_a_forbidden_one_fails(run, spec, stored, status, counts,
                                                             message):
    [result] = run(litmus(spec, stored), *on("lavapipe"), "--no-retry").results
    assert (result["status"], outcomes(result)) == (status, counts)
    assert message in result["message"]


@pytest.mark.parametrize("twin, cause", [("true", "every element"), ("i > 64u", "no element")])
def test_a_twin_of_all_or_nothing_is_the_specs_error(run, spec, twin, cause):
    [result] = run(litmus(spec, "0u", f"twin: {twin}"), *on("lavapipe")).results
    assert result["status"] == "error" and f"{cause} belongs to the twin" in result["message"]


def test_a_litmus_test_that_never_ran_does_not_pass(run, spec):
    done = run(litmus(spec, "0u"), *on(faulty("lavapipe", "no_launch")), "--no-retry", status=1)
    assert done.results[0]["status"] == "fail"


def test_a_stale_load_shows_as_the_forbidden_outcome(run):
    done = run(ROOT / "spec/memory", "--filter", "*.MP.group.atomics", "--no-retry",
               *on(faulty("lavapipe26", "memory.relaxed_load_is_stale")), status=1)
    forbidden, count, _ = outcomes(done.results[0])["uvec2(1, 0)"]
    assert forbidden and count > 0
