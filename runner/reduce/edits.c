#include "runner/reduce/edits.h"

static void edit_clear(void *data)
{
    Edit *edit = data;
    g_free(edit->name);
    json_decref(edit->draft);
    g_clear_pointer(&edit->splices, g_array_unref);
}

GArray *edits_new(void)
{
    GArray *edits = g_array_new(false, false, sizeof(Edit));
    g_array_set_clear_func(edits, edit_clear);
    return edits;
}

json_t *edit_apply(const Edit *edit, json_t *draft)
{
    if (edit->draft)
        return json_incref(edit->draft);
    g_autofree char *old = g_strdup(json_string_value(edit->source));
    g_autoptr(GString) text = g_string_new(NULL);
    size_t done = 0;
    for (unsigned n = 0; n < edit->splices->len; n++) {
        const Splice *splice = &g_array_index(edit->splices, Splice, n);
        g_string_append(g_string_append_len(text, old + done, (gssize)(splice->begin - done)),
                        splice->text);
        done = splice->end;
    }
    g_autofree char *tidy = syntax_tidy(g_string_append(text, old + done)->str);
    json_string_set(edit->source, tidy);
    json_t *changed = json_deep_copy(draft);
    json_string_set(edit->source, old);
    return changed;
}

GPtrArray *draft_sources(const json_t *draft)
{
    static const char *const keys[] = {"kernel", "opencl_c", "source"};
    GPtrArray *sources = g_ptr_array_new();
    const json_t *steps = json_object_get(draft, "steps");
    for (size_t n = 0; n <= json_array_size(steps); n++) {
        const json_t *step = n ? json_array_get(steps, n - 1) : draft;
        const char *shader = json_string_value(json_object_get(step, "shader"));
        for (size_t k = 0;
             k < G_N_ELEMENTS(keys) && !(shader && g_str_has_suffix(shader, ".spvasm")); k++) {
            if (json_is_string(json_object_get(step, keys[k])))
                g_ptr_array_add(sources, json_object_get(step, keys[k]));
        }
    }
    return sources;
}

static void splice_clear(void *splice)
{
    g_free(((Splice *)splice)->text);
}

Splicer splicer_start(const Syntax *syntax)
{
    GArray *splices = g_array_new(false, false, sizeof(Splice));
    g_array_set_clear_func(splices, splice_clear);
    return (Splicer){syntax, splices};
}

static Splice bytes_of(const Syntax *syntax, Span span)
{
    size_t begin = syntax_token(syntax, span.first)->begin;
    return (Splice){begin, span.end > span.first ? syntax_token(syntax, span.end - 1)->end : begin};
}

char *span_text(const Syntax *syntax, Span span)
{
    Splice bytes = bytes_of(syntax, span);
    return g_strndup(syntax->source + bytes.begin, bytes.end - bytes.begin);
}

void splicer_replace(Splicer *splicer, Span span, const char *text)
{
    Splice splice = bytes_of(splicer->syntax, span);
    splice.text = g_strdup(text);
    g_array_append_val(splicer->splices, splice);
}

void splicer_finish(Splicer *splicer, GArray *edits, json_t *source)
{
    const char *text = splicer->syntax->source;
    g_autoptr(GChecksum) name = g_checksum_new(G_CHECKSUM_MD5);
    Edit edit = {.source = source, .splices = splicer->splices};
    for (unsigned n = 0; n < edit.splices->len; n++) {
        const Splice *splice = &g_array_index(edit.splices, Splice, n);
        /* What stands before it on the line tells equal texts apart. */
        size_t start = splice->begin;
        while (start && text[start - 1] != '\n' && splice->begin - start < 24)
            start--;
        g_checksum_update(name, (const guchar *)text + start, (gssize)(splice->end - start));
        g_checksum_update(name, (const guchar *)splice->text, (gssize)strlen(splice->text) + 1);
        edit.gain += (int)(splice->end - splice->begin) - (int)strlen(splice->text);
    }
    edit.name = g_strdup(g_checksum_get_string(name));
    if (edit.gain > 0)
        g_array_append_val(edits, edit);
    else
        edit_clear(&edit);
}
