"""Amber scripts of our own, for test_amber.py and as seeds for the parser's fuzzer."""


def shader(body, declarations="", local=1, kind="uint", name="kernel", options=""):
    """GLSL with the array `data` at binding 0. `body` is on the block's sixth line."""
    return (f"SHADER compute {name} GLSL {options}\n#version 450\n"
            f"{declarations}\nlayout(local_size_x = {local}) in;\n"
            f"layout(binding = 0) buffer Data {{ {kind} data[]; }};\n"
            f"void main() {{ uint i = gl_GlobalInvocationID.x; {body} }}\nEND\n")


def bind(buffer, binding, use="storage", more=""):
    return f"BIND BUFFER {buffer} AS {use} DESCRIPTOR_SET 0 BINDING {binding} {more}\n"


def pipeline(*lines, name="main", attach="kernel"):
    """It has the buffer `data` at binding 0."""
    return f"PIPELINE compute {name}\nATTACH {attach}\n{bind('data', 0)}{''.join(lines)}END\n"


def script(*parts):
    return "#!amber\n" + "".join(parts)


def words(name="data", contents="SIZE 4 FILL 0"):
    return f"BUFFER {name} DATA_TYPE uint32 {contents}\n"


RUN = "RUN main 1 1 1\n"
# Twelve lines. Each launch adds 1, 2, 3 and 4.
COUNTER = script(shader("data[i] += i + 1u;", local=4), words(), pipeline()).replace(
    "\n\n", "\n")
COUNTED = COUNTER + RUN + "EXPECT data IDX 0 EQ 1 2 3 4\n"
VKSCRIPT = """[compute shader]
#version 450
layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { int data[]; };
layout(set = 1, binding = 2) uniform Terms { int terms[2]; };
layout(push_constant) uniform Values { int factor; };
void main() { data[gl_LocalInvocationID.x] += factor * terms[gl_LocalInvocationID.x]; }

[test]
ssbo 0 subdata int 0 100 200
ubo 1:2 subdata int 0 3 4
uniform int 0 2
compute 1 1 1
"""


def copied(kind, given, check, more=""):
    """A kernel copies `given` to `data`, which is then checked."""
    count = len(given.split())
    return script(
        shader("for (int n = 0; n < given.length(); n++) data[n] = given[n];",
               "layout(binding = 1) buffer Given { uint given[]; };"),
        f"BUFFER given DATA_TYPE {kind} DATA {given} END\n",
        f"BUFFER data DATA_TYPE {kind} SIZE {count} FILL 77\n", more, pipeline(bind("given", 1)),
        RUN, f"EXPECT data {check}\n")


def probed(kind, given, lines):
    """The same in VkScript, for one scalar of 32 bits."""
    return ("[compute shader]\n#version 450\nlayout(binding = 0) buffer Data { uint data[]; };\n"
            "void main() { data[1] = data[0]; }\n[test]\n"
            f"ssbo 0 subdata {kind} 0 {given} 77\ncompute 1 1 1\n{lines}\n")


def compared(given, other, check):
    return copied("float", given, check, f"BUFFER other DATA_TYPE float DATA {other} END\n")


def histogram(given, other, bound):
    return copied("vec4<uint8>", given, f"EQ_HISTOGRAM_EMD_BUFFER other TOLERANCE {bound}",
                  f"BUFFER other DATA_TYPE vec4<uint8> DATA {other} END\n").replace(
                      "SIZE 8", "SIZE 2")


def pair(make, *arguments):
    """Two scripts that differ in the last argument: one that passes, and one that just fails."""
    *common, good, bad = arguments
    return make(*common, good), make(*common, bad)


