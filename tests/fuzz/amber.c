/* AmberScript or VkScript, to its plan. */
#include "backends/backend.h"
#include "runner/load/amber/planner.h"
#include "runner/load/files.h"
#include "tests/fuzz/fuzz.h"

/* What a stand-in shader has beside its buffer at binding 0, if the script's own has the word. */
static const struct {
    const char *word;
    const char *storage;
    const char *type;
    const char *indices; /* down to its first scalar */
} extras[] = {
    {"push_constant", "PushConstant", "Block", "%zero"},
    {"uniform", "Uniform", "Block", "%zero"},
    {"[2]", "StorageBuffer", "Blocks", "%zero %zero"},
    {"binding = 1", "StorageBuffer", "Block", "%zero"},
    {"", "Private", "uint", ""},
};

static char *write_stand_in(const char *original)
{
    size_t n = 0;
    while (!strstr(original, extras[n].word))
        n++;
    bool is_bound = strstr("Uniform StorageBuffer", extras[n].storage);
    return g_strdup_printf(
        "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %%main \"main\"\n"
        "OpExecutionMode %%main LocalSize 1 1 1 OpDecorate %%step SpecId 3\n"
        "OpDecorate %%Block Block OpMemberDecorate %%Block 0 Offset 0\n"
        "OpDecorate %%data DescriptorSet 0 OpDecorate %%data Binding 0 %s\n"
        "%%void = OpTypeVoid %%function = OpTypeFunction %%void %%uint = OpTypeInt 32 0\n"
        "%%zero = OpConstant %%uint 0 %%two = OpConstant %%uint 2 %%step = OpSpecConstant %%uint "
        "1\n"
        "%%Block = OpTypeStruct %%uint %%Blocks = OpTypeArray %%Block %%two\n"
        "%%to_data = OpTypePointer StorageBuffer %%Block %%data = OpVariable %%to_data "
        "StorageBuffer\n"
        "%%to_extra = OpTypePointer %s %%%s %%extra = OpVariable %%to_extra %s\n"
        "%%to_scalar = OpTypePointer %s %%uint\n"
        "%%main = OpFunction %%void None %%function %%entry = OpLabel\n"
        "%%place = OpAccessChain %%to_scalar %%extra %s %%value = OpLoad %%uint %%place\n"
        "%%sum = OpIAdd %%uint %%value %%step %%whole = OpCompositeConstruct %%Block %%sum\n"
        "OpStore %%data %%whole OpReturn OpFunctionEnd\n",
        is_bound ? "OpDecorate %extra DescriptorSet 0 OpDecorate %extra Binding 1" : "",
        extras[n].storage, extras[n].type, extras[n].storage, extras[n].storage, extras[n].indices);
}

/* glslang and SPIRV-Tools are not under test, and few changed shaders would get past them. */
static void replace_shaders(const Script *script, Pool *pool)
{
    for (guint n = 0; n < script->shaders->len; n++) {
        ScriptShader *shader = script->shaders->pdata[n];
        if (!shader->text || (shader->kind != SOURCE_GLSL && shader->kind != SOURCE_ASSEMBLY))
            continue;
        Snippet text = *shader->text;
        text.text = pool_own(pool, write_stand_in(text.text));
        *shader = (ScriptShader){shader->name, SOURCE_ASSEMBLY,
                                 pool_own(pool, g_memdup2(&text, sizeof text))};
    }
    for (guint n = 0; n < script->pipelines->len; n++)
        ((Pipeline *)script->pipelines->pdata[n])->passes = NULL;
}

static bool plan_text(const char *path, const char *text, GError **error)
{
    g_autoptr(Plan) plan = plan_new(&(Snippet){path, 1});
    g_autoptr(Script) script = script_read(path, text, plan->scope->pool, error);
    if (!script)
        return false;
    replace_shaders(script, plan->scope->pool);
    return script_plan(script, plan, fuzz_facts(LANGUAGE_SPIRV), error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_save("input.amber", data, size);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = read_text_file(path, &error);
    if ((!text || !plan_text(path, text, &error)) &&
        !g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED))
        fuzz_check_refusal(error);
    return 0;
}
