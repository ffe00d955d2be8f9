/* The translator's choices and refusals. What its output computes is tested end to end. */
#include "shaders/translate/translate.h"
#include "shaders/spirv/module.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>

static const char preamble[] = "#version 460\n"
                               "#extension GL_EXT_shader_explicit_arithmetic_types : enable\n"
                               "#extension GL_KHR_shader_subgroup_arithmetic : enable\n"
                               "#extension GL_EXT_shader_subgroup_extended_types_int8 : enable\n"
                               "#extension GL_KHR_shader_subgroup_ballot : enable\n"
                               "#extension GL_KHR_shader_subgroup_shuffle_relative : enable\n"
                               "layout(binding = 0) buffer First { uint data[]; };\n"
                               "layout(binding = 1) buffer Second { ivec3 points[]; };\n";

static const Dialect plain = {.c_version = 102};
static const Dialect nvidia = {.c_version = 300, .ptx = true};
static const Dialect base = {(const char *const[]){"cl_khr_subgroups", NULL}, 200};
static const Dialect intel = {(const char *const[]){"cl_intel_subgroups", NULL}, 102};
static const Dialect unscoped = {(const char *const[]){"__opencl_c_subgroups", NULL}, 300};

typedef struct {
    const char *name;
    const Dialect *dialect;
    const char *glsl;
    const char *present; /* in the source */
    const char *absent;
    const char *refusal; /* in the message */
    bool native_layout;
    uint32_t subgroup_size;
} Example;

#define MAIN(statements) "void main() { " statements " }"
#define SUM "data[1] = subgroupAdd(data[2]);"
#define WHOLE .present = "sub_group_reduce_add(", .absent = "non_uniform"
#define PART .present = "sub_group_non_uniform_reduce_add(", .absent = "sub_group_reduce_add("