COMPARISONS = {
    "eq": pair(copied, "int32", "-1 2", "IDX 0 EQ -1 2", "IDX 0 EQ -1 3"),
    "offset": pair(copied, "uint32", "1 2", "IDX 4 EQ 2", "IDX 4 EQ 1"),
    "ne": pair(copied, "uint32", "1 2", "IDX 0 NE 2 1", "IDX 0 NE 2 2"),
    "lt": pair(copied, "int32", "-5", "IDX 0 LT -4", "IDX 0 LT -5"),
    "le": pair(copied, "int32", "-5", "IDX 0 LE -5", "IDX 0 LE -6"),
    "gt": pair(copied, "uint32", "0x80000000", "IDX 0 GT 1", "IDX 0 GT 0x80000000"),
    "ge": pair(copied, "float", "1.5", "IDX 0 GE 1.5", "IDX 0 GE 1.5000001"),
    "float_lt": pair(copied, "float", "-0.0", "IDX 0 LT 1e-45", "IDX 0 LT 0.0"),
    "float_eq": pair(copied, "float", "0.1", "IDX 0 EQ 0.1", "IDX 0 EQ 0.10000001"),
    "float_ne": pair(copied, "float", "0.1", "IDX 0 NE 0.10000001", "IDX 0 NE 0.1"),
    "zeros": pair(copied, "float", "-0.0", "IDX 0 EQ 0.0", "IDX 0 EQ 1e-45"),
    "double_eq": pair(copied, "double", "1.0", "IDX 0 EQ 1.000000009", "IDX 0 EQ 1.000000011"),
    "int64": pair(copied, "int64", "9007199254740993", "IDX 0 EQ 9007199254740993",
                  "IDX 0 EQ 9007199254740992"),
    "bytes": pair(copied, "int8", "1 2 255 4", "IDX 2 EQ -1", "IDX 2 EQ 1"),
    "half_is_cut": pair(copied, "float16", "1.0009 2.0", "IDX 0 EQ 1.0", "IDX 0 EQ 1.0009765625"),
    "nan": pair(copied, "float", "nan", "IDX 0 EQ nan", "IDX 0 EQ 1.0"),
    "not_nan": pair(copied, "float", "1.0", "IDX 0 NE nan", "IDX 0 EQ nan"),
    "absolute": pair(copied, "float", "10.5", "IDX 0 TOLERANCE 0.5 EQ 10.0",
                     "IDX 0 TOLERANCE 0.499 EQ 10.0"),
    "percent": pair(copied, "float", "-210.0", "IDX 0 TOLERANCE 5% EQ -200.0",
                    "IDX 0 TOLERANCE 4.9% EQ -200.0"),
    "near_integer": pair(copied, "int32", "7", "IDX 0 TOLERANCE 2 EQ 9", "IDX 0 TOLERANCE 2 EQ 10"),
    "buffer": (compared("1.0 0.0", "1.0 0.0", "EQ_BUFFER other"),
               compared("1.0 0.0", "1.0 -0.0", "EQ_BUFFER other")),
    "rmse": pair(compared, "1.0 7.0", "0.0 0.0", "RMSE_BUFFER other TOLERANCE 5.0",
                 "RMSE_BUFFER other TOLERANCE 4.99"),
    "histogram": pair(histogram, "0 1 2 3 64 5 6 7", "128 5 6 7 0 1 2 3", 0.125, 0.124),
    "probe_equal": pair(probed, "int", -3, "probe ssbo int 0 4 == -3", "probe ssbo int 0 4 == 3"),
    "probe_unequal": pair(probed, "int", 3, "probe ssbo int 0 4 != 77", "probe ssbo int 0 4 != 3"),
    "probe_less": pair(probed, "uint", 3, "probe ssbo uint 0 4 < 4", "probe ssbo uint 0 4 < 3"),
    "probe_at_most": pair(probed, "int", 3, "probe ssbo int 0 4 <= 3", "probe ssbo int 0 4 <= 2"),
    "probe_more": pair(probed, "int", 99, "probe ssbo int 0 4 > 98", "probe ssbo int 0 4 > 99"),
    "probe_at_least": pair(probed, "int", 99, "probe ssbo int 0 4 >= 99",
                           "probe ssbo int 0 4 >= 100"),
    "probe_near": pair(probed, "float", 2.25, "tolerance 0.25\nprobe ssbo float 0 4 ~= 2.0",
                       "tolerance 0.25\nprobe ssbo float 0 4 == 2.0"),
    "probe_other_type": pair(probed, "float", 1.0, "probe ssbo uint 0 4 == 1065353216",
                             "probe ssbo uint 0 4 == 1"),
}

