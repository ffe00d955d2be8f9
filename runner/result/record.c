#include "runner/result/record.h"

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static GStrv read_texts(const json_t *array)
{
    GStrv texts = g_new0(char *, json_array_size(array) + 1);
    for (size_t n = 0; n < json_array_size(array); n++)
        texts[n] = g_strdup(text_of(json_array_get(array, n)));
    return texts;
}

static Status read_status(const char *name)
{
    Status status = 0;
    while (status < STATUS_COUNT && !g_str_equal(status_names[status], name))
        status++;
    return status;
}

static Blame read_blame(const char *name)
{
    Blame blame = BLAME_COUNT - 1;
    while (blame > BLAME_NONE && !g_str_equal(blame_names[blame], name))
        blame--;
    return blame;
}

static void read_member(MemberKind kind, json_t *value, void *member)
{
    switch (kind) {
    case MEMBER_TEXT:
        *(char **)member = g_strdup(text_of(value));
        break;
    case MEMBER_TEXTS:
        *(GStrv *)member = read_texts(value);
        break;
    case MEMBER_COUNT:
        *(int64_t *)member = MAX(json_integer_value(value), 0);
        break;
    case MEMBER_SECONDS:
        *(double *)member = json_number_value(value);
        break;
    case MEMBER_FLAG:
        *(bool *)member = json_is_true(value);
        break;
    case MEMBER_STATUS:
        *(Status *)member = read_status(text_of(value));
        break;
    case MEMBER_BLAME:
        *(Blame *)member = read_blame(text_of(value));
        break;
    case MEMBER_EXPECTATION:
        *(Expectation *)member = json_is_true(value)    ? EXPECTED_YES
                                 : json_is_false(value) ? EXPECTED_NO
                                                        : EXPECTED_UNSTATED;
        break;
    case MEMBER_DOCUMENT:
        *(json_t **)member = json_incref(value);
        break;
    default:
        break;
    }
}

static bool has_key(const RecordMember *members, const char *key)
{
    while (members->kind != MEMBER_REST && !g_str_equal(members->key, key))
        members++;
    return members->kind != MEMBER_REST;
}

static json_t *read_rest(const RecordMember *members, const json_t *record)
{
    json_t *rest = NULL;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)record, key, value) {
        if (g_str_equal(key, "type") || has_key(members, key))
            continue;
        if (!rest)
            rest = json_object();
        json_object_set(rest, key, value);
    }
    return rest;
}

void record_read(const RecordMember *members, const json_t *record, void *object)
{
    const RecordMember *member = members;
    for (; member->kind != MEMBER_REST; member++) {
        read_member(member->kind, json_object_get(record, member->key),
                    G_STRUCT_MEMBER_P(object, member->offset));
    }
    G_STRUCT_MEMBER(json_t *, object, member->offset) = read_rest(members, record);
}

static json_t *write_texts(char *const *texts)
{
    json_t *array = json_array();
    for (; *texts; texts++)
        json_array_append_new(array, json_text(*texts));
    return array;
}

/* NULL for one that is left out. */
static json_t *write_member(MemberKind kind, const void *member, bool always)
{
    switch (kind) {
    case MEMBER_TEXT:
        return always || **(char *const *)member ? json_text(*(char *const *)member) : NULL;
    case MEMBER_TEXTS:
        return always || **(const GStrv *)member ? write_texts(*(const GStrv *)member) : NULL;
    case MEMBER_COUNT:
        return always || *(const int64_t *)member ? json_integer(*(const int64_t *)member) : NULL;
    case MEMBER_SECONDS:
        return json_real(*(const double *)member);
    case MEMBER_FLAG:
        return *(const bool *)member ? json_true() : NULL;
    case MEMBER_STATUS:
        return json_string(status_names[*(const Status *)member]);
    case MEMBER_BLAME:
        return json_string(blame_names[*(const Blame *)member]);
    case MEMBER_EXPECTATION: {
        Expectation expectation = *(const Expectation *)member;
        return expectation == EXPECTED_UNSTATED ? NULL : json_boolean(expectation == EXPECTED_YES);
    }
    case MEMBER_DOCUMENT:
        return json_incref(*(json_t *const *)member);
    default:
        return NULL;
    }
}

json_t *record_write(const RecordMember *members, const char *type, const void *object)
{
    json_t *record = json_object();
    record_set_text(record, "type", type);
    for (; members->kind != MEMBER_REST; members++) {
        json_t *value =
            write_member(members->kind, (const char *)object + members->offset, members->always);
        if (value)
            json_object_set_new(record, members->key, value);
    }
    json_object_update_missing(record, *(json_t *const *)((const char *)object + members->offset));
    return record;
}

void record_clear(const RecordMember *members, void *object)
{
    for (; members->kind != MEMBER_REST; members++) {
        if (members->kind == MEMBER_TEXT)
            g_free(G_STRUCT_MEMBER(char *, object, members->offset));
        else if (members->kind == MEMBER_TEXTS)
            g_strfreev(G_STRUCT_MEMBER(GStrv, object, members->offset));
        else if (members->kind == MEMBER_DOCUMENT)
            json_decref(G_STRUCT_MEMBER(json_t *, object, members->offset));
    }
    json_decref(G_STRUCT_MEMBER(json_t *, object, members->offset));
}

void text_set(char **member, const char *text)
{
    char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_free(*member);
    *member = valid;
}

void text_set_printf(char **member, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_set(member, text);
}

void texts_append(GStrv *member, const char *text)
{
    unsigned count = g_strv_length(*member);
    *member = g_renew(char *, *member, count + 2);
    (*member)[count] = g_utf8_make_valid(text, -1);
    (*member)[count + 1] = NULL;
}

static int append_bytes(const char *bytes, size_t size, void *line)
{
    g_string_append_len(line, bytes, size);
    return 0;
}

void texts_set(GStrv *member, char *const *texts)
{
    size_t count = texts ? g_strv_length((GStrv)texts) : 0;
    GStrv copy = g_new0(char *, count + 1);
    for (size_t n = 0; n < count; n++)
        copy[n] = g_utf8_make_valid(texts[n], -1);
    g_strfreev(*member);
    *member = copy;
}

char *record_line(const json_t *record)
{
    GString *line = g_string_new(NULL);
    json_dump_callback(record, append_bytes, line, JSON_REAL_PRECISION(15));
    g_string_append_c(line, '\n');
    return g_string_free(line, false);
}

const char *record_text(const json_t *record, const char *key)
{
    return text_of(json_object_get(record, key));
}

void record_set_text(json_t *record, const char *key, const char *text)
{
    if (text && *text)
        json_object_set_new(record, key, json_text(text));
}
