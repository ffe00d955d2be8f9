/* The pool without a driver, and what a ticket makes of the answers that it gets. */
#include "runner/workers/ticket.h"

#include <signal.h>

#define SPEC(expect)                                                                               \
    "local: 4\nbuffers:\n  ids: {type: uint, expect: " expect "}\n"                                \
    "kernel: 'void main() { ids[invocation_index()] = invocation_index(); }'\n"

static bool collect(void *results, const Task *task G_GNUC_UNUSED, Result *result)
{
    g_ptr_array_add(results, result_ref(result));
    return true;
}

static void refuse_warning(void *context G_GNUC_UNUSED, const char *message, const char *log)
{
    g_error("%s\n%s", message, log);
}

/* Both have one path and name, as a reducer's candidates do. */
static void test_cases_in_no_file(void)
{
    static const PoolHooks hooks = {.case_ends = collect, .warn = refuse_warning};
    g_autoptr(Spec) sound = spec_load_text("absent.yaml", "absent", SPEC("i"), NULL);
    g_autoptr(Spec) unsound = spec_load_text("absent.yaml", "absent", SPEC("stranger"), NULL);
    const Task both[] = {{.test = sound->cases->pdata[0]}, {.test = unsound->cases->pdata[0]}};
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    g_array_append_vals(tasks, both, G_N_ELEMENTS(both));
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_unref);
    g_assert_true(pool_run(
        tasks,
        &(PoolOptions){
            {.timeout_seconds = 60}, .jobs = 1, .repeat = 1, .hooks = &hooks, .context = results}));
    g_assert_cmpuint(results->len, ==, 2);
    const Result *first = results->pdata[0];
    const Result *second = results->pdata[1];
    g_assert_cmpint(first->status, ==, STATUS_PASS);
    g_assert_cmpint(second->status, ==, STATUS_ERROR);
    g_assert_true(g_str_has_prefix(second->message, "absent.yaml:3: "));
}

static bool interrupt(void *context G_GNUC_UNUSED, const Task *task G_GNUC_UNUSED,
                      Status status G_GNUC_UNUSED)
{
    return raise(SIGINT) == 0;
}

/* In a process of its own, since a request to stop is never forgotten. */
static void test_a_failure_outlives_a_signal_before_its_retry(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    static const PoolHooks hooks = {
        .wants_retry = interrupt, .case_ends = collect, .warn = refuse_warning};
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_unref);
    PoolOptions options = {
        {.timeout_seconds = 60}, .jobs = 1, .repeat = 1, .hooks = &hooks, .context = results};
    g_autoptr(GPtrArray) drivers = g_ptr_array_new_with_free_func((GDestroyNotify)driver_free);
    g_ptr_array_add(drivers, driver_parse("reference", NULL));
    g_autoptr(Inventory) inventory = inventory_take(drivers, &options.worker);
    g_autoptr(Spec) wrong = spec_load_text("absent.yaml", "absent", SPEC("i + 1u"), NULL);
    g_autoptr(GArray) tasks = tasks_new(inventory->devices->pdata[0], wrong->cases);
    g_assert_false(pool_run(tasks, &options));
    g_assert_cmpuint(results->len, ==, 1);
    g_assert_cmpint(((Result *)results->pdata[0])->status, ==, STATUS_FAIL);
}

static bool always_retry(void *context G_GNUC_UNUSED, const Task *task G_GNUC_UNUSED,
                         Status status G_GNUC_UNUSED)
{
    return true;
}

/* `text` is a result's record, or "died" for a death in glslang, or "crashed" for the driver's. */
static void give_answer(Ticket *ticket, const char *text)
{
    static const PoolHooks hooks = {.wants_retry = always_retry};
    bool died = g_str_equal(text, "died");
    g_autofree char *record = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(json_t) reply = json_pack("{so}", "result", json_loads(record, 0, NULL));
    Answer answer = {.reply = reply,
                     .status = died ? STATUS_ERROR : STATUS_CRASH,
                     .died_outside_driver = died,
                     .cause = "the end",
                     .log = ""};
    g_assert_cmpint(ticket->phase, !=, PHASE_DONE);
    ticket_advance(ticket, &answer, &(PoolOptions){.repeat = 1, .blames = true, .hooks = &hooks});
}

#define PASS "{'status': 'pass'}"
#define FAIL "{'status': 'fail'}"
#define BLAME(status, party) "{'status': '" status "', 'blame': '" party "'}"

static void test_answers(void)
{
    static const struct {
        const char *answers[4];
        Status status;
        Blame blame;
    } stories[] = {
        {{PASS}, STATUS_PASS},
        {{"{'status': 'skip'}"}, STATUS_SKIP},
        {{"{'status': 'error'}"}, STATUS_ERROR},
        {{FAIL, FAIL, BLAME("pass", "kernel")}, STATUS_FAIL, BLAME_KERNEL},
        {{FAIL, PASS, BLAME("pass", "driver")}, STATUS_FLAKE, BLAME_DRIVER},
        {{BLAME("fail", "kernel"), FAIL}, STATUS_FAIL, BLAME_KERNEL},
        {{"{'status': 'fail', 'passes_alone': true}", BLAME("pass", "driver")},
         STATUS_FAIL,
         BLAME_DRIVER},
        {{"crashed", "crashed", "died"}, STATUS_CRASH, BLAME_UNKNOWN},
        {{"died", "died"}, STATUS_ERROR},
        {{"died", PASS, BLAME("pass", "driver")}, STATUS_FLAKE, BLAME_DRIVER},
        {{"died", "crashed", BLAME("pass", "kernel")}, STATUS_CRASH, BLAME_KERNEL},
    };
    const Case test = {.name = "case"};
    for (size_t n = 0; n < G_N_ELEMENTS(stories); n++) {
        Ticket *ticket = ticket_new(&(Task){.test = &test});
        for (const char *const *answer = stories[n].answers; *answer; answer++)
            give_answer(ticket, *answer);
        g_assert_cmpint(ticket->phase, ==, PHASE_DONE);
        g_assert_cmpint(ticket->result->status, ==, stories[n].status);
        g_assert_cmpint(ticket->result->blame, ==, stories[n].blame);
        ticket_free(ticket);
    }
}

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], WORKER_COMMAND))
        return worker_serve(arguments + 2);
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/pool/cases-in-no-file", test_cases_in_no_file);
    g_test_add_func("/pool/signal-before-retry", test_a_failure_outlives_a_signal_before_its_retry);
    g_test_add_func("/ticket/answers", test_answers);
    return g_test_run();
}
