/* All that a reproducer carries, in no format yet. */
#pragma once

#include "runner/execute/dispatch.h"
#include "runner/execute/ledger.h"

typedef struct {
    const Shader *shader;
    char *text; /* SPIR-V assembly or OpenCL C */
    Linkage linkage;
} Exhibit;

typedef struct {
    const Setup *setup;
    GString *header;
    const GArray *memories;
    GPtrArray *ledgers; /* for each memory */
    const Job *job;
    Kernel *kernels;       /* stand-ins, for each step */
    Exhibit *exhibits;     /* for each step */
    bool checks_partition; /* the subgroups that ran were none, so no value could be worked out */
} Reproducer;

/* Each appends a whole file, or refuses. */
typedef bool Writer(const Reproducer *reproducer, GString *text, GError **error);
Writer write_amber, write_c_file, write_piglit;

/* Fails with "this format cannot express `what`". */
bool refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Refuses what neither script format has: a choice of memory and launch, and the partition check.
 */
bool refuse_for_script(const Reproducer *reproducer, GError **error);

/* The step of a dispatch, and the memory of an argument. */
size_t reproducer_step(const Reproducer *reproducer, const Dispatch *dispatch);
size_t reproducer_memory(const Reproducer *reproducer, const Argument *argument);

/* Appends lines as a comment that nothing in them can end, continue or turn into markup. */
void append_comment(GString *text, const char *marker, const char *lines);

/* Appends a word, first starting a new line with `line_break` if the present one is full. */
void append_wrapped(GString *text, const char *line_break, const char *word);

/* A dispatch's values as Vulkan's push constants: a whole number of words, perhaps none. */
GByteArray *push_constants(const Program *program, const Dispatch *dispatch);
