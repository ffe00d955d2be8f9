#include "shaders/spirv/module.h"

#include <glslang/build_info.h>
#include <spirv-tools/libspirv.h>

enum {
    MAX_ID_BOUND = 0x3fffff /* the least that SPIR-V promises */
};

typedef struct {
    Module *module;
    GArray *instructions;
    size_t offset;
} Reader;

static bool is_id(spv_operand_type_t type)
{
    return type == SPV_OPERAND_TYPE_ID || type == SPV_OPERAND_TYPE_SCOPE_ID ||
           type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID;
}

static spv_result_t read_instruction(void *data, const spv_parsed_instruction_t *parsed)
{
    Reader *reader = data;
    Module *module = reader->module;
    unsigned skipped = 1 + (parsed->type_id != 0) + (parsed->result_id != 0);
    Instruction instruction = {
        .opcode = parsed->opcode,
        .type = parsed->type_id,
        .result = parsed->result_id,
        .operands = module->words + reader->offset + skipped,
        .count = parsed->num_words - skipped,
        .is_id = module->is_id + reader->offset + skipped,
        .offset = reader->offset,
    };
    if (MAX(instruction.type, instruction.result) >= module->bound)
        return SPV_ERROR_INVALID_ID;
    for (unsigned i = skipped - 1; i < parsed->num_operands; i++) {
        const spv_parsed_operand_t *operand = &parsed->operands[i];
        if (!is_id(operand->type))
            continue;
        if (parsed->words[operand->offset] >= module->bound)
            return SPV_ERROR_INVALID_ID;
        module->is_id[reader->offset + operand->offset] = true;
    }
    g_array_append_val(reader->instructions, instruction);
    reader->offset += parsed->num_words;
    return SPV_SUCCESS;
}

static void annotate(Module *module, uint32_t id, const Instruction *annotation)
{
    if (!module->annotations[id])
        module->annotations[id] = g_ptr_array_new();
    g_ptr_array_add(module->annotations[id], (void *)annotation);
}

static void index_instruction(Module *module, unsigned index)
{
    const Instruction *instruction = &module->instructions[index];
    SpvOp opcode = instruction->opcode;
    if (instruction->result)
        module->definitions[instruction->result] = index;
    if (opcode == SpvOpEntryPoint && instruction->operands[0] == SpvExecutionModelGLCompute &&
        (!module->entry_point || g_str_equal(instruction->operands + 2, "main"))) {
        module->entry_point = instruction;
        module->entry = instruction->operands[1];
    }
    if (opcode == SpvOpName || opcode == SpvOpMemberName || opcode == SpvOpDecorate ||
        opcode == SpvOpMemberDecorate)
        annotate(module, instruction->operands[0], instruction);
}

/* An OpLine is taken to hold past its block, since glslang does not repeat it in the next. */
static void index_lines(Module *module)
{
    SourceLine current = {0};
    for (Instruction *at = module->instructions; at < module->instructions + module->count; at++) {
        if (at->opcode == SpvOpNoLine || at->opcode == SpvOpFunctionEnd)
            current = (SourceLine){0};
        const Instruction *file =
            at->opcode == SpvOpLine ? module_definition(module, at->operands[0]) : NULL;
        if (file && file->opcode == SpvOpString)
            current = (SourceLine){g_intern_string((const char *)file->operands), at->operands[1]};
        at->source = current;
    }
}

void module_fail_to_read(GError **error, SourceLine place, const char *verdict, const char *cause,
                         const NewerExtension *newer)
{
    /* How the parser and the assembler speak of what their grammar lacks. */
    bool is_unknown =
        g_regex_match_simple("^Invalid (opcode|Opcode name|capability|extended instruction|"
                             "[a-zA-Z -]+ operand: \\d|SPIR-V (binary )?version|execution mode|"
                             "decoration|storage class)",
                             cause, G_REGEX_RAW, 0);
    if (is_unknown && newer && GLSLANG_VERSION_MAJOR < g_ascii_strtoll(newer->glslang, NULL, 10))
        shader_fail(error, SHADER_ERROR_TOO_NEW, place,
                    "%s needs the SPIRV-Tools of glslang %s, and this crosslane was built with %s",
                    newer->spirv, newer->glslang, spvSoftwareVersionString());
    else if (is_unknown)
        shader_fail(error, SHADER_ERROR_INVALID, place,
                    "%s: %s. If the module is right, this crosslane's SPIRV-Tools (%s) is too old "
                    "for it; build crosslane with a newer one",
                    verdict, cause, spvSoftwareVersionString());
    else
        shader_fail(error, SHADER_ERROR_INVALID, place, "%s: %s", verdict, cause);
}

