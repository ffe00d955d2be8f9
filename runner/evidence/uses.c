#include "runner/evidence/uses.h"

#include "runner/build/limits.h"
#include "runner/evidence/words.h"

#define NO_FEATURE FEATURE_COUNT

/* OpenCL C's optional functions, by a pattern for their names. The first row that matches holds. */
static const struct {
    const char *pattern;
    const char *extension;
    Feature feature;
} functions[] = {
    {"sub_group_*ballot*", "cl_khr_subgroup_ballot", FEATURE_SUBGROUP_BALLOT},
    {"get_sub_group_*_mask", "cl_khr_subgroup_ballot", FEATURE_SUBGROUP_BALLOT},
    {"sub_group_broadcast_first", "cl_khr_subgroup_ballot", FEATURE_SUBGROUP_BALLOT},
    {"sub_group_non_uniform_broadcast", "cl_khr_subgroup_ballot", FEATURE_SUBGROUP_BALLOT},
    {"sub_group_elect", "cl_khr_subgroup_non_uniform_vote", FEATURE_SUBGROUP_VOTE},
    {"sub_group_non_uniform_a*", "cl_khr_subgroup_non_uniform_vote", FEATURE_SUBGROUP_VOTE},
    {"sub_group_non_uniform_*", "cl_khr_subgroup_non_uniform_arithmetic",
     FEATURE_SUBGROUP_ARITHMETIC},
    {"sub_group_clustered_reduce*", "cl_khr_subgroup_clustered_reduce", FEATURE_SUBGROUP_CLUSTERED},
    {"sub_group_*rotate", "cl_khr_subgroup_rotate", FEATURE_SUBGROUP_ROTATE},
    {"sub_group_shuffle_up", "cl_khr_subgroup_shuffle_relative", FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {"sub_group_shuffle_down", "cl_khr_subgroup_shuffle_relative",
     FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {"sub_group_shuffle*", "cl_khr_subgroup_shuffle", FEATURE_SUBGROUP_SHUFFLE},
    {"intel_sub_group_*", "cl_intel_subgroups", FEATURE_SUBGROUPS},
    {"sub_group_*", "cl_khr_subgroups", FEATURE_SUBGROUPS},
    {"get_*sub_group*", "cl_khr_subgroups", FEATURE_SUBGROUPS},
    {"work_group_barrier", NULL, NO_FEATURE},
    {"work_group_*", "__opencl_c_work_group_collective_functions", NO_FEATURE},
    {"dot_*", "cl_khr_integer_dot_product", NO_FEATURE},
    {"bitfield_*", "cl_khr_extended_bit_ops", NO_FEATURE},
};

/* Its other optional words. */
static const struct {
    const char *word;
    const char *extension;
} names[] = {
    {"atomic_float", "cl_ext_float_atomics"},
    {"intel_reqd_sub_group_size", "cl_intel_required_subgroup_size"},
    {"memory_order_acq_rel", "__opencl_c_atomic_order_acq_rel"},
    {"memory_order_seq_cst", "__opencl_c_atomic_order_seq_cst"},
    {"memory_scope_device", "__opencl_c_atomic_scope_device"},
    {"memory_scope_all_devices", "__opencl_c_atomic_scope_all_devices"},
};

/* Returns the features that those functions stand for. */
static FeatureSet add_extensions(GHashTable *uses, const SourceWords *words)
{
    FeatureSet features = 0;
    g_auto(GStrv) calls = words_sorted(words->calls);
    for (char **call = calls; *call; call++) {
        size_t row = 0;
        while (row < G_N_ELEMENTS(functions) &&
               !g_pattern_match_simple(functions[row].pattern, *call))
            row++;
        if (row == G_N_ELEMENTS(functions) || !functions[row].extension)
            continue;
        words_add(uses, "%s", functions[row].extension);
        features |= functions[row].feature == NO_FEATURE ? 0 : FEATURE_BIT(functions[row].feature);
    }
    for (size_t row = 0; row < G_N_ELEMENTS(names); row++) {
        if (g_hash_table_contains(words->names, names[row].word))
            words_add(uses, "%s", names[row].extension);
    }
    return features;
}

static FeatureSet add_opencl_c(GHashTable *uses, const Program *program)
{
    size_t size;
    const char *text = g_bytes_get_data(program->code, &size);
    g_auto(SourceWords) words = source_words_read(text, size);
    bool has_halves =
        source_words_have_type(&words, "half") && g_hash_table_contains(words.names, "cl_khr_fp16");
    return add_extensions(uses, &words) | (has_halves ? FEATURE_BIT(FEATURE_FLOAT16) : 0) |
           (source_words_have_type(&words, "double") ? FEATURE_BIT(FEATURE_FLOAT64) : 0) |
           (source_words_have_type(&words, "long") ? FEATURE_BIT(FEATURE_INT64) : 0);
}

static void add_atomics(GHashTable *uses, const Module *module)
{
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        if (at->opcode < SpvOpAtomicExchange || at->opcode > SpvOpAtomicXor)
            continue;
        const char *level = at->opcode >= SpvOpAtomicSMin ? "extended" : "base";
        bool is_local =
            module_type_of(module, at->operands[0])->operands[0] == SpvStorageClassWorkgroup;
        if (module_definition(module, at->type)->operands[0] == 64)
            words_add(uses, "cl_khr_int64_%s_atomics", level);
        else
            words_add(uses, "cl_khr_%s_int32_%s_atomics", is_local ? "local" : "global", level);
    }
}

/* What stands for a subgroup operation or a fence depends on the device, so the translator is
 * asked. */
static void add_translation(GHashTable *uses, const Facts *facts, const Shader *shader)
{
    const Module *module = shader->program.module;
    add_atomics(uses, module);
    FeatureSet routed = FEATURE_BIT(FEATURE_SUBGROUPS) | FEATURE_BIT(FEATURE_FLOAT_ATOMICS);
    if (!(shader->requirements.features & routed) && !module_next(module, NULL, SpvOpMemoryBarrier))
        return;
    g_autofree char *text = facts->backend->prepare(&shader->program, facts->device, NULL, NULL);
    g_auto(SourceWords) words = source_words_read(text, text ? strlen(text) : 0);
    add_extensions(uses, &words);
}

/* Promises about floats, which no kernel shows and an expectation rests on. */
static FeatureSet find_promises_read(const Scope *scope)
{
    FeatureSet features = 0;
    for (guint n = 0; n < scope->formulas->len; n++) {
        const char *text = ((const Formula *)scope->formulas->pdata[n])->source->text;
        while (text && (text = strstr(text, "device."))) {
            text += strlen("device.");
            g_autofree char *name = g_strndup(text, strspn(text, G_CSET_a_2_z G_CSET_DIGITS "_"));
            for (Feature feature = FEATURE_DENORMAL16; feature <= FEATURE_FULL_PROFILE; feature++)
                features |= g_str_equal(name, feature_name(feature)) ? FEATURE_BIT(feature) : 0;
        }
    }
    return features;
}

GStrv uses_find(const Setup *setup)
{
    g_autoptr(GHashTable) uses = words_new();
    FeatureSet features = find_promises_read(setup->plan->scope);
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        features |= features_needed(shader, &g_array_index(setup->plan->steps, Step, n).grid);
        if (shader->program.language == LANGUAGE_OPENCL_C)
            features |= add_opencl_c(uses, &shader->program);
        else if (setup->facts.backend->language == LANGUAGE_OPENCL_C)
            add_translation(uses, &setup->facts, shader);
    }
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (features & setup->facts.device->features & FEATURE_BIT(feature))
            words_add(uses, "%s", feature_name(feature));
    }
    /* Intel's extension has the same functions, for a device that lacks Khronos's. */
    const char *const *extensions = (const char *const *)setup->facts.device->extensions;
    if (extensions && !g_strv_contains(extensions, "cl_khr_subgroups") &&
        g_strv_contains(extensions, "cl_intel_subgroups") &&
        g_hash_table_remove(uses, "cl_khr_subgroups"))
        words_add(uses, "cl_intel_subgroups");
    if (setup->plan->subgroup_size)
        words_add(uses, "required_subgroup_sizes");
    return words_sorted(uses);
}
