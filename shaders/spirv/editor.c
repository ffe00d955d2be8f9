#include "shaders/spirv/editor.h"

/* Where new global instructions go, in the order of the module. */
typedef enum {
    SECTION_CAPABILITIES,
    SECTION_ANNOTATIONS,
    SECTION_FIRST_TYPES,
    SECTION_DECLARATIONS,
    SECTION_COUNT,
} Section;

struct Editor {
    const Module *module;
    uint32_t *words; /* a copy of the module's, with the changes to single words */
    bool *removed;   /* by instruction, as is the next */
    GArray **inserted;
    GArray *sections[SECTION_COUNT];
    GArray *listed; /* the entry point's variables */
    uint32_t uint_types[5];
};

static GArray *words_new(void)
{
    return g_array_new(false, false, sizeof(uint32_t));
}

static void append(GArray *array, SpvOp opcode, Words head, Words tail)
{
    uint32_t first = (1 + head.count + tail.count) << SpvWordCountShift | opcode;
    g_array_append_val(array, first);
    g_array_append_vals(array, head.words, head.count);
    g_array_append_vals(array, tail.words, tail.count);
}

/* How many of the entry point's operands come before its variables. */
static unsigned entry_point_head(const Instruction *entry_point)
{
    return 2 + strlen((const char *)&entry_point->operands[2]) / sizeof(uint32_t) + 1;
}

Editor *editor_new(const Module *module)
{
    Editor *editor = g_new(Editor, 1);
    *editor = (Editor){
        .module = module,
        .words = g_memdup2(module->words, module->word_count * sizeof *module->words),
        .removed = g_new0(bool, module->count),
        .inserted = g_new0(GArray *, module->count),
        .listed = words_new(),
    };
    for (Section section = 0; section < SECTION_COUNT; section++)
        editor->sections[section] = words_new();
    const Instruction *entry_point = module->entry_point;
    unsigned head = entry_point_head(entry_point);
    g_array_append_vals(editor->listed, entry_point->operands + head, entry_point->count - head);
    return editor;
}

static void editor_free(Editor *editor)
{
    for (unsigned n = 0; n < editor->module->count; n++)
        g_clear_pointer(&editor->inserted[n], g_array_unref);
    for (Section section = 0; section < SECTION_COUNT; section++)
        g_array_unref(editor->sections[section]);
    g_array_unref(editor->listed);
    g_free(editor->inserted);
    g_free(editor->removed);
    g_free(editor->words);
    g_free(editor);
}

/* How many of the sections must have been written before this instruction. */
static Section sections_before(const Instruction *at)
{
    if (at->opcode == SpvOpFunction)
        return SECTION_COUNT;
    bool declares = (at->result && at->opcode != SpvOpExtInstImport && at->opcode != SpvOpString &&
                     at->opcode != SpvOpDecorationGroup) ||
                    at->opcode == SpvOpTypeForwardPointer || at->opcode == SpvOpLine;
    return declares ? SECTION_DECLARATIONS : SECTION_ANNOTATIONS;
}

/* Appends whole instructions, and a line for each. */
static void write_words(GArray *code, GArray *lines, const uint32_t *words, size_t count,
                        SourceLine line)
{
    g_array_append_vals(code, words, count);
    for (size_t n = 0; n < count; n += words[n] >> SpvWordCountShift)
        g_array_append_val(lines, line);
}

static void write_array(GArray *code, GArray *lines, const GArray *words, SourceLine line)
{
    if (words)
        write_words(code, lines, (const uint32_t *)words->data, words->len, line);
}

Module *editor_finish(Editor *editor)
{
    const Module *old = editor->module;
    const Instruction *entry_point = old->entry_point;
    editor_remove(editor, entry_point);
    editor->inserted[entry_point - old->instructions] = words_new();
    append(editor->inserted[entry_point - old->instructions], SpvOpEntryPoint,
           (Words){entry_point->operands, entry_point_head(entry_point)},
           (Words){(const uint32_t *)editor->listed->data, editor->listed->len});

    GArray *code = g_array_append_vals(words_new(), editor->words, SPIRV_HEADER_WORDS);
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(SourceLine));
    Section written = 0;
    for (unsigned n = 0; n < old->count; n++) {
        const Instruction *at = &old->instructions[n];
        const uint32_t *words = editor->words + at->offset;
        while (written < sections_before(at))
            write_array(code, lines, editor->sections[written++], (SourceLine){0});
        write_array(code, lines, editor->inserted[n], at->source);
        if (!editor->removed[n])
            write_words(code, lines, words, *words >> SpvWordCountShift, at->source);
    }
    editor_free(editor);

    size_t size = code->len * sizeof(uint32_t);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_array_free(code, false), size);
    Module *module = module_parse(bytes, NULL);
    if (module)
        module_choose_entry(module, module_entry_name(old));
    for (unsigned n = 0; module && n < module->count; n++)
        module->instructions[n].source = g_array_index(lines, SourceLine, n);
    return module;
}