OTHER = "layout(binding = 1) buffer Other { uint other[]; };"
UNIFORM = "layout(binding = 1) uniform Terms { uvec4 terms; };"
ASSEMBLY = """SHADER compute kernel SPIRV-ASM TARGET_ENV spv1.3
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %start "start"
OpExecutionMode %start LocalSize 1 1 1
OpDecorate %Data Block
OpMemberDecorate %Data 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint = OpTypeInt 32 0
%Data = OpTypeStruct %uint
%pointer = OpTypePointer StorageBuffer %Data
%data = OpVariable %pointer StorageBuffer
%nine = OpConstant %uint 9
%whole = OpConstantComposite %Data %nine
%start = OpFunction %void None %function
%entry = OpLabel
OpStore %data %whole
OpReturn
OpFunctionEnd
END
"""

# Each passes on every device, and fails if its launches do nothing.
PASSING = {
    "counted": COUNTED,
    "between_launches": COUNTER + "EXPECT data IDX 12 EQ 0\n" + RUN + "EXPECT data IDX 12 EQ 4\n"
    + RUN + "EXPECT data IDX 12 EQ 8\n",
    "repeat": COUNTER + f"REPEAT 3\n{RUN}END\nEXPECT data IDX 0 EQ 3 6 9 12\n",
    "copy": COUNTER + words("kept") + RUN + "COPY data TO kept\n" + RUN
    + "EXPECT kept IDX 4 EQ 2\nEXPECT data IDX 4 EQ 4\nCOPY kept TO data\n" + RUN
    + "EXPECT data IDX 4 EQ 4\n",
    "no_groups": COUNTER + "RUN main 0 1 1\n" + RUN + "EXPECT data IDX 0 EQ 1 2 3 4\n",
    "series": COUNTER.replace("FILL 0", "SERIES_FROM 10 INC_BY -2") + RUN
    + "EXPECT data IDX 0 EQ 11 10 \\\n 9 8  # a comment\n",
    "assembly": script(ASSEMBLY, words(), pipeline(attach="kernel ENTRY_POINT start"), RUN,
                       "EXPECT data IDX 0 EQ 9 0\n"),
    "specialised": script(
        shader("data[0] += step;", "layout(constant_id = 3) const uint step = 1u;"), words(),
        pipeline(attach="kernel SPECIALIZE 3 AS uint32 20"),
        "DERIVE_PIPELINE second FROM main\nATTACH kernel SPECIALIZE 3 AS uint32 300\nEND\n",
        RUN, "RUN second 1 1 1\nEXPECT data IDX 0 EQ 320\n"),
    "push_constants": script(
        shader("data[0] = a - b;", "layout(push_constant) uniform Values { uint a, b; };"),
        words(), words("values", "DATA 9 2 END"), pipeline("BIND BUFFER values AS push_constant\n"),
        RUN, "EXPECT data IDX 0 EQ 7\n"),
    "padded": script(shader("data[1] = data[0].zyx;", kind="vec3"),
                     "BUFFER data DATA_TYPE vec3<float> DATA 1 2 3 0 0 0 END\n", pipeline(), RUN,
                     "EXPECT data IDX 16 EQ 3.0 2.0 1.0\n"),
    "struct": script(
        shader("data[0] = uint(row.a + row.b.y);",
               "struct Row { float a; vec4 b; }; layout(binding = 1) uniform Rows { Row row; };"),
        "STRUCT Row\nfloat a\nvec4<float> b\nEND\n", words(),
        "BUFFER rows DATA_TYPE Row STD140 DATA 1.0 10.0 20.0 30.0 40.0 END\n",
        pipeline(bind("rows", 1, "uniform")), RUN, "EXPECT data IDX 0 EQ 21\n"),
    "scalar_after_padding": script(
        shader("data[0] = other[11];", OTHER), words(),
        "STRUCT Row\nvec3<double> a\nvec3<float> b\nuint32 c\nEND\n",
        "BUFFER rows DATA_TYPE Row DATA 1 2 3 4 5 6 7 END\n", pipeline(bind("rows", 1)), RUN,
        "EXPECT data IDX 0 EQ 7\n"),
    "array": script(
        shader("data[0] = parts[0].x * 10u + parts[1].x;",
               "layout(binding = 1) buffer Part { uint x; } parts[2];"),
        words(), words("one", "DATA 1 END"), words("two", "DATA 2 END"),
        pipeline("BIND BUFFER_ARRAY two one AS storage DESCRIPTOR_SET 0 BINDING 1\n"), RUN,
        "EXPECT data IDX 0 EQ 21\n"),
    "ranges": script(
        shader("data[0] = other[0] + other.length();", OTHER), words(),
        words("long", "SIZE 512 SERIES_FROM 0 INC_BY 1"),
        pipeline(bind("long", 1, "storage_dynamic", "OFFSET 1024 DESCRIPTOR_RANGE 12")), RUN,
        "EXPECT data IDX 0 EQ 259\n"),
    "bound_twice": script(shader("data[0] = 5u; other[1] = 6u;", OTHER), words(),
                          pipeline(bind("data", 1)), RUN, "EXPECT data IDX 0 EQ 5 6 0\n"),
    "uniform_and_storage": script(
        shader("data[4] = terms.y;", UNIFORM), words("data", "DATA 1 2 3 4 0 0 0 0 END"),
        pipeline(bind("data", 1, "uniform")), RUN, "EXPECT data IDX 16 EQ 2\n"),
    "storage_then_uniform": COUNTER + shader("data[0] = terms.w;", UNIFORM, name="reader")
    + words("seen") + "PIPELINE compute second\nATTACH reader\n" + bind("seen", 0)
    + bind("data", 1, "uniform") + "END\n" + RUN + "RUN second 1 1 1\nEXPECT seen IDX 0 EQ 4\n",
    "vkscript": VKSCRIPT + "probe ssbo ivec2 0 0 == 106 208\nssbo 0 subdata int 4 0\n"
    "uniform int 0 -1\ncompute 1 1 1\nprobe ssbo int 0 0 == 103 -4\n",
}