static const Example examples[] = {
    {"whole/first", &dialect_complete, MAIN(SUM), WHOLE},
    {"whole/after_branch", &dialect_complete, MAIN("if (data[0] > 0) data[0]++;" SUM), WHOLE},
    {"whole/after_loop", &dialect_complete, MAIN("while (true) if (data[0]++ > 3) break;" SUM),
     WHOLE},
    {"whole/in_helper", &dialect_complete, "void f() {" SUM "} void g() { f(); }" MAIN("g();"),
     WHOLE},
    {"whole/after_helper_that_returns", &dialect_complete,
     "void f() { if (data[0] > 0) return; data[0]++; }" MAIN("f();" SUM), WHOLE},
    {"whole/in_switch_that_all_take", &dialect_complete,
     MAIN("switch (data[0]) { default:" SUM "}"), WHOLE},
    {"whole/after_early_break", &dialect_complete,
     MAIN("switch (0) { default: if (data[0] > 0) break; data[0]++; }" SUM), WHOLE},
    {"whole/in_specialised_branch", &dialect_complete,
     "layout(constant_id = 0) const bool on = true;" MAIN("if (on)" SUM), WHOLE},
    {"part/past_early_break", &dialect_complete,
     MAIN("switch (0) { default: if (data[0] > 0) break;" SUM "}"), PART},
    {"part/past_nested_return", &dialect_complete,
     "layout(constant_id = 0) const bool on = true;" MAIN(
         "if (on) { if (data[0] > 0) return; }" SUM),
     PART},
    {"part/in_branch", &dialect_complete, MAIN("if (data[0] > 0)" SUM), PART},
    {"part/in_switch", &dialect_complete, MAIN("switch (data[0]) { case 1:" SUM "}"), PART},
    {"part/in_loop_test", &dialect_complete, MAIN("while (subgroupAdd(data[0]) > 0) data[0]--;"),
     PART},
    {"part/in_short_circuit", &dialect_complete,
     MAIN("bool b = data[0] > 0 && subgroupAdd(data[1]) > 0;"), PART},
    {"part/after_return", &dialect_complete, MAIN("if (data[0] > 0) return;" SUM), PART},
    {"part/in_helper_of_helper", &dialect_complete,
     "void f() {" SUM "} void g() { f(); }" MAIN("f(); if (data[0] > 0) g();"), PART},

    {"route/intel_shuffle", &intel, MAIN("data[0] = subgroupShuffleUp(data[1], 1);"),
     "intel_sub_group_shuffle(", "sub_group_shuffle_up"},
    {"route/own_shuffle", &dialect_complete, MAIN("data[0] = subgroupShuffleUp(data[1], 1);"),
     "sub_group_shuffle_up(", "sub_sat"},
    {"route/ptx_whole", &nvidia, MAIN(SUM), "shfl.sync", "activemask"},
    {"route/ptx_meets", &nvidia,
     MAIN("while (data[0]-- > 0) { if (data[3] > 0) data[3]--;" SUM "}"), "ptx_converge(lanes"},
    {"route/ptx_leaves", &nvidia, MAIN("while (data[0]-- > 0) { if (data[3] > 0) break;" SUM "}"),
     "activemask", "ptx_converge(lanes"},
    {"route/ptx_part", &nvidia, MAIN("if (data[0] > 0)" SUM), "activemask", "sub_group"},

    {"fence/shared", &plain, MAIN("barrier();"), "barrier(CLK_LOCAL_MEM_FENCE)"},
    {"fence/buffer", &plain, "void f() { memoryBarrierBuffer(); }" MAIN("f(); barrier();"),
     "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)", "memory_scope"},
    {"fence/device", &base, MAIN("memoryBarrierBuffer();"), "memory_scope_device", "mem_fence"},
    {"fence/ptx", &nvidia, MAIN("memoryBarrierBuffer();"), "membar.gl"},

    {"layout/decorated", &plain, MAIN("points[1] = ivec3(2);"), "vstore3(", "int3 *"},
    {"layout/native", &plain, MAIN("points[1] = ivec3(2);"), "global int3 *points", "vstore3",
     .native_layout = true},
    {"layout/shared_binding", &plain,
     "layout(binding = 0) buffer Again { float reals[]; };" MAIN("reals[0] = data[1];"),
     "volatile global float *"},
    {"text/own_names", &plain, "shared uint tile; void fill() { tile = 1; }" MAIN("fill();"),
     "fn_fill_7(local uint *tile)", "#ifndef"},
    {"text/plain_ids", &plain, MAIN("data[0] = gl_WorkGroupID.y;"), "get_group_id(1u)", "offset"},
    {"text/float_bits", &plain, MAIN("data[0] = uint(data[1] * 0.1);"), "as_float(0x3dcccccdu"},
    {"text/subgroup_size", &dialect_complete, MAIN(SUM), "intel_reqd_sub_group_size(16)",
     .subgroup_size = 16},

    {"refuse/subgroups", &plain, MAIN(SUM), .refusal = "cl_khr_subgroups"},
    {"refuse/part", &base, MAIN("if (data[0] > 0)" SUM), .refusal = "subgroupAdd in a branch"},
    {"refuse/small_type", &base, MAIN("data[0] = subgroupAdd(uint8_t(data[1]));"),
     .refusal = "subgroupAdd needs"},
    {"refuse/mask", &base, MAIN("data[0] = gl_SubgroupEqMask.x;"), .refusal = "subgroup_ballot"},
    {"refuse/subgroup_barrier", &dialect_complete, MAIN("if (data[0] > 0) subgroupBarrier();"),
     .refusal = "subgroupBarrier"},
    {"refuse/subgroup_size", &nvidia, MAIN(SUM), .refusal = "size of 16", .subgroup_size = 16},
    {"refuse/device_fence", &unscoped, MAIN("memoryBarrier();"), .refusal = "scope_device"},
    {"refuse/double", &plain, MAIN("data[0] = uint(double(data[1]) * 3);"),
     .refusal = "cl_khr_fp64"},
    {"refuse/image", &dialect_complete,
     "layout(binding = 2, r32ui) uniform uimage2D picture;" MAIN(
         "data[0] = imageLoad(picture, ivec2(0)).x;"),
     .refusal = "OpTypeImage"},
    {"refuse/capability", &dialect_complete,
     "#extension GL_EXT_shader_realtime_clock : require\n" MAIN(
         "data[0] = clockRealtime2x32EXT().x;"),
     .refusal = "OpCapability ShaderClockKHR"},
    {"refuse/execution_mode", &dialect_complete,
     "#extension GL_EXT_subgroup_uniform_control_flow : require\n"
     "void main() [[subgroup_uniform_control_flow]] {}",
     .refusal = "SubgroupUniformControlFlowKHR"},
    {"refuse/instruction_set", &dialect_complete,
     "#extension GL_AMD_shader_trinary_minmax : require\n" MAIN(
         "data[0] = min3(data[1], data[2], 3);"),
     .refusal = "SPV_AMD_shader_trinary_minmax"},
    {"refuse/opcode", &dialect_complete,
     "#extension GL_EXT_spirv_intrinsics : require\n"
     "spirv_instruction(id = 207) float slope(float x);" MAIN("data[0] = uint(slope(data[1]));"),
     .refusal = "OpDPdx"},
    {"refuse/unbound_buffer", &dialect_complete,
     "layout(binding = 2) buffer Third { uint more; };" MAIN("more = 1;"), .refusal = "OpVariable"},
};