uint32_t editor_new_id(Editor *editor)
{
    return editor->words[SPIRV_BOUND_WORD]++;
}

void editor_set_word(Editor *editor, const uint32_t *word, uint32_t value)
{
    editor->words[word - editor->module->words] = value;
}

void editor_remove(Editor *editor, const Instruction *instruction)
{
    editor->removed[instruction - editor->module->instructions] = true;
}

static GArray *inserted_before(Editor *editor, const Instruction *instruction)
{
    GArray **words = &editor->inserted[instruction - editor->module->instructions];
    return *words ? *words : (*words = words_new());
}

void editor_insert(Editor *editor, const Instruction *before, SpvOp opcode, Words words)
{
    append(inserted_before(editor, before), opcode, words, (Words){0});
}

uint32_t editor_compute(Editor *editor, const Instruction *before, SpvOp opcode, uint32_t type,
                        Words operands)
{
    uint32_t result = editor_new_id(editor);
    append(inserted_before(editor, before), opcode, WORDS(type, result), operands);
    return result;
}

void editor_add_capability(Editor *editor, SpvCapability capability)
{
    GArray *added = editor->sections[SECTION_CAPABILITIES];
    for (guint n = 1; n < added->len; n += 2) {
        if (g_array_index(added, uint32_t, n) == capability)
            return;
    }
    if (!module_has_capability(editor->module, capability))
        append(added, SpvOpCapability, WORDS(capability), (Words){0});
}

void editor_annotate(Editor *editor, SpvOp opcode, Words words)
{
    append(editor->sections[SECTION_ANNOTATIONS], opcode, words, (Words){0});
}

uint32_t editor_declare(Editor *editor, SpvOp opcode, uint32_t type, Words operands)
{
    uint32_t result = editor_new_id(editor);
    append(editor->sections[SECTION_DECLARATIONS], opcode,
           type ? WORDS(type, result) : WORDS(result), operands);
    return result;
}

/* Such a type may be declared only once, so the module's own is moved. */
static uint32_t declare_first(Editor *editor, SpvOp opcode, Words operands)
{
    const Instruction *at = module_next(editor->module, NULL, opcode);
    while (at && memcmp(at->operands, operands.words, operands.count * sizeof(uint32_t)) != 0)
        at = module_next(editor->module, at, opcode);
    if (at)
        editor_remove(editor, at);
    uint32_t result = at ? at->result : editor_new_id(editor);
    append(editor->sections[SECTION_FIRST_TYPES], opcode, WORDS(result), operands);
    return result;
}

uint32_t editor_uint_type(Editor *editor, unsigned count)
{
    if (!editor->uint_types[count])
        editor->uint_types[count] =
            count == 1
                ? declare_first(editor, SpvOpTypeInt, WORDS(32, 0))
                : declare_first(editor, SpvOpTypeVector, WORDS(editor_uint_type(editor, 1), count));
    return editor->uint_types[count];
}

uint32_t editor_uint(Editor *editor, uint32_t value)
{
    return editor_declare(editor, SpvOpConstant, editor_uint_type(editor, 1), WORDS(value));
}

uint32_t editor_pointer_type(Editor *editor, SpvStorageClass storage, uint32_t pointee)
{
    const GArray *added = editor->sections[SECTION_DECLARATIONS];
    for (guint n = 0; n < added->len; n += g_array_index(added, uint32_t, n) >> SpvWordCountShift) {
        const uint32_t *words = &g_array_index(added, uint32_t, n);
        if ((words[0] & SpvOpCodeMask) == SpvOpTypePointer && words[2] == storage &&
            words[3] == pointee)
            return words[1];
    }
    return editor_declare(editor, SpvOpTypePointer, 0, WORDS(storage, pointee));
}

void editor_unlist_variable(Editor *editor, uint32_t variable)
{
    for (guint n = editor->listed->len; n-- > 0;) {
        if (g_array_index(editor->listed, uint32_t, n) == variable)
            g_array_remove_index(editor->listed, n);
    }
}

void editor_list_variable(Editor *editor, uint32_t variable, SpvStorageClass storage)
{
    editor_unlist_variable(editor, variable);
    if (storage == SpvStorageClassInput || editor->words[SPIRV_VERSION_WORD] >= SPIRV_VERSION(4))
        g_array_append_val(editor->listed, variable);
}

uint32_t editor_add_variable(Editor *editor, SpvStorageClass storage, uint32_t pointee)
{
    uint32_t variable = editor_declare(
        editor, SpvOpVariable, editor_pointer_type(editor, storage, pointee), WORDS(storage));
    editor_list_variable(editor, variable, storage);
    return variable;
}

const Instruction *module_entry_start(const Module *module)
{
    const Instruction *start =
        module_next(module, module_definition(module, module->entry), SpvOpLabel) + 1;
    for (const Instruction *at = start; at->opcode != SpvOpLabel && at->opcode != SpvOpFunctionEnd;
         at++) {
        if (at->opcode == SpvOpVariable)
            start = at + 1;
    }
    return start;
}