static bool read_instructions(Module *module, GError **error)
{
    Reader reader = {module, g_array_new(false, false, sizeof(Instruction)), SPIRV_HEADER_WORDS};
    spv_diagnostic diagnostic = NULL;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_result_t result = spvBinaryParse(context, &reader, module->words, module->word_count, NULL,
                                         read_instruction, &diagnostic);
    module->count = reader.instructions->len;
    module->instructions = (Instruction *)g_array_free(reader.instructions, false);
    if (result != SPV_SUCCESS)
        module_fail_to_read(error, (SourceLine){0}, "not valid SPIR-V",
                            diagnostic ? diagnostic->error : "an id is over the header's bound",
                            newer_extension_find(module->words, g_bytes_get_size(module->code)));
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return result == SPV_SUCCESS;
}

Module *module_parse(GBytes *code, GError **error)
{
    size_t size;
    const uint32_t *words = g_bytes_get_data(code, &size);
    size_t count = size / sizeof *words;
    if (size % sizeof *words || count < SPIRV_HEADER_WORDS || words[0] != SpvMagicNumber ||
        words[SPIRV_BOUND_WORD] > MAX_ID_BOUND) {
        shader_fail(error, SHADER_ERROR_INVALID, (SourceLine){0},
                    "not SPIR-V: expected whole little-endian words, and a header with at most "
                    "%d ids",
                    MAX_ID_BOUND);
        return NULL;
    }
    uint32_t version = words[SPIRV_VERSION_WORD];
    if (version > SPIRV_VERSION(6)) {
        g_autofree char *cause =
            g_strdup_printf("Invalid SPIR-V version %u.%u", version >> 16, version >> 8 & 0xff);
        module_fail_to_read(error, (SourceLine){0}, "not valid SPIR-V", cause, NULL);
        return NULL;
    }
    g_autoptr(Module) module = g_rc_box_new(Module);
    *module = (Module){
        .code = g_bytes_ref(code),
        .words = words,
        .word_count = count,
        .version = version,
        .bound = words[SPIRV_BOUND_WORD],
        .is_id = g_new0(bool, count),
        .definitions = g_new0(unsigned, words[SPIRV_BOUND_WORD]),
        .annotations = g_new0(GPtrArray *, words[SPIRV_BOUND_WORD]),
    };
    if (!read_instructions(module, error))
        return NULL;
    for (unsigned i = 0; i < module->count; i++)
        index_instruction(module, i);
    index_lines(module);
    return g_steal_pointer(&module);
}

static void module_clear(void *data)
{
    Module *module = data;
    for (uint32_t id = 0; id < module->bound; id++)
        g_clear_pointer(&module->annotations[id], g_ptr_array_unref);
    g_free(module->annotations);
    g_free(module->definitions);
    g_free(module->is_id);
    g_free(module->instructions);
    g_bytes_unref(module->code);
}

Module *module_ref(const Module *module)
{
    return g_rc_box_acquire((Module *)module);
}

void module_unref(Module *module)
{
    if (module)
        g_rc_box_release_full(module, module_clear);
}

bool module_choose_entry(Module *module, const char *name)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpEntryPoint));) {
        if (at->operands[0] == SpvExecutionModelGLCompute && g_str_equal(at->operands + 2, name)) {
            module->entry_point = at;
            module->entry = at->operands[1];
            return true;
        }
    }
    return false;
}

const char *module_entry_name(const Module *module)
{
    return (const char *)(module->entry_point->operands + 2);
}

const char **module_entry_names(const Module *module)
{
    GPtrArray *names = g_ptr_array_new();
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpEntryPoint));) {
        if (at->operands[0] == SpvExecutionModelGLCompute)
            g_ptr_array_add(names, (void *)(at->operands + 2));
    }
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, false);
}

void module_mark_zeroed_shared(const Module *module, bool *is_used)
{
    const Instruction *entry = module->entry_point;
    for (unsigned n = 0; n < entry->count; n++) {
        const Instruction *at =
            entry->is_id[n] ? module_definition(module, entry->operands[n]) : NULL;
        if (at && at->opcode == SpvOpVariable && at->operands[0] == SpvStorageClassWorkgroup &&
            at->count > 1)
            is_used[at->result] = true;
    }
}

