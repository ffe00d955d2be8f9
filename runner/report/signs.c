#include "runner/report/signs.h"

#define NOT_THE_DRIVER "not the driver's fault: "

typedef enum {
    PATTERN_WRONG_VALUES,
    PATTERN_UNRECORDED,
    PATTERN_CALL,
    PATTERN_COMPLAINT,
    PATTERN_SIGNAL,
    PATTERN_EXIT,
    PATTERN_LAST_CALL,
    PATTERN_RUNTIME,
    PATTERN_PLACE,
    PATTERN_PARTICULARS,
    PATTERN_COUNT,
} Pattern;

static const char *const patterns[PATTERN_COUNT] = {
    [PATTERN_WRONG_VALUES] = " elements? |^$",
    [PATTERN_UNRECORDED] = "^without the code[^,]*, ",
    [PATTERN_CALL] = "\\b(?:cl|vk)[A-Z]\\w+\\b.* returned .*|the validation layer says.*",
    [PATTERN_COMPLAINT] = "(?im)^.*(?:assertion|\\berror\\b|unreachable|fatal|\\*\\*\\*).*",
    [PATTERN_SIGNAL] = "\\bSIG[A-Z]+",
    [PATTERN_EXIT] = "the process exited with status \\d+",
    [PATTERN_LAST_CALL] = "(?<=the last call was )\\w+",
    /* Libraries that only carry out an abort, or that a bad pointer was handed to. */
    [PATTERN_RUNTIME] = "^(?:libc|libpthread|libstdc\\+\\+|libc\\+\\+\\w*|libgcc_s|linux-vdso)[.-]",
    /* Of a kernel's source, which is named anew for each build. */
    [PATTERN_PLACE] = "(?<!\\S)\\S*:\\d+:\\d+: ?",
    /* Paths, numbers, names like lower_case or name2, and quotes. A word is tried only once. */
    [PATTERN_PARTICULARS] = "/\\S+|\\b[\\d_]\\w*|\\b[A-Z\\d_]*+[a-z][a-zA-Z]*+\\w+|'[^']*'",
};

static GRegex *regex_for(Pattern pattern)
{
    static GRegex *compiled[PATTERN_COUNT];
    if (!compiled[pattern])
        compiled[pattern] = g_regex_new(patterns[pattern], G_REGEX_RAW, 0, NULL);
    return compiled[pattern];
}

static char *find(Pattern pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex_for(pattern), text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static char *strike(Pattern pattern, const char *text)
{
    char *rest = g_regex_replace_literal(regex_for(pattern), text, -1, 0, "", 0, NULL);
    return rest ? rest : g_strdup(text);
}

/* `quoted` is in the driver's words, which name the kernel's own functions and variables. */
static Sign telling(const char *lead, const char *quoted)
{
    g_autofree char *shown = g_strstrip(strike(PATTERN_PLACE, quoted));
    g_autofree char *shape = strike(PATTERN_PARTICULARS, shown);
    return (Sign){g_strconcat(lead, *shown ? ": " : "", shown, NULL),
                  g_strconcat(lead, "\n", shape, NULL), true, *shown};
}

static Sign vague(const char *text)
{
    return (Sign){g_strdup(text), g_strdup(text)};
}

/* A driver that compiles each kernel into a library names both the file and its function for it. */
static bool is_in_kernel(const char *frame, const char *function)
{
    const char *ending = strstr(frame, ".so+0x");
    g_autofree char *stem = ending ? g_strndup(frame, ending - frame) : NULL;
    return stem && !g_str_has_prefix(stem, "lib") && strstr(function, stem);
}

const char *sign_find_frame(const Result *result)
{
    char **frame = result->backtrace;
    while (*frame && g_regex_match(regex_for(PATTERN_RUNTIME), *frame, 0, NULL))
        frame++;
    if (!*frame || g_str_equal(*frame, FRAME_GENERATED))
        return NULL;
    const char *offset = strstr(*frame, "+0x");
    const char *space = strchr(offset ? offset : *frame, ' ');
    if (!space)
        return *frame;
    return is_in_kernel(*frame, space + 1) ? NULL : space + 1;
}

static Sign read_crash(const Result *result)
{
    g_autofree char *signal = find(PATTERN_SIGNAL, result->message);
    g_autofree char *status = find(PATTERN_EXIT, result->message);
    g_autofree char *complaint = find(PATTERN_COMPLAINT, result->log);
    g_autofree char *call = find(PATTERN_LAST_CALL, result->message);
    const char *how = signal             ? signal
                      : status           ? status
                      : *result->message ? result->message
                                         : "a crash";
    const char *frame = sign_find_frame(result);
    const char *place = frame ? frame : call;
    g_autofree char *lead = g_strconcat(how, place ? " in " : NULL, place, NULL);
    return complaint || place ? telling(lead, complaint ? complaint : "") : vague(how);
}

static Sign read_failed_call(const Result *result, char *call)
{
    char *cause = strstr(call, ": ");
    if (cause) {
        *cause = '\0';
        return telling(call, cause + 2);
    }
    g_autofree char *complaint = find(PATTERN_COMPLAINT, result->log);
    return telling(call, complaint ? complaint : "");
}

/* One of crosslane's own, such as that a rule of subgroups is broken. */
static Sign read_finding(const char *message)
{
    g_autofree char *finding = strike(PATTERN_UNRECORDED, message);
    char *key = strike(PATTERN_PARTICULARS, finding);
    return (Sign){g_steal_pointer(&finding), key, .ends_in_quote = true};
}

static Sign read_status(const Result *result)
{
    if (result->status == STATUS_TIMEOUT)
        return vague("no answer in time");
    if (result->status == STATUS_CRASH)
        return read_crash(result);
    g_autofree char *call = find(PATTERN_CALL, result->message);
    if (call)
        return read_failed_call(result, call);
    if (result->values)
        return vague("values that other devices do not give");
    return g_regex_match(regex_for(PATTERN_WRONG_VALUES), result->message, 0, NULL)
               ? vague("wrong values")
               : read_finding(result->message);
}

Sign sign_read(const Result *result)
{
    Sign sign = read_status(result);
    if (result->blame == BLAME_KERNEL) {
        text_set_printf(&sign.text, NOT_THE_DRIVER "%s", sign.text);
        text_set_printf(&sign.key, NOT_THE_DRIVER "%s", sign.key);
    }
    return sign;
}

void sign_clear(Sign *sign)
{
    g_free(sign->text);
    g_free(sign->key);
}