static GBytes *compile(const char *glsl)
{
    g_autofree char *text = g_strconcat(preamble, glsl, NULL);
    const glslang_input_t input = {
        .code = text,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_1,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_3,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *linked = glslang_program_create();
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        g_error("%s", glslang_shader_get_info_log(shader));
    glslang_program_add_shader(linked, shader);
    g_assert_true(glslang_program_link(linked, 0));
    glslang_program_SPIRV_generate(linked, input.stage);
    GBytes *code = g_bytes_new(glslang_program_SPIRV_get_ptr(linked),
                               glslang_program_SPIRV_get_size(linked) * sizeof(uint32_t));
    glslang_program_delete(linked);
    glslang_shader_delete(shader);
    return code;
}

static Translation *translate_example(const Example *example, GError **error)
{
    g_autoptr(GBytes) code = compile(example->glsl);
    const Parameter parameters[] = {
        {PARAMETER_STORAGE, "data"},
        {PARAMETER_STORAGE, "points", .binding = 1, .native_layout = example->native_layout}};
    g_autoptr(Module) module = module_parse(code, NULL);
    const Program program = {.module = module,
                             .local = {1, 1, 1},
                             .subgroup_size = example->subgroup_size,
                             .parameters = parameters,
                             .parameter_count = G_N_ELEMENTS(parameters)};
    return translate(&program, example->dialect, "_7", error);
}

static void test_example(const void *data)
{
    const Example *example = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Translation) translation = translate_example(example, &error);
    g_test_message("%s", translation ? translation->source : error->message);
    if (example->refusal) {
        g_assert_error(error, SHADER_ERROR, SHADER_ERROR_UNSUPPORTED);
        g_assert_nonnull(strstr(error->message, example->refusal));
        return;
    }
    g_assert_no_error(error);
    g_assert_nonnull(strstr(translation->source, example->present));
    g_assert_true(!example->absent || !strstr(translation->source, example->absent));
}

/* Modules that glslang does not write, and the validator may let through. */
typedef struct {
    const char *name;
    const char *declarations;
    const char *statements;
    const char *refusal; /* in the message; NULL if it is translated */
} Oddity;

static const Oddity oddities[] = {
    {"none", "%sum = OpSpecConstantOp %uint IAdd %one %one",
     "%x = OpGroupNonUniformIAdd %uint %subgroup Reduce %sum OpStore %variable %x"},
    {"null_pointer", "%p = OpConstantNull %pointer", "%x = OpLoad %uint %p"},
    {"huge_constant",
     "%n = OpConstant %uint 2000000000 %array = OpTypeArray %uint %n %zero = OpConstantNull %array",
     "%x = OpCompositeExtract %uint %zero 0", "OpConstantNull"},
    {"folded_type", "%x = OpSpecConstantOp %uint IAdd %one %uint", "", "OpSpecConstantOp"},
    {"folded_shapes", "%x = OpSpecConstantOp %uint IAdd %pair %one", "", "OpSpecConstantOp"},
    {"folded_shuffle", "%x = OpSpecConstantOp %uvec2 VectorShuffle %pair %pair 0", "",
     "OpSpecConstantOp"},
    {"computed_scope", "", "%x = OpIAdd %uint %one %one OpMemoryBarrier %x %one",
     "OpMemoryBarrier"},
    {"cluster_without_size", "", "%x = OpGroupNonUniformIAdd %uint %subgroup ClusteredReduce %one",
     "OpGroupNonUniformIAdd"},
    {"logic_on_numbers", "", "%x = OpGroupNonUniformLogicalAnd %uint %subgroup Reduce %one",
     "logical_and_uint"},
    {"shuffled_pointer", "", "%x = OpGroupNonUniformShuffle %pointer %subgroup %variable %one",
     "OpGroupNonUniformShuffle"},
};

