/* Checks that a launch is one that the reference takes, and lowers its module. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/reference/memory/memory.h"
#include "shaders/spirv/interface.h"
#include "shaders/spirv/requirements.h"

enum {
    SIZE_BUDGET = 1 << 24, /* about a million operations */
    MAX_TYPE_DEPTH = 256,
};

void code_free(Code *code)
{
    declarations_free(code->declarations);
    g_array_unref(code->blocks);
    g_array_unref(code->cases);
    g_array_unref(code->ops);
    g_array_unref(code->prologue);
    g_array_unref(code->constants);
    g_ptr_array_unref(code->variables);
    g_ptr_array_unref(code->memories);
    g_free(code);
}

static FloatModes read_float_modes(const Module *module, unsigned width)
{
    bool to_zero = module_has_float_mode(module, SpvExecutionModeRoundingModeRTZ, width);
    return (FloatModes){
        module_has_float_mode(module, SpvExecutionModeSignedZeroInfNanPreserve, width),
        module_has_float_mode(module, SpvExecutionModeDenormPreserve, width),
        module_has_float_mode(module, SpvExecutionModeDenormFlushToZero, width),
        to_zero || module_has_float_mode(module, SpvExecutionModeRoundingModeRTE, width),
        to_zero ? SpvFPRoundingModeRTZ : SpvFPRoundingModeRTE,
    };
}

static Code *code_new(const ReferenceLaunch *launch)
{
    uint32_t subgroup_size = MAX(launch->lanes ? launch->lanes->size : launch->subgroup_size, 1);
    Code code = {
        .launch = *launch,
        .declarations = declarations_read_for_lanes(launch->module, launch->specializations,
                                                    launch->specialization_count, subgroup_size),
        .blocks = g_array_new(false, false, sizeof(Block)),
        .cases = g_array_new(false, false, sizeof(Case)),
        .ops = g_array_new(false, false, sizeof(Op)),
        .prologue = g_array_new(false, false, sizeof(Op)),
        .constants = g_array_new(false, true, sizeof(uint64_t)),
        .variables = g_ptr_array_new_with_free_func(g_free),
        .memories = g_ptr_array_new_with_free_func((GDestroyNotify)memory_free),
        .has_subgroup_uniform_flow =
            module_execution_mode(launch->module, SpvExecutionModeSubgroupUniformControlFlowKHR),
        .reconverges_maximally = module_execution_mode(launch->module, MODE_MAXIMALLY_RECONVERGES),
        .subgroup_size = subgroup_size,
    };
    for (unsigned width = 16; width <= 64; width *= 2)
        code.float_modes[width / 32] = read_float_modes(launch->module, width);
    g_array_set_size(code.constants, 1);
    return g_memdup2(&code, sizeof code);
}

static void check_shape(Lowering *lowering)
{
    Code *code = lowering->code;
    g_autoptr(Interface) interface = interface_reflect(code->declarations);
    double lanes = 1;
    double groups = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        lanes *= code->local[axis] = interface->local[axis];
        groups *= code->launch.groups[axis];
    }
    if (lanes < 1 || lanes > REFERENCE_MAX_GROUP_SIZE)
        lower_refuse(lowering, REFERENCE_ERROR_LIMIT,
                     "a group has %.0f invocations, and the reference takes 1 to %d", lanes,
                     REFERENCE_MAX_GROUP_SIZE);
    else if (lanes * groups > INT32_MAX)
        lower_refuse(lowering, REFERENCE_ERROR_LIMIT,
                     "the launch has %.0f invocations, and the reference takes %d", lanes * groups,
                     INT32_MAX);
    else
        code->lane_count = (unsigned)lanes;
}

static void check_features(Lowering *lowering)
{
    Requirements requirements = requirements_read(lowering->code->declarations);
    g_autofree char *unsupported = requirements.unsupported;
    g_autofree char *unknown = requirements_find_unknown(lowering->module);
    lowering->shared_bytes = requirements.shared_bytes;
    if (unsupported || unknown)
        lower_refuse(lowering, REFERENCE_ERROR_UNSUPPORTED, "the reference does not have %s",
                     unsupported ? unsupported : unknown);
}

/* Notes which results are used, and refuses types that would take the walks over them too deep. */
static void survey(Lowering *lowering)
{
    const Module *module = lowering->module;
    g_autofree uint16_t *depths = g_new0(uint16_t, module->bound);
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        bool is_declared = lowering->code->declarations->types[at->result] ||
                           lowering->code->declarations->constants[at->result];
        bool annotates = at->opcode == SpvOpName || at->opcode == SpvOpDecorate;
        for (unsigned n = 0; n < at->count && !annotates; n++) {
            if (!at->is_id[n])
                continue;
            lowering->is_used[at->operands[n]] = true;
            if (is_declared && at->opcode != SpvOpSpecConstantOp)
                depths[at->result] = MAX(depths[at->result], depths[at->operands[n]] + 1);
        }
        if (depths[at->result] > MAX_TYPE_DEPTH) {
            lower_refuse(lowering, REFERENCE_ERROR_LIMIT, "types nest more than %d deep",
                         MAX_TYPE_DEPTH);
            return;
        }
    }
}

Code *code_lower(const ReferenceLaunch *launch, const GPtrArray *buffers, GArray *sites,
                 GError **error)
{
    const Module *module = launch->module;
    Code *code = code_new(launch);
    g_autofree Value *values = g_new0(Value, module->bound);
    g_autofree Pointer *pointers = g_new0(Pointer, module->bound);
    g_autofree Value *incoming = g_new0(Value, module->bound);
    g_autofree uint32_t *labels = g_new0(uint32_t, module->bound);
    g_autofree bool *is_used = g_new0(bool, module->bound);
    g_autoptr(GArray) label_blocks = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(Pointer));
    g_autoptr(GHashTable) constants = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
    Lowering lowering = {
        .code = code,
        .module = module,
        .buffers = buffers,
        .sites = sites,
        .values = values,
        .pointers = pointers,
        .incoming = incoming,
        .labels = labels,
        .is_used = is_used,
        .label_blocks = label_blocks,
        .ops = code->ops,
        .targets = targets,
        .constants = constants,
        .allocations = allocations,
        .at = module->entry_point,
        .budget = SIZE_BUDGET,
    };
    /* So that no operation's site is 0. */
    lower_new_site(&lowering, (Site){0});
    check_features(&lowering);
    check_shape(&lowering);
    survey(&lowering);
    if (!lowering.error)
        lower_shared_initialisers(&lowering);
    if (!lowering.error)
        lower_entry(&lowering);
    if (!lowering.error)
        return code;
    g_propagate_error(error, lowering.error);
    code_free(code);
    return NULL;
}
