"""Valid kernels pass, and a module that does not match its spec is the spec's error."""

import textwrap

import pytest
from conftest import on

BOTH_APIS = "lavapipe26", "intel"


def native(keys, body, variables="", mode="OpExecutionMode %main LocalSize 1 1 1", annotations="",
           declarations=""):
    """A spec whose module stores the %value of `body` in its only buffer."""
    return f"{keys}\nspirv: |\n" + textwrap.indent(f"""\
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" {variables}
        {mode}
        {annotations}
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        OpDecorate %out DescriptorSet 0
        OpDecorate %out Binding 0
        %void = OpTypeVoid
        %function = OpTypeFunction %void
        %uint = OpTypeInt 32 0
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %block = OpTypeStruct %uint
        %to_block = OpTypePointer StorageBuffer %block
        %to_uint = OpTypePointer StorageBuffer %uint
        %out = OpVariable %to_block StorageBuffer
        {declarations}
        %main = OpFunction %void None %function
        %start = OpLabel
        {body}
        %place = OpAccessChain %to_uint %out %zero
        OpStore %place %value
        OpReturn
        OpFunctionEnd
        """, "  ")


def with_constant(name, module_name):
    return native(f"constants: {{{name}: {{type: uint, value: 21, specialize: true}}}}\n"
                  "buffers: {out: {type: uint, expect: 42}}",
                  annotations=f'OpName %half "{module_name}" OpDecorate %half SpecId 0',
                  declarations="%half = OpSpecConstant %uint 3",
                  body="%value = OpIAdd %uint %half %half")


def with_pair(value):
    """The module reads the second half of a uvec2."""
    return native(f"values: {{pair: {value}}}\nbuffers: {{out: {{type: uint, expect: 9}}}}",
                  annotations='OpMemberName %values 0 "both" OpDecorate %values Block '
                              "OpMemberDecorate %values 0 Offset 0",
                  declarations="%uvec2 = OpTypeVector %uint 2 %values = OpTypeStruct %uvec2 "
                               "%to_values = OpTypePointer PushConstant %values "
                               "%to_value = OpTypePointer PushConstant %uint "
                               "%pushed = OpVariable %to_values PushConstant",
                  body="%second = OpAccessChain %to_value %pushed %zero %one "
                       "%value = OpLoad %uint %second")


VALID = {
    "narrow_index": """
        matrix:
          index:
            byte: {type: uint8_t, size: 250u}
            short: {type: uint16_t, size: 40000u}
        buffers:
          where: {type: $type, init: $size - 3u}
          squares: {type: uint, count: $size, init: i * i}
          picked: {type: uvec2, expect: "uvec2(squares[where[0]], uint(where[0]) % 256u + 5u)"}
        kernel: |
          void main() {
              uint copy[256];
              for (uint k = 0u; k < 256u; k++)
                  copy[k] = k + 5u;
              picked[0] = uvec2(squares[where[0]], copy[uint8_t(where[0])]);
          }
        """,
    "literal_out_of_range": """
        buffers:
          truths: {type: uvec4, expect: uvec4(1)}
        kernel: |
          void main() {
              truths[0] = uvec4(isinf(5e38), 4e38 == 6e39f, 1e-60 * 1e30 == 0.0, 5e38lf < 6e38lf);
          }
        """,
    "include_left_out": """
        buffers:
          out_: {type: uint, expect: 4}
        kernel: |
          #ifdef NEVER
          #include "nowhere.glsl"
          #endif
          /*
          #include "nor_here.glsl"
          */
          void main() { out_[0] = 4u; }
        """,
    "index_past_the_default_length": """
        constants:
          LENGTH: {type: uint, value: 6, specialize: true}
        buffers:
          last: {type: uint, expect: 60}
        kernel: |
          void main() {
              uint row[LENGTH];
              row[5] = 10u * LENGTH;
              last[0] = row[LENGTH - 1u];
          }
        """,
    "length_from_a_remainder": """
        local: 5
        constants:
          TOTAL: {type: uint, value: 47, specialize: true}
        buffers:
          turned: {type: uint, expect: 4u - i}
        kernel: |
          shared uint ring[TOTAL % 7u];
          void main() {
              uint i = invocation_index();
              ring[i] = i;
              barrier();
              turned[i] = ring[ring.length() - 1u - i];
          }
        """,
    "diagonal_of_halves": """
        buffers:
          scale: {type: float16_t, init: -1.5}
          diagonal: {type: f16mat2, expect: "f16mat2(-1.5, 0, 0, -1.5)"}
          grown: {type: f16mat3, expect: "f16mat3(-1.5, 0, 0, 0, -1.5, 0, 0, 0, 1)"}
        kernel: |
          void main() {
              f16mat2 small = f16mat2(scale[0]);
              diagonal[0] = small;
              grown[0] = f16mat3(small);
          }
        """,
}

# Only Vulkan takes SPIR-V as it is.
VALID_MODULES = {
    "constant_found_by_name": with_constant("HALF", "HALF"),
    "whole_value": with_pair("{type: uvec2, value: 'uvec2(8, 9)'}"),
    "spirv_1_6": native("buffers: {out: {type: uint, expect: 2}}", variables="%out",
                        mode="OpExecutionModeId %main LocalSizeId %one %one %one",
                        body="%value = OpIAdd %uint %one %one"),
}


@pytest.mark.parametrize("name", VALID)
def test_a_valid_kernel_passes(run, spec, name):
    done = run(spec(VALID[name]), *on(*BOTH_APIS), status=0)
    assert {result["status"] for result in done.results} == {"pass"}, done.results


@pytest.mark.parametrize("name", VALID_MODULES)
def test_a_valid_module_passes(run, spec, name):
    [result] = run(spec(VALID_MODULES[name]), *on("lavapipe26"), "--validate", status=0).results
    assert result["status"] == "pass"


@pytest.mark.parametrize("text, sides", [
    (with_constant("HALF", "OTHER"), ['"HALF"', "OTHER with SpecId 0"]),
    (with_pair("{type: uint, value: 9}"), ["both at byte 0 has 8 bytes", '"pair" has 4']),
], ids=["constant", "value"])
def test_a_mismatch_is_an_error_that_names_both_sides(run, spec, text, sides):
    [result] = run(spec(text), *on("lavapipe26")).results
    assert result["status"] == "error"
    assert [side for side in sides if side not in result["message"]] == []


def test_shared_memory_can_start_as_zero(run, spec):
    path = spec("""
        local: 16
        groups: 3
        buffers:
          sums: {type: uint, expect: 16}
        kernel: |
          #extension GL_EXT_null_initializer : require
          shared uint count = {};
          void main() {
              atomicAdd(count, 1u);
              barrier();
              sums[invocation_index()] = count;
          }
        """)
    [vulkan] = run(path, *on("lavapipe"), "--validate", status=0).results
    assert vulkan["status"] == "pass"
    [opencl] = run(path, *on("intel")).results
    assert opencl["status"] == "pass"


def test_an_array_specialised_to_no_length_reaches_no_driver(run, spec):
    done = run(spec("""
        constants:
          LENGTH: {type: uint, value: 4, specialize: true}
        buffers:
          size: {type: uint, expect: 0}
        kernel: |
          uint row[LENGTH % 4u];
          void main() { row[0] = 0u; size[0] = row[0]; }
        """), *on(*BOTH_APIS))
    assert [result["status"] for result in done.results] == ["skip", "skip"]
    assert all("specialised length" in result["message"] for result in done.results)