# Name: the script, and part of the reason.
SKIPPING = {
    "vertex": (script("SHADER vertex corners PASSTHROUGH\n"), "graphics or ray tracing (a vertex"),
    "graphics": (COUNTER + "PIPELINE graphics draw\nEND\n", "support graphics"),
    "hlsl": (script("SHADER compute kernel HLSL\nvoid main() {}\nEND\n"), "support HLSL"),
    "image": (COUNTER + "IMAGE picture DATA_TYPE uint32 DIM_1D WIDTH 4\n", "images or samplers"),
    "sampler": (COUNTER + "SAMPLER nearest\n", "images or samplers (SAMPLER)"),
    "texels": (script(shader(""), words(), pipeline(bind("data", 1, "storage_texel_buffer"))),
               "storage_texel_buffer"),
    "rays": (script("ACCELERATION_STRUCTURE BOTTOM_LEVEL scene\nEND\n"), "ray tracing"),
    "feature": (script("DEVICE_FEATURE sparseBinding\n"), "the feature sparseBinding"),
    "extension": (script("DEVICE_EXTENSION VK_KHR_ray_query\n"), "the extension VK_KHR_ray_query"),
    "fragment": ("[fragment shader]\nvoid main() {}\n", "graphics ([fragment shader])"),
    "draw": (VKSCRIPT + "draw rect -1 -1 2 2\n", "graphics (draw)"),
    "no_launch": (COUNTER + "EXPECT data IDX 0 EQ 0\n", "the script launches nothing"),
    "written_push_constants": (
        PASSING["push_constants"].replace(RUN, words("new", "DATA 1 1 END") + "COPY new TO values\n"
                                          + RUN), "from a buffer that has been written"),
}

