/* The SPIR-V library: reading, folding, reflection, requirements and passes. */
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/interface.h"
#include "shaders/spirv/numbers.h"
#include "shaders/spirv/passes.h"
#include "shaders/spirv/requirements.h"

#include <math.h>

/* What a test adds to each section of one small module. */
typedef struct {
    const char *capabilities;
    const char *variables; /* of the entry point */
    const char *modes;
    const char *annotations;
    const char *declarations;
    const char *body;
} Parts;

static const char skeleton[] = "OpCapability Shader\n"
                               "OpCapability Int64 %s\n"
                               "OpMemoryModel Logical GLSL450\n"
                               "OpEntryPoint GLCompute %%main \"main\" %s\n"
                               "%s\n"
                               "%s\n"
                               "%%void = OpTypeVoid\n"
                               "%%function = OpTypeFunction %%void\n"
                               "%%bool = OpTypeBool\n"
                               "%%int = OpTypeInt 32 1\n"
                               "%%uint = OpTypeInt 32 0\n"
                               "%%long = OpTypeInt 64 1\n"
                               "%%float = OpTypeFloat 32\n"
                               "%%ivec3 = OpTypeVector %%int 3\n"
                               "%%zero = OpConstant %%int 0\n"
                               "%%two = OpConstant %%int 2\n"
                               "%s\n"
                               "%%main = OpFunction %%void None %%function\n"
                               "%%start = OpLabel\n"
                               "%s\n"
                               "OpReturn\n"
                               "OpFunctionEnd\n";

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static SourceLine locate(const void *context G_GNUC_UNUSED, unsigned line)
{
    return (SourceLine){"test", line + 1};
}

static Module *assemble(Parts parts)
{
    g_autofree char *text = g_strdup_printf(
        skeleton, or_empty(parts.capabilities), or_empty(parts.variables),
        parts.modes ? parts.modes : "OpExecutionMode %main LocalSize 4 2 1",
        or_empty(parts.annotations), or_empty(parts.declarations), or_empty(parts.body));
    g_autoptr(GError) error = NULL;
    FeatureSet layouts;
    Module *module = module_assemble(&(Assembly){text, {"test", 1}, locate}, &layouts, &error);
    g_assert_no_error(error);
    return module;
}

static void assert_valid(const Module *module)
{
    g_autoptr(GError) error = NULL;
    FeatureSet layouts;
    g_assert_nonnull(module);
    module_validate(module, &layouts, &error);
    g_assert_no_error(error);
}

/* Signed built-ins, a copied pointer to one, a buffer of each kind, and push constants. */
static const Parts kernel = {
    .variables = "%id %count",
    .annotations = "OpName %data \"Data\" OpName %length \"length\"\n"
                   "OpMemberName %values 1 \"turn\"\n"
                   "OpDecorate %id BuiltIn GlobalInvocationId\n"
                   "OpDecorate %count BuiltIn NumWorkgroups\n"
                   "OpDecorate %length SpecId 7\n"
                   "OpDecorate %ints ArrayStride 4\n"
                   "OpDecorate %data BufferBlock OpMemberDecorate %data 0 Offset 0\n"
                   "OpDecorate %storage DescriptorSet 1 OpDecorate %storage Binding 3\n"
                   "OpDecorate %fixed Block OpMemberDecorate %fixed 0 Offset 0\n"
                   "OpDecorate %uniform DescriptorSet 0 OpDecorate %uniform Binding 0\n"
                   "OpDecorate %values Block OpMemberDecorate %values 0 Offset 0\n"
                   "OpMemberDecorate %values 1 Offset 16 OpMemberDecorate %values 1 ColMajor\n"
                   "OpMemberDecorate %values 1 MatrixStride 16",
    .declarations = "%length = OpSpecConstant %int 1\n"
                    "%ints = OpTypeRuntimeArray %int\n"
                    "%data = OpTypeStruct %ints\n"
                    "%to_data = OpTypePointer Uniform %data\n"
                    "%storage = OpVariable %to_data Uniform\n"
                    "%fixed = OpTypeStruct %int\n"
                    "%to_fixed = OpTypePointer Uniform %fixed\n"
                    "%uniform = OpVariable %to_fixed Uniform\n"
                    "%vec3 = OpTypeVector %float 3\n"
                    "%mat2x3 = OpTypeMatrix %vec3 2\n"
                    "%values = OpTypeStruct %long %mat2x3\n"
                    "%to_values = OpTypePointer PushConstant %values\n"
                    "%pushed = OpVariable %to_values PushConstant\n"
                    "%tile = OpTypeArray %ivec3 %length\n"
                    "%to_tile = OpTypePointer Workgroup %tile\n"
                    "%shared = OpVariable %to_tile Workgroup\n"
                    "%to_ids = OpTypePointer Input %ivec3\n"
                    "%to_id = OpTypePointer Input %int\n"
                    "%to_int = OpTypePointer Uniform %int\n"
                    "%id = OpVariable %to_ids Input\n"
                    "%count = OpVariable %to_ids Input",
    .body = "%copy = OpCopyObject %to_ids %id\n"
            "%x = OpAccessChain %to_id %copy %zero\n"
            "%i = OpLoad %int %x\n"
            "%counts = OpLoad %ivec3 %count\n"
            "%size = OpArrayLength %uint %storage 0\n"
            "%place = OpAccessChain %to_int %storage %zero %i\n"
            "OpStore %place %i",
};