static void test_oddity(const void *data)
{
    const Oddity *oddity = data;
    g_autofree char *text = g_strjoin(
        "\n", "OpCapability Shader OpCapability GroupNonUniform OpMemoryModel Logical GLSL450",
        "OpEntryPoint GLCompute %main \"main\" OpExecutionMode %main LocalSize 1 1 1",
        "%void = OpTypeVoid %function = OpTypeFunction %void %uint = OpTypeInt 32 0",
        "%uvec2 = OpTypeVector %uint 2 %pointer = OpTypePointer Function %uint",
        "%one = OpConstant %uint 1 %subgroup = OpConstant %uint 3",
        "%pair = OpConstantComposite %uvec2 %one %one", oddity->declarations,
        "%main = OpFunction %void None %function %start = OpLabel",
        "%variable = OpVariable %pointer Function", oddity->statements, "OpReturn OpFunctionEnd",
        NULL);
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_1);
    spv_binary binary;
    g_assert_cmpint(spvTextToBinary(context, text, strlen(text), &binary, NULL), ==, SPV_SUCCESS);
    g_autoptr(GBytes) code = g_bytes_new(binary->code, binary->wordCount * sizeof(uint32_t));
    spvBinaryDestroy(binary);
    spvContextDestroy(context);

    g_autoptr(GError) error = NULL;
    g_autoptr(Module) module = module_parse(code, NULL);
    translation_free(translate(&(Program){.module = module}, &nvidia, "", &error));
    if (!oddity->refusal) {
        g_assert_no_error(error);
        return;
    }
    g_assert_error(error, SHADER_ERROR, SHADER_ERROR_UNSUPPORTED);
    g_assert_nonnull(strstr(error->message, oddity->refusal));
}

static void test_interface(void)
{
    const char *glsl = MAIN("data[0] = points.length() + gl_SubgroupID;");
    g_autoptr(Translation) ptx = translate_example(&(Example){"", &nvidia, glsl}, NULL);
    g_assert_cmpstr(ptx->entry, ==, "kernel_main_7");
    g_assert_cmpstr(ptx->options, ==, "-cl-std=CL1.2");
    g_assert_nonnull(strstr(ptx->note, "inline PTX"));
    g_assert_cmpuint(ptx->measured->len, ==, 1);
    g_assert_cmpuint(g_array_index(ptx->measured, unsigned, 0), ==, 1);

    g_autoptr(Translation) own = translate_example(&(Example){"", &base, glsl}, NULL);
    g_assert_cmpstr(own->options, ==, "-cl-std=CL2.0");
    g_assert_null(own->note);
}

static void test_features(void)
{
    g_assert_cmphex(dialect_features(&plain), ==, 0);
    g_assert_cmphex(dialect_features(&nvidia), ==, dialect_features(&dialect_complete));
    g_assert_true(dialect_features(&intel) & FEATURE_BIT(FEATURE_SUBGROUP_QUAD));
    g_assert_false(dialect_features(&intel) & FEATURE_BIT(FEATURE_SUBGROUP_BALLOT));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    glslang_initialize_process();
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strconcat("/translate/", examples[i].name, NULL);
        g_test_add_data_func(path, &examples[i], test_example);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
        g_autofree char *path = g_strconcat("/translate/oddity/", oddities[i].name, NULL);
        g_test_add_data_func(path, &oddities[i], test_oddity);
    }
    g_test_add_func("/translate/interface", test_interface);
    g_test_add_func("/translate/features", test_features);
    int status = g_test_run();
    glslang_finalize_process();
    return status;
}