bool *module_find_used(const Module *module)
{
    bool *is_used = g_new0(bool, module->bound);
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    is_used[module->entry] = true;
    g_ptr_array_add(unread, (void *)module_definition(module, module->entry));
    while (unread->len) {
        const Instruction *at = g_ptr_array_steal_index(unread, unread->len - 1);
        /* A variable's initialiser may be another variable. */
        bool is_function = at->opcode == SpvOpFunction;
        do {
            for (unsigned n = 0; n < at->count; n++) {
                if (!at->is_id[n] || is_used[at->operands[n]])
                    continue;
                is_used[at->operands[n]] = true;
                const Instruction *used = module_definition(module, at->operands[n]);
                if (used->opcode == SpvOpFunction || used->opcode == SpvOpVariable)
                    g_ptr_array_add(unread, (void *)used);
            }
        } while (is_function && (++at)->opcode != SpvOpFunctionEnd);
    }
    module_mark_zeroed_shared(module, is_used);
    return is_used;
}

const Instruction *module_next(const Module *module, const Instruction *previous, SpvOp opcode)
{
    for (size_t n = previous ? previous - module->instructions + 1 : 0; n < module->count; n++) {
        if (module->instructions[n].opcode == opcode)
            return &module->instructions[n];
    }
    return NULL;
}

bool module_has_capability(const Module *module, SpvCapability capability)
{
    for (unsigned n = 0; n < module->count && module->instructions[n].opcode == SpvOpCapability;
         n++) {
        if (module->instructions[n].operands[0] == capability)
            return true;
    }
    return false;
}

const uint32_t *module_execution_mode(const Module *module, SpvExecutionMode mode)
{
    for (const Instruction *at = module->entry_point; at->opcode != SpvOpFunction; at++) {
        if ((at->opcode == SpvOpExecutionMode || at->opcode == SpvOpExecutionModeId) &&
            at->operands[0] == module->entry && at->operands[1] == mode)
            return at->operands + 2;
    }
    return NULL;
}

const Instruction *module_definition(const Module *module, uint32_t id)
{
    return &module->instructions[module->definitions[id]];
}

const Instruction *module_type_of(const Module *module, uint32_t id)
{
    return module_definition(module, module_definition(module, id)->type);
}

const Instruction *module_component_type(const Module *module, uint32_t id)
{
    const Instruction *type = module_type_of(module, id);
    return type->opcode == SpvOpTypeVector ? module_definition(module, type->operands[0]) : type;
}

const Instruction *module_pointee(const Module *module, uint32_t id)
{
    return module_definition(module, module_type_of(module, id)->operands[1]);
}

const Instruction *module_pointer_root(const Module *module, uint32_t pointer)
{
    const Instruction *root = module_definition(module, pointer);
    while (root->opcode == SpvOpAccessChain || root->opcode == SpvOpInBoundsAccessChain ||
           root->opcode == SpvOpCopyObject) {
        /* Unreachable code may go round in a circle. */
        const Instruction *base = module_definition(module, root->operands[0]);
        if (base >= root)
            break;
        root = base;
    }
    return root;
}

const Instruction *module_builtin(const Module *module, SpvBuiltIn builtin)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpDecorate));) {
        if (at->operands[1] == SpvDecorationBuiltIn && at->operands[2] == builtin)
            return module_definition(module, at->operands[0]);
    }
    return NULL;
}

/* What follows the target in the next annotation with this opcode, from `*position` on. */
static const uint32_t *next_annotation(const Module *module, uint32_t id, uint32_t member,
                                       SpvOp opcode, unsigned *position)
{
    const GPtrArray *list = module->annotations[id];
    while (list && *position < list->len) {
        const Instruction *annotation = list->pdata[(*position)++];
        if (annotation->opcode != opcode)
            continue;
        if (member == NO_MEMBER)
            return annotation->operands + 1;
        if (annotation->operands[1] == member)
            return annotation->operands + 2;
    }
    return NULL;
}

const char *module_name(const Module *module, uint32_t id, uint32_t member)
{
    unsigned position = 0;
    SpvOp opcode = member == NO_MEMBER ? SpvOpName : SpvOpMemberName;
    const char *name = (const char *)next_annotation(module, id, member, opcode, &position);
    return name && *name ? name : NULL;
}

const uint32_t *module_decoration(const Module *module, uint32_t id, uint32_t member,
                                  SpvDecoration decoration)
{
    unsigned position = 0;
    SpvOp opcode = member == NO_MEMBER ? SpvOpDecorate : SpvOpMemberDecorate;
    const uint32_t *words;
    while ((words = next_annotation(module, id, member, opcode, &position))) {
        if (words[0] == decoration)
            return words + 1;
    }
    return NULL;
}