static void assert_refused(const void *bytes, size_t size, const char *cause)
{
    g_autoptr(GBytes) code = g_bytes_new(bytes, size);
    g_autoptr(GError) error = NULL;
    FeatureSet layouts;
    g_assert_null(module_read(code, &layouts, &error));
    g_assert_error(error, SHADER_ERROR, SHADER_ERROR_INVALID);
    if (!strstr(error->message, cause))
        g_assert_cmpstr(error->message, ==, cause);
}

static void test_junk(void)
{
    static const struct {
        uint32_t words[8];
        size_t size;
        const char *cause;
    } inputs[] = {
        {{0}, 0, "not SPIR-V"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9}, 16, "not SPIR-V"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9}, 21, "not SPIR-V"},
        {{0x03022307, SPIRV_VERSION(0), 0, 9}, 20, "little-endian"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, UINT32_MAX}, 20, "at most 4194303 ids"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9}, 20, "not a valid Vulkan module"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9, 0, SpvOpNop}, 24, "word count"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9, 0, 2 << 16 | SpvOpTypeVoid, 9}, 28, "bound"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9, 0, 3 << 16 | SpvOpName, 9, 0}, 32, "bound"},
        {{SpvMagicNumber, SPIRV_VERSION(0), 0, 9, 0, 3 << 16 | SpvOpName, 1, 0x41414141},
         32,
         "not valid SPIR-V"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(inputs); n++)
        assert_refused(inputs[n].words, inputs[n].size, inputs[n].cause);
}

static void test_cut_short(void)
{
    g_autoptr(Module) module = assemble(kernel);
    for (size_t count = 0; count < module->word_count; count++)
        assert_refused(module->words, count * sizeof(uint32_t), "not ");
}

/* Whatever is accepted must be safe to reflect, and the sanitizers watch that. */
static void test_damaged(void)
{
    g_autoptr(Module) whole = assemble(kernel);
    unsigned accepted = 0;
    for (size_t n = 0; n < whole->word_count; n++) {
        uint32_t *words = g_memdup2(whole->words, whole->word_count * sizeof *words);
        words[n] ^= 1u << n % 3;
        g_autoptr(GBytes) code = g_bytes_new_take(words, whole->word_count * sizeof *words);
        g_autoptr(GError) error = NULL;
        FeatureSet layouts;
        g_autoptr(Module) module = module_read(code, &layouts, &error);
        g_assert_true(!module != !error);
        if (!module || !module->entry_point)
            continue;
        g_autoptr(Declarations) declarations = declarations_read(module, NULL, 0);
        interface_free(interface_reflect(declarations));
        g_free(requirements_read(declarations).unsupported);
        accepted++;
    }
    g_assert_cmpuint(accepted, >, 0);
    g_assert_cmpuint(accepted, <, whole->word_count / 2);
}

typedef struct {
    const char *name;
    const char *operation; /* of %a and %b, which are specialised */
    int32_t a;
    int32_t b;
    uint64_t bits;
    bool is_undefined;
} Folding;

