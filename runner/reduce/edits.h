/* Ways to make a draft smaller. Most give one that is wrong in some way, which the predicate
 * rejects.
 */
#pragma once

#include "runner/load/yaml/draft.h"
#include "runner/reduce/syntax.h"

typedef struct {
    char *name; /* the same for the same change to much the same draft */
    int gain;   /* about how many bytes it saves. The largest is tried first */
    /* Either a whole draft, or new text for one of the old one's sources. */
    json_t *draft;
    json_t *source;
    GArray *splices;
} Edit;

typedef struct {
    size_t begin;
    size_t end;
    char *text;
} Splice;

/* An array of Edit, which refer to the draft that they were found for. */
GArray *edits_new(void);
json_t *edit_apply(const Edit *edit, json_t *draft);

/* The strings of a draft that are GLSL or OpenCL C. */
GPtrArray *draft_sources(const json_t *draft);

/* Each adds to `edits`. */
void edits_of_statements(GArray *edits, json_t *source, const Syntax *syntax);
void edits_of_expressions(GArray *edits, json_t *source, const Syntax *syntax);
/* Of the statements of one block. */
void edits_of_inlining(GArray *edits, json_t *source, const Syntax *syntax, const GPtrArray *list);
void edits_of_spec(GArray *edits, const json_t *draft);
void edits_of_types(GArray *edits, const json_t *draft);

/* For edits of a source. Splices are added in order, and do not overlap. */
typedef struct {
    const Syntax *syntax;
    GArray *splices;
} Splicer;

Splicer splicer_start(const Syntax *syntax);
void splicer_replace(Splicer *splicer, Span span, const char *text);
/* Adds the edit, unless it would not make the source shorter. */
void splicer_finish(Splicer *splicer, GArray *edits, json_t *source);

/* The span's text, as it stands in the source. */
char *span_text(const Syntax *syntax, Span span);
