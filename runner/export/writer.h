/* A writer for each format, and what they share. */
#pragma once

#include "runner/export/reproducer.h"

/* Each appends a whole file, or refuses. */
typedef bool Writer(const Reproducer *reproducer, GString *text, GError **error);
Writer write_amber, write_c_file, write_piglit;

/* Fails with "this format cannot express", and then the text given. */
bool refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Refuses what only the C file has: a choice of memory and launch, and the partition check. */
bool refuse_for_script(const Reproducer *reproducer, GError **error);

/* Appends lines as a comment that nothing in them can end, continue or turn into markup. */
void append_comment(GString *text, const char *marker, const char *lines);

/* Appends a word after a space, or after `line_break` if the present line is full. */
void append_wrapped(GString *text, const char *line_break, const char *word);

/* A dispatch's values as Vulkan's push constants: a whole number of words, perhaps none. */
GByteArray *push_constants(const Program *program, const Dispatch *dispatch);
