#include "tests/faulty/fault.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
    GRegex *find;
    GStrv beside; /* patterns that must all be found too, or NULL */
    char *replace;
    bool dies; /* in place of rewriting */
} Rewrite;

static GStrv chosen;
static unsigned chosen_found;
static bool surveying;
static GHashTable *rewrites; /* name to Rewrite, of the chosen faults or, for a survey, of all */
static bool lost;
static unsigned calls_to_failure;
static const char *failed_call;

static bool is_on(const char *name)
{
    return g_strv_contains((const char *const *)chosen, name);
}

static G_NORETURN void refuse(const char *what, const char *why)
{
    fprintf(stderr, "faulty driver: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static char *fill_in(GKeyFile *table, const char *group, const char *key, const char *from,
                     const char *to)
{
    g_autofree char *value = g_key_file_get_value(table, group, key, NULL);
    GString *text = g_string_new(value);
    g_string_replace(text, "<from>", from, 0);
    g_string_replace(text, "<to>", to ? to : "", 0);
    return g_string_free(text, false);
}

/* A family's `member` is "FROM" or "FROM-TO". */
static void add_fault(GKeyFile *table, const char *group, const char *member)
{
    g_autofree char *name = g_strjoin(".", group, member, NULL);
    chosen_found += is_on(name);
    if (!(is_on(name) || surveying) || !g_key_file_has_key(table, group, "find", NULL))
        return;
    g_auto(GStrv) words = g_strsplit(member ? member : "-", "-", 2);
    g_autofree char *pattern = fill_in(table, group, "find", words[0], words[1]);
    g_autoptr(GError) error = NULL;
    Rewrite *rewrite = g_new(Rewrite, 1);
    rewrite->find = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_OPTIMIZE, 0, &error);
    rewrite->beside = g_key_file_get_string_list(table, group, "beside", NULL, NULL);
    rewrite->dies = g_key_file_get_boolean(table, group, "dies", NULL);
    rewrite->replace = fill_in(table, group, "replace", words[0], words[1]);
    if (error || !g_regex_check_replacement(rewrite->replace, NULL, &error))
        refuse(name, error->message);
    g_hash_table_insert(rewrites, g_steal_pointer(&name), rewrite);
}

static void read_table(const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s.ini", FAULT_TABLES, name);
    g_autoptr(GKeyFile) table = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_file(table, path, G_KEY_FILE_NONE, &error))
        refuse(path, error->message);
    g_auto(GStrv) groups = g_key_file_get_groups(table, NULL);
    for (char **group = groups; *group; group++) {
        g_autofree char *list = g_key_file_get_value(table, *group, "members", NULL);
        g_auto(GStrv) members = g_strsplit(list ? list : "", " ", -1);
        for (char **member = members; *member; member++)
            add_fault(table, *group, *member);
        if (!list)
            add_fault(table, *group, NULL);
    }
}

void fault_start(const char *api)
{
    if (rewrites)
        return;
    rewrites = g_hash_table_new(g_str_hash, g_str_equal);
    const char *names = g_getenv("CROSSLANE_FAULT");
    chosen = g_strsplit(names ? names : "", "+", -1);
    surveying = is_on("survey");
    read_table("common");
    read_table(api);
    if (!surveying)
        read_table("combined");
    if (chosen_found != g_strv_length(chosen))
        refuse(names, "no such fault");
}

bool fault_fires(const char *name)
{
    if (surveying && strchr(name, '.'))
        fprintf(stderr, "~%s\n", name);
    return is_on(name);
}

bool fault_restricts(const char *name)
{
    return is_on(name) || is_on("minimal");
}

/* The real driver, or a sanitiser, may have a handler that would change the outcome. */
static G_NORETURN void die_of(int number)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number, SIG_DFL);
    raise(number);
    abort();
}

void fault_forbid(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *use = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "faulty driver: forbidden: %s\n", use);
    die_of(SIGABRT);
}

static bool applies(const Rewrite *rewrite, const char *text)
{
    if (!g_regex_match(rewrite->find, text, 0, NULL))
        return false;
    for (char **pattern = rewrite->beside; pattern && *pattern; pattern++) {
        if (!g_regex_match_simple(*pattern, text, G_REGEX_MULTILINE, 0))
            return false;
    }
    return true;
}

char *fault_rewrite(const char *text)
{
    const Rewrite *rewrite = NULL;
    for (char **name = chosen; *name && !rewrite; name++)
        rewrite = g_hash_table_lookup(rewrites, *name);
    if (!rewrite || !applies(rewrite, text))
        return NULL;
    if (rewrite->dies)
        die_of(SIGSEGV);
    return g_regex_replace(rewrite->find, text, -1, 0, rewrite->replace, 0, NULL);
}

static void survey_rewrite(void *name, void *rewrite, void *text)
{
    if (applies(rewrite, text))
        fault_fires(name);
}