# Name: the script, the line, and part of the message.
MALFORMED = {
    "no_first_line": (words(), 1, "must start with #!amber"),
    "command": (COUNTER + "RNU main 1 1 1\n", 13, 'did you mean "RUN"'),
    "no_end": (script("\nSHADER compute kernel GLSL\nvoid main() {}\n"), 3, "has no END"),
    "no_end_of_data": (script(words("data", "DATA\n1\n2")), 2, "has no END"),
    "unknown_pipeline": (COUNTER + "RUN other 1 1 1\n", 13, 'is named "other"'),
    "same_name": (COUNTER + words(), 13, '"data" is taken'),
    "short_run": (COUNTER + "RUN main 1 1\n", 13, "found the end of the line"),
    "long_run": (COUNTER + "RUN main 1 1 1 1\n", 13, "expected the end of the line"),
    "negative": (COUNTER + "RUN main -1 1 1\n", 13, "must be a whole number"),
    "type": (script("BUFFER data DATA_TYPE uint24 SIZE 1 FILL 0\n"), 2, 'unknown type "uint24"'),
    "fraction": (script(words("data", "DATA 1\n1.5 END")), 3, "1.5 is no value of uint32"),
    "partial_element": (script("BUFFER data DATA_TYPE vec2<float> DATA 1 2 3 END\n"), 2,
                        "each element takes 2"),
    "within_element": (COUNTER + RUN + "EXPECT data IDX 2 EQ 1\n", 14, "IDX counts bytes"),
    "past_the_end": (COUNTER + RUN + "EXPECT data IDX 12 EQ 4 5\n", 14, "value 2 is at byte 16"),
    "no_values": (COUNTER + RUN + "EXPECT data IDX 0 EQ\n", 14, "at least one value"),
    "sizes": (COUNTER + words("one", "DATA 1 END") + RUN + "EXPECT data EQ_BUFFER one\n", 15,
              "data has 16 bytes, and one has 4"),
    "no_file": (COUNTER + words("one", "SIZE 1 FILE TEXT missing.txt"), 13, "missing.txt"),
    "unbound": (script(shader("other[0] = 1u;", OTHER), words(), pipeline(), RUN), 14,
                "which the script does not give"),
    "wrong_use": (script(shader("data[0] = terms.x;", UNIFORM), words(),
                         pipeline(bind("data", 1)), RUN), 13, "is a uniform buffer"),
    "range": (script(shader("other[0] = 1u;", OTHER), words(),
                     pipeline(bind("data", 1, more="DESCRIPTOR_OFFSET 16")), RUN), 13,
              "reaches past the buffer's 16 bytes"),
    "glsl": (script(shader("data[0] = missing;"), words(), pipeline(), RUN), 7, "missing"),
    "glsl_never_run": (COUNTED + shader("nonsense;", name="idle")
                       + pipeline(name="second", attach="idle"), 20, "nonsense"),
    "spirv": (script(ASSEMBLY.replace("OpReturn", "OpRetrun"), words(), pipeline(), RUN), 22,
              "OpRetrun"),
    "section": ("[require]\n\n[tset]\n", 3, "unknown section [tset]"),
    "no_binding": (VKSCRIPT + "probe ssbo int 5 0 == 1\n", 14, "has the binding 0:5"),
    "partial_vector": (VKSCRIPT + "probe ssbo ivec2 0 0 == 1\n", 14, "a multiple of 2 values"),
    "launches": (COUNTER + f"REPEAT 1025\n{RUN}END\n", 15, "limit of 1024 launches"),
    "commands": (COUNTER + "REPEAT 4000000000\nEXPECT data IDX 0 EQ 0\nEND\n", 15,
                 "limit of 262144 commands"),
    "values": (COUNTER + f"REPEAT 30000\nEXPECT data IDX 0 EQ {'0 ' * 100}\nEND\n", 15,
               "limit of 2097152 expected values"),
    "buffers": (script(*(words(f"b{n}") for n in range(1025))), 1026, "limit of 1024"),
    "series_size": (script(words("data", "SIZE 100000000 SERIES_FROM 0 INC_BY 1")), 2,
                    "limit of 256 MiB"),
    "series_length": (script(words("data", "SIZE 50000000 SERIES_FROM 0 INC_BY 1")), 2,
                      "limit of 16777216 elements"),
    "fill_size": (script(words("data", "SIZE 600000000 FILL 0")), 2, "limit of 2 GiB"),
    "passes": (COUNTER + words("a", "SIZE 1000000 FILL 0") + words("b", "SIZE 1000000 FILL 1")
               + RUN + "REPEAT 100000\nCOPY a TO b\nEND\n", 17,
               "cover more than the limit of 2 GiB"),
    "nesting": (script("STRUCT s0\nfloat x\nEND\n",
                       *(f"STRUCT s{n + 1}\ns{n} x\nEND\n" for n in range(40))), 99, "32 levels"),
    "element": (script("STRUCT s STRIDE 20000000\nfloat x\nEND\nBUFFER b DATA_TYPE s DATA 1 END\n"),
                5, "limit of 16 MiB"),
    "push_constants": (VKSCRIPT + "uniform int 4096 1\n", 14, "limit of 4096 bytes"),
}