static const Folding foldings[] = {
    {"wraps", "%int IMul %a %b", 0x10001, 0x10001, 0x20001},
    {"quotient", "%int SDiv %a %b", -7, 2, (uint32_t)-3},
    {"remainder", "%int SRem %a %b", -7, 3, (uint32_t)-1},
    {"modulus", "%int SMod %a %b", -7, 3, 2},
    {"unsigned_modulus", "%uint UMod %unsigned_a %unsigned_b", -1, 10, 5},
    {"arithmetic_shift", "%int ShiftRightArithmetic %a %b", -16, 2, (uint32_t)-4},
    {"logical_shift", "%int ShiftRightLogical %a %b", -16, 28, 15},
    {"widened", "%long SConvert %a", -2, 0, (uint64_t)-2},
    {"signed_less", "%bool SLessThan %a %b", -1, 1, true},
    {"unsigned_less", "%bool ULessThan %a %b", -1, 1, false},
    {"select", "%int Select %divides %a %b", 7, 2, 2},
    {"extract", "%int CompositeExtract %vector 2", 4, 5, 5},
    {"shuffle", "%int CompositeExtract %shuffled 0", 4, 5, 5},
    {"insert", "%int CompositeExtract %inserted 0", 4, 5, 4},
    {"by_component", "%int CompositeExtract %sums 2", 4, 5, 9},
    {"by_zero", "%int SDiv %a %b", 1, 0, .is_undefined = true},
    {"overflow", "%int SRem %a %b", INT32_MIN, -1, .is_undefined = true},
    {"long_shift", "%int ShiftLeftLogical %a %b", 1, 32, .is_undefined = true},
    {"select_by_undefined", "%int Select %divides %a %b", 7, 0, .is_undefined = true},
};

static void test_folding(const void *data)
{
    const Folding *folding = data;
    g_autofree char *text =
        g_strconcat("%a = OpSpecConstant %int 1 %b = OpSpecConstant %int 1\n"
                    "%unsigned_a = OpSpecConstantOp %uint IAdd %a %zero\n"
                    "%unsigned_b = OpSpecConstantOp %uint IAdd %b %zero\n"
                    "%rest = OpSpecConstantOp %int SRem %a %b\n"
                    "%divides = OpSpecConstantOp %bool IEqual %rest %zero\n"
                    "%vector = OpSpecConstantComposite %ivec3 %two %a %b\n"
                    "%shuffled = OpSpecConstantOp %ivec3 VectorShuffle %vector %vector 5 0 1\n"
                    "%inserted = OpSpecConstantOp %ivec3 CompositeInsert %a %vector 0\n"
                    "%sums = OpSpecConstantOp %ivec3 IAdd %vector %shuffled\n"
                    "%result = OpSpecConstantOp ",
                    folding->operation, NULL);
    g_autoptr(Module) module = assemble((Parts){
        .annotations = "OpDecorate %a SpecId 0 OpDecorate %b SpecId 1", .declarations = text});
    const Specialization given[] = {{1, 4, (uint32_t)folding->b}, {0, 4, (uint32_t)folding->a}};
    g_autoptr(Declarations) declarations = declarations_read(module, given, G_N_ELEMENTS(given));
    const Instruction *last = module_definition(module, module->entry) - 1;
    const Constant *result = declarations->constants[last->result];
    g_assert_nonnull(result);
    g_assert_cmpint(result->is_undefined, ==, folding->is_undefined);
    if (!folding->is_undefined)
        g_assert_cmphex(result->bits, ==, folding->bits);
}

static void test_halves(void)
{
    for (uint64_t bits = 0; bits <= 0x7c00; bits++) {
        double value = float_decode(bits, 16);
        g_assert_cmphex(float_encode(-value, 16), ==, bits | 0x8000);
        if (bits < 0x7bff)
            g_assert_cmphex(float_encode((value + float_decode(bits + 1, 16)) / 2, 16), ==,
                            bits + bits % 2);
    }
    g_assert_cmpfloat(float_decode(1, 16), ==, 0x1p-24);
    g_assert_cmpfloat(float_decode(0x7bff, 16), ==, 65504);
    g_assert_cmphex(float_encode(65520, 16), ==, 0x7c00);
    g_assert_true(isnan(float_decode(float_encode(NAN, 16), 16)));
}