void fault_survey(const char *text)
{
    if (surveying)
        g_hash_table_foreach(rewrites, survey_rewrite, (char *)text);
}

/* With CROSSLANE_FAULT_ONCE, only the process that creates that file acts, and only then. */
static bool is_allowed(void)
{
    const char *path = g_getenv("CROSSLANE_FAULT_ONCE");
    int file = path ? open(path, O_WRONLY | O_CREAT | O_EXCL, 0600) : -1;
    if (file >= 0)
        close(file);
    return !path || file >= 0;
}

static void act_out(void)
{
    lost |= is_on("lost") || is_on("terminated");
    if (is_on("crash"))
        die_of(SIGSEGV);
    if (is_on("abort"))
        abort();
    if (is_on("exit"))
        exit(EXIT_SUCCESS);
    while (is_on("hang"))
        pause();
    if (is_on("chatter")) {
        printf("chatter on stdout <&\"\x1b[31m\xff\n");
        fflush(stdout);
        fprintf(stderr, "chatter on stderr\n");
    }
}

static bool is_at(const char *place)
{
    return g_strcmp0(g_getenv("CROSSLANE_FAULT_AT"), place) == 0;
}

static bool is_at_number(unsigned number)
{
    g_autofree char *place = g_strdup_printf("%u", number);
    return is_at(place);
}

void fault_reach(const char *place)
{
    if (is_at(place) && is_allowed())
        act_out();
}

bool fault_is_marked(const char *text)
{
    const char *marker = g_getenv("CROSSLANE_FAULT_MARKER");
    return !marker || strstr(text, marker);
}

bool fault_launch(const char *text)
{
    static unsigned launches;
    if (!fault_is_marked(text))
        return true;
    launches++;
    if (!(is_at_number(launches) || is_at(NULL) || (is_at("even") && launches % 2 == 0)) ||
        !is_allowed())
        return true;
    act_out();
    return !is_on("no_launch") && !(is_on("every_second_launch") && launches % 2 == 0) && !lost;
}

bool fault_device_is_lost(void)
{
    return lost;
}

bool fault_call(const char *name, bool can_fail)
{
    if (is_on("audit"))
        fprintf(stderr, "called: %s\n", name);
    bool is_due = is_at(name) && is_allowed();
    if (is_due)
        act_out();
    bool fails = can_fail &&
                 ((is_due && is_on("fail_call")) || (calls_to_failure && --calls_to_failure == 0));
    if (fails)
        failed_call = name;
    return fails;
}

const char *fault_fail_call(unsigned number)
{
    calls_to_failure = number;
    return g_steal_pointer(&failed_call);
}

bool fault_spoils_limits(const char *kind, uint64_t *value)
{
    *value = is_on("huge_limits") ? UINT64_MAX : 0;
    return (is_on("huge_limits") || is_on("zero_limits")) && (is_at(NULL) || is_at(kind));
}

static bool fires_on_axis(const char *name, int axis)
{
    g_autofree char *full = g_strdup_printf("%s_%c", name, "xyz"[axis]);
    return fault_fires(full);
}

static void swap_y_and_z(uint64_t *values, const char *name)
{
    uint64_t y = values[1];
    if (y != values[2] && fault_fires(name)) {
        values[1] = values[2];
        values[2] = y;
    }
}

void fault_reshape(Shape *shape)
{
    uint64_t *groups = shape->groups;
    for (int axis = 0; axis < 3; axis++) {
        if (groups[axis] > 1 && fires_on_axis("ids.last_group_dropped", axis))
            groups[axis]--;
        if (groups[axis] > 0x8000 && fires_on_axis("ids.count_in_15_bits", axis))
            groups[axis] = 0x8000;
        if (groups[axis] == 0 && fires_on_axis("ids.no_groups_become_one", axis))
            groups[axis] = 1;
        if (shape->offset[axis] && fires_on_axis("ids.offset_ignored", axis))
            shape->offset[axis] = 0;
    }
    if (groups[0] > 1 && groups[0] % 2 == 1 && fault_fires("ids.count_rounded_up"))
        groups[0]++;
    swap_y_and_z(groups, "ids.counts_y_z_swapped");
    swap_y_and_z(shape->offset, "ids.offsets_y_z_swapped");
    shape->repeats = fault_fires("ids.launch_runs_twice") ? 2 : 1;
}

void fault_bend_copy(Copy *copy)
{
    if (copy->size > 4 && fault_fires("copies.last_word_dropped"))
        copy->size -= 4;
    if (copy->size > 4 && copy->size % 4 && fault_fires("copies.whole_words_only"))
        copy->size -= copy->size % 4;
    if (copy->size > 0x10000 && fault_fires("copies.cut_at_64_kib"))
        copy->size = 0x10000;
    if (copy->from && fault_fires("copies.source_offset_ignored"))
        copy->from = 0;
    if (copy->to && fault_fires("copies.target_offset_ignored"))
        copy->to = 0;
}
