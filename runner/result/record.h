/* Structs as JSON records. One table of members reads, writes and frees a struct. */
#pragma once

#include "runner/result/outcome.h"

typedef enum {
    MEMBER_TEXT,        /* char *: valid UTF-8, empty but never NULL */
    MEMBER_TEXTS,       /* GStrv, never NULL */
    MEMBER_COUNT,       /* int64_t, not below 0 */
    MEMBER_SECONDS,     /* double */
    MEMBER_FLAG,        /* bool */
    MEMBER_STATUS,      /* Status, or STATUS_NONE */
    MEMBER_BLAME,       /* Blame */
    MEMBER_EXPECTATION, /* Expectation */
    MEMBER_DOCUMENT,    /* json_t *, or NULL */
    MEMBER_ELSEWHERE,   /* none: the struct's own code reads and writes this key */
    MEMBER_REST,        /* json_t *: the keys that the table lacks, or NULL. It ends the table */
} MemberKind;

typedef enum {
    EXPECTED_UNSTATED,
    EXPECTED_YES,
    EXPECTED_NO,
} Expectation;

typedef struct {
    const char *key;
    MemberKind kind;
    size_t offset;
    bool always; /* written even when empty */
} RecordMember;

/* Fills a zeroed struct. A key that is absent or of another type, or a NULL record, gives "empty".
 */
void record_read(const RecordMember *members, const json_t *record, void *object);
/* `type` may be NULL. */
json_t *record_write(const RecordMember *members, const char *type, const void *object);
void record_clear(const RecordMember *members, void *object);

/* Sets a MEMBER_TEXT from any bytes, or from NULL. */
void text_set(char **member, const char *text);
void text_set_printf(char **member, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Sets a MEMBER_TEXTS to a copy; NULL gives none. */
void texts_set(GStrv *member, char *const *texts);
/* Appends to a MEMBER_TEXTS. */
void texts_append(GStrv *member, const char *text);

/* One line of JSON, with its newline. */
char *record_line(const json_t *record);

/* The text under `key`, or "" if there is none. */
const char *record_text(const json_t *record, const char *key);

/* Sets `key` unless the text is NULL or empty. */
void record_set_text(json_t *record, const char *key, const char *text);