static void test_reflection(void)
{
    g_autoptr(Module) module = assemble(kernel);
    g_autoptr(Declarations) declarations = declarations_read(module, NULL, 0);
    g_autoptr(Interface) interface = interface_reflect(declarations);
    const uint32_t local[] = {4, 2, 1};
    g_assert_cmpmem(interface->local, sizeof local, local, sizeof local);

    const BufferBlock *buffers = (BufferBlock *)interface->buffers->data;
    g_assert_cmpuint(interface->buffers->len, ==, 2);
    g_assert_cmpstr(buffers[0].name, ==, "Data");
    g_assert_true(buffers[0].set == 1 && buffers[0].binding == 3 && !buffers[0].is_uniform);
    g_assert_cmpint(buffers[0].access, ==, ACCESS_MEASURES | ACCESS_WRITES);
    g_assert_true(!buffers[1].name && buffers[1].is_uniform && !buffers[1].access);

    const PushConstant *values = (PushConstant *)interface->push_constants->data;
    g_assert_cmpuint(interface->push_constants->len, ==, 2);
    g_assert_true(values[0].offset == 0 && values[0].size == 8);
    g_assert_cmpstr(values[1].name, ==, "turn");
    g_assert_true(values[1].offset == 16 && values[1].size == 28);

    const SpecConstant *constant = (SpecConstant *)interface->constants->data;
    g_assert_cmpuint(interface->constants->len, ==, 1);
    g_assert_cmpstr(constant->name, ==, "length");
    g_assert_true(constant->id == 7 && constant->size == 4);
}

static void test_specialised_local_size(void)
{
    g_autoptr(Module) module = assemble((Parts){
        .annotations = "OpDecorate %width SpecId 3 OpDecorate %size BuiltIn WorkgroupSize",
        .declarations = "%width = OpSpecConstant %int 1\n"
                        "%size = OpSpecConstantComposite %ivec3 %two %width %two",
    });
    g_autoptr(Declarations) declarations = declarations_read(module, &(Specialization){3, 4, 9}, 1);
    g_autoptr(Interface) interface = interface_reflect(declarations);
    const uint32_t local[] = {2, 9, 2};
    g_assert_cmpmem(interface->local, sizeof local, local, sizeof local);
}

static Requirements requirements_of(Parts parts, uint64_t length)
{
    g_autoptr(Module) module = assemble(parts);
    g_autoptr(Declarations) declarations =
        declarations_read(module, &(Specialization){7, 4, length}, 1);
    return requirements_read(declarations);
}

static void test_requirements(void)
{
    Requirements requirements = requirements_of(kernel, 5);
    g_assert_cmpstr(requirements.unsupported, ==, NULL);
    g_assert_cmphex(requirements.features, ==, FEATURE_BIT(FEATURE_INT64));
    g_assert_cmphex(requirements.spirv_version, ==, SPIRV_VERSION(0));
    g_assert_cmpuint(requirements.shared_bytes, ==, 80);
}

static void test_unknown(void)
{
    g_autoptr(Module) known = assemble(kernel);
    g_assert_null(requirements_find_unknown(known));
    g_autoptr(Module) module = assemble((Parts){"OpCapability ImageQuery"});
    g_autofree char *what = requirements_find_unknown(module);
    g_assert_cmpstr(what, ==, "the SPIR-V capability ImageQuery");
}

static void test_unsupported(void)
{
    static const char no_length[] = "an array whose specialised length is not from 1 to 2147483647";
    static const struct {
        Parts parts;
        uint64_t length;
        const char *what;
    } rows[] = {
        {{.annotations = "OpDecorate %group RelaxedPrecision %group = OpDecorationGroup"},
         0,
         "decoration groups"},
        {{.annotations = "OpDecorate %length SpecId 7",
          .declarations = "%length = OpSpecConstant %int 1 %array = OpTypeArray %int %length"},
         0,
         no_length},
        {{"OpCapability Int16", .annotations = "OpDecorate %length SpecId 7",
          .declarations = "%short = OpTypeInt 16 1 %length = OpSpecConstant %short 1\n"
                          "%array = OpTypeArray %int %length"},
         0xffff,
         no_length},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        g_autofree char *what = requirements_of(rows[n].parts, rows[n].length).unsupported;
        g_assert_cmpstr(what, ==, rows[n].what);
    }
}

