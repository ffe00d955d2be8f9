#include "shaders/translate/binary.h"

#include <spirv-tools/libspirv.h>

enum {
    MAX_ID_BOUND = 0x3fffff, /* the least that SPIR-V promises */
    HEADER_WORDS = 5,
    BOUND_WORD = 3
};

typedef struct {
    Binary *binary;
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
    const uint32_t *words = g_bytes_get_data(reader->binary->code, NULL);
    unsigned skipped = 1 + (parsed->type_id != 0) + (parsed->result_id != 0);
    Instruction instruction = {
        .opcode = parsed->opcode,
        .type = parsed->type_id,
        .result = parsed->result_id,
        .operands = words + reader->offset + skipped,
        .count = parsed->num_words - skipped,
        .is_id = reader->binary->is_id + reader->offset + skipped,
        .offset = reader->offset,
    };
    if (MAX(instruction.type, instruction.result) >= reader->binary->bound)
        return SPV_ERROR_INVALID_ID;
    for (unsigned i = skipped - 1; i < parsed->num_operands; i++) {
        const spv_parsed_operand_t *operand = &parsed->operands[i];
        if (!is_id(operand->type))
            continue;
        if (parsed->words[operand->offset] >= reader->binary->bound)
            return SPV_ERROR_INVALID_ID;
        reader->binary->is_id[reader->offset + operand->offset] = true;
    }
    g_array_append_val(reader->binary->instructions, instruction);
    reader->offset += parsed->num_words;
    return SPV_SUCCESS;
}

static void index_instruction(Binary *binary, unsigned index)
{
    const Instruction *instruction = binary_instruction(binary, index);
    SpvOp opcode = instruction->opcode;
    if (instruction->result)
        binary->definitions[instruction->result] = index;
    if (opcode == SpvOpEntryPoint && instruction->operands[0] == SpvExecutionModelGLCompute &&
        g_str_equal(instruction->operands + 2, "main"))
        binary->entry = instruction->operands[1];
    if (opcode == SpvOpName || opcode == SpvOpMemberName || opcode == SpvOpDecorate ||
        opcode == SpvOpMemberDecorate) {
        GPtrArray **list = &binary->annotations[instruction->operands[0]];
        if (!*list)
            *list = g_ptr_array_new();
        g_ptr_array_add(*list, (void *)instruction);
    }
}

static bool read_instructions(Binary *binary, const uint32_t *words, size_t count)
{
    Reader reader = {binary, HEADER_WORDS};
    spv_diagnostic diagnostic = NULL;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_result_t result =
        spvBinaryParse(context, &reader, words, count, NULL, read_instruction, &diagnostic);
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    for (unsigned i = 0; result == SPV_SUCCESS && i < binary->instructions->len; i++)
        index_instruction(binary, i);
    return binary->entry != 0;
}

Binary *binary_parse(GBytes *code, GError **error)
{
    size_t size;
    const uint32_t *words = g_bytes_get_data(code, &size);
    size_t count = size / sizeof *words;
    if (count >= HEADER_WORDS && words[0] == SpvMagicNumber && words[BOUND_WORD] <= MAX_ID_BOUND) {
        Binary *binary = g_new0(Binary, 1);
        binary->code = g_bytes_ref(code);
        binary->bound = words[BOUND_WORD];
        binary->instructions = g_array_new(false, false, sizeof(Instruction));
        binary->is_id = g_new0(bool, count);
        binary->definitions = g_new0(unsigned, binary->bound);
        binary->annotations = g_new0(GPtrArray *, binary->bound);
        if (read_instructions(binary, words, count))
            return binary;
        binary_free(binary);
    }
    g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_INTERNAL,
                "not a SPIR-V module with a compute entry point \"main\"");
    return NULL;
}

void binary_free(Binary *binary)
{
    if (!binary)
        return;
    for (uint32_t id = 0; id < binary->bound; id++)
        g_clear_pointer(&binary->annotations[id], g_ptr_array_unref);
    g_free(binary->annotations);
    g_free(binary->definitions);
    g_free(binary->is_id);
    g_array_unref(binary->instructions);
    g_bytes_unref(binary->code);
    g_free(binary);
}

const Instruction *binary_instruction(const Binary *binary, unsigned index)
{
    return &g_array_index(binary->instructions, Instruction, index);
}

const Instruction *binary_definition(const Binary *binary, uint32_t id)
{
    return binary_instruction(binary, binary->definitions[id]);
}

/* What follows the target in the next annotation with this opcode, from `*position` on. */
static const uint32_t *next_annotation(const Binary *binary, uint32_t id, uint32_t member,
                                       SpvOp opcode, unsigned *position)
{
    const GPtrArray *list = binary->annotations[id];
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

const char *binary_name(const Binary *binary, uint32_t id, uint32_t member)
{
    unsigned position = 0;
    SpvOp opcode = member == NO_MEMBER ? SpvOpName : SpvOpMemberName;
    const char *name = (const char *)next_annotation(binary, id, member, opcode, &position);
    return name && *name ? name : NULL;
}

const uint32_t *binary_decoration(const Binary *binary, uint32_t id, uint32_t member,
                                  SpvDecoration decoration)
{
    unsigned position = 0;
    SpvOp opcode = member == NO_MEMBER ? SpvOpDecorate : SpvOpMemberDecorate;
    const uint32_t *words;
    while ((words = next_annotation(binary, id, member, opcode, &position))) {
        if (words[0] == decoration)
            return words + 1;
    }
    return NULL;
}

/* The C interface names enumerants only in a whole listing, so one line is cut from that. */
char *binary_describe(const Binary *binary, const Instruction *instruction)
{
    size_t size;
    const uint32_t *words = g_bytes_get_data(binary->code, &size);
    spv_text listing = NULL;
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spvBinaryToText(context, words, size / sizeof *words,
                    SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                        SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET,
                    &listing, NULL);
    spvContextDestroy(context);

    g_autofree char *pattern =
        g_strdup_printf("^(?:%%\\S+ = )?(.*?) +; 0x%08zx$", instruction->offset * sizeof *words);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *line = listing && g_regex_match(regex, listing->str, 0, &match)
                                ? g_match_info_fetch(match, 1)
                                : g_strconcat("Op", spvOpcodeString(instruction->opcode), NULL);
    spvTextDestroy(listing);
    return g_utf8_make_valid(line, -1);
}
