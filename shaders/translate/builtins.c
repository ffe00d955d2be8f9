/* The gl_* variables. */
#include "shaders/translate/translator.h"

typedef struct {
    SpvBuiltIn builtin;
    const char *text; /* for a uvec3, a pattern for one axis */
    const char *ptx;
    bool needs_ballot;
} Builtin;

static const Builtin builtins[] = {
    {SpvBuiltInGlobalInvocationId, "(uint)get_global_id($1)"},
    {SpvBuiltInLocalInvocationId, "(uint)get_local_id($1)"},
    {SpvBuiltInWorkgroupId, "(uint)get_group_id($1)"},
    {SpvBuiltInNumWorkgroups, "(uint)get_num_groups($1)"},
    {SpvBuiltInLocalInvocationIndex, "glsl_local_index()"},
    {SpvBuiltInSubgroupSize, "get_max_sub_group_size()", "ptx_warp_size()"},
    {SpvBuiltInSubgroupLocalInvocationId, "get_sub_group_local_id()", "ptx_lane()"},
    {SpvBuiltInSubgroupId, "get_sub_group_id()", "ptx_warp()"},
    {SpvBuiltInNumSubgroups, "get_num_sub_groups()", "ptx_warp_count()"},
    {SpvBuiltInSubgroupEqMask, "get_sub_group_eq_mask()", "ptx_mask(1u << ptx_lane())", true},
    {SpvBuiltInSubgroupGeMask, "get_sub_group_ge_mask()", "ptx_mask(~0u << ptx_lane())", true},
    {SpvBuiltInSubgroupGtMask, "get_sub_group_gt_mask()", "ptx_mask(~1u << ptx_lane())", true},
    {SpvBuiltInSubgroupLeMask, "get_sub_group_le_mask()", "ptx_mask(~(~1u << ptx_lane()))", true},
    {SpvBuiltInSubgroupLtMask, "get_sub_group_lt_mask()", "ptx_mask(~(~0u << ptx_lane()))", true},
};

static const Builtin *find_builtin(SpvBuiltIn builtin)
{
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        if (builtins[i].builtin == builtin)
            return &builtins[i];
    }
    return NULL;
}

bool builtin_is_known(SpvBuiltIn builtin)
{
    return find_builtin(builtin) != NULL;
}

static const char *choose_text(Translator *translator, const Builtin *builtin)
{
    if (builtin->builtin == SpvBuiltInWorkgroupId && translator->program->has_offset)
        return "glsl_group_id($1)";
    if (builtin->ptx && translator->abilities & HAS_PTX_SUBGROUPS)
        return builtin->ptx;
    if (builtin->needs_ballot && !(translator->abilities & HAS_BALLOT))
        translator_refuse(translator, "a gl_Subgroup*Mask needs cl_khr_subgroup_ballot");
    return builtin->text;
}

static const char *read_unsigned(Translator *translator, const Builtin *builtin, const CType *type,
                                 const Operand *component)
{
    const char *text = choose_text(translator, builtin);
    if (type->count != 3) {
        return component ? translator_format(translator, "glsl_component_uint4(%s, %s)", text,
                                             component->text)
                         : text;
    }
    if (component)
        return operand_expand(translator, text, type, component);
    return translator_format(translator, "(uint3)(%s, %s, %s)",
                             operand_expand(translator, text, type, &(Operand){"0"}),
                             operand_expand(translator, text, type, &(Operand){"1"}),
                             operand_expand(translator, text, type, &(Operand){"2"}));
}

const char *builtin_read(Translator *translator, const Instruction *variable,
                         const Operand *component)
{
    const uint32_t *decoration =
        module_decoration(translator->module, variable->result, NO_MEMBER, SpvDecorationBuiltIn);
    const Builtin *builtin = decoration ? find_builtin(*decoration) : NULL;
    const CType *type = ctype_of(translator, variable->result)->element;
    if (!builtin || !ctype_is_integer(type)) {
        translator_refuse_instruction(translator, variable);
        return "";
    }
    Operand value = {read_unsigned(translator, builtin, type, component),
                     ctype_numeric(translator, CTYPE_UNSIGNED, 32, component ? 1 : type->count)};
    return operand_as(translator, value, type->kind).text;
}