static unsigned line_of_last_store(const Module *module)
{
    unsigned line = 0;
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpStore));)
        line = at->source.line;
    return line;
}

/* Each adds one thing to the interface, whether or not the module has such things of its own. */
static void test_launch_passes(const void *data)
{
    const Parts *parts = data;
    const LaunchShape shape = {{4, 2, 1}, {3, 2, 5}, {1, 0, 2}};
    g_autoptr(Module) module = assemble(*parts);
    g_autoptr(Module) recording = pass_record_lanes(module, &shape, 6);
    assert_valid(recording);
    g_autoptr(Module) split = pass_split_launch(recording, &shape, 48);
    assert_valid(split);
    g_autoptr(Declarations) declarations = declarations_read(split, NULL, 0);
    g_autoptr(Interface) interface = interface_reflect(declarations);
    const BufferBlock *record =
        &g_array_index(interface->buffers, BufferBlock, interface->buffers->len - 1);
    g_assert_true(record->set == 0 && record->binding == 6 && !record->is_uniform);
    const PushConstant *first =
        &g_array_index(interface->push_constants, PushConstant, interface->push_constants->len - 1);
    g_assert_true(first->offset == 48 && first->size == 12);
    g_assert_true(requirements_read(declarations).features & FEATURE_BIT(FEATURE_SUBGROUPS));
    if (parts == &kernel)
        g_assert_cmpuint(line_of_last_store(split), ==, line_of_last_store(module));
}

static void test_strip_lines(void)
{
    g_autoptr(Module) assembled = assemble((Parts){
        .annotations = "%file = OpString \"a.comp\" OpSource GLSL 460 %file \"text\"",
        .body = "OpLine %file 12 0 %sum = OpIAdd %int %two %two",
    });
    g_autoptr(Module) module = module_parse(assembled->code, NULL);
    g_autoptr(Module) stripped = pass_strip_lines(module);
    assert_valid(stripped);
    g_assert_null(module_next(stripped, NULL, SpvOpLine));
    g_assert_null(module_next(stripped, NULL, SpvOpString));
    SourceLine line = module_next(stripped, NULL, SpvOpIAdd)->source;
    g_assert_cmpstr(line.file, ==, "a.comp");
    g_assert_cmpuint(line.line, ==, 12);
}

static void test_set_defaults(void)
{
    g_autoptr(Module) module = assemble(kernel);
    g_autoptr(Module) changed = pass_set_defaults(module, &(Specialization){7, 4, 3}, 1);
    assert_valid(changed);
    g_autoptr(Declarations) declarations = declarations_read(changed, NULL, 0);
    g_assert_cmpuint(requirements_read(declarations).shared_bytes, ==, 48);
}

int main(int argc, char **argv)
{
    static const Parts empty = {0};
    /* The mode needs SPIR-V 1.6, whose entry point lists every global variable. */
    static const Parts newest = {.modes = "OpExecutionModeId %main LocalSizeId %two %two %two"};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spirv/read/junk", test_junk);
    g_test_add_func("/spirv/read/cut_short", test_cut_short);
    g_test_add_func("/spirv/read/damaged", test_damaged);
    for (size_t n = 0; n < G_N_ELEMENTS(foldings); n++) {
        g_autofree char *path = g_strconcat("/spirv/fold/", foldings[n].name, NULL);
        g_test_add_data_func(path, &foldings[n], test_folding);
    }
    g_test_add_func("/spirv/halves", test_halves);
    g_test_add_func("/spirv/reflection", test_reflection);
    g_test_add_func("/spirv/specialised_local_size", test_specialised_local_size);
    g_test_add_func("/spirv/requirements", test_requirements);
    g_test_add_func("/spirv/unknown", test_unknown);
    g_test_add_func("/spirv/unsupported", test_unsupported);
    g_test_add_data_func("/spirv/launch_passes/empty", &empty, test_launch_passes);
    g_test_add_data_func("/spirv/launch_passes/newest", &newest, test_launch_passes);
    g_test_add_data_func("/spirv/launch_passes/kernel", &kernel, test_launch_passes);
    g_test_add_func("/spirv/strip_lines", test_strip_lines);
    g_test_add_func("/spirv/set_defaults", test_set_defaults);
    return g_test_run();
}
