/* Copies, and checks between launches, in a plan from no file. On Debian's lavapipe. */
#include <glib/gstdio.h>

#include "runner/execute/execute.h"
#include "runner/load/loader.h"

/* Each launch adds one to `counts`. */
static const char text[] = "local: 8\n"
                           "buffers:\n"
                           "  seeds: {type: uint, init: 10u * i}\n"
                           "  counts: {type: uint, init: 0, expect: 10u * i + 2u}\n"
                           "  halfway: {type: uint, expect: 10u * i + 1u}\n"
                           "kernel: 'void main() { counts[invocation_index()]++; }'\n"
                           "steps: [{}, {}]\n";

/* The buffers, and their checks. */
enum {
    SEEDS,
    COUNTS,
    HALFWAY
};

/* Where among the launches `counts` is checked. */
static unsigned launches_before_check;

static void add_check(Plan *plan, unsigned check)
{
    g_array_append_vals(plan->commands, &(Command){COMMAND_CHECK, check}, 1);
}

static bool plan_with_copies(Plan *plan, const Case *test, const Facts *facts, bool regardless,
                             GError **error)
{
    g_assert_true(yaml_loader.plan(plan, test, facts, regardless, error));
    g_array_set_size(plan->commands, 0);
    plan_add_copy(plan, SEEDS, COUNTS);
    for (unsigned step = 0; step < 2; step++) {
        plan_add_launch(plan, step);
        if (step == 0)
            plan_add_copy(plan, COUNTS, HALFWAY);
        if (step + 1 == launches_before_check)
            add_check(plan, COUNTS);
    }
    add_check(plan, SEEDS);
    add_check(plan, HALFWAY);
    return true;
}

static void run_both_ways(const Target *target)
{
    static const Loader loader = {.plan = plan_with_copies};
    g_autoptr(Spec) spec = spec_load_text("nowhere.yaml", "copies", text, NULL);
    spec->loader = &loader;
    launches_before_check = 2;
    g_autoptr(Outcome) right = case_run(spec->cases->pdata[0], target);
    g_assert_cmpstr(right->message->str, ==, "");
    g_assert_cmpint(right->status, ==, STATUS_PASS);
    launches_before_check = 1;
    g_autoptr(Outcome) early = case_run(spec->cases->pdata[0], target);
    g_assert_cmpstr(early->message->str, ==, "counts: 8 of 8 elements differ");
    g_assert_nonnull(strstr(early->detail->str, "expected  12\n  got       11"));
}

static void test_commands(void)
{
    const Backend *backend = backend_find("vulkan");
    g_auto(GStrv) files = backend->system_drivers();
    char **file = files;
    while (*file && !strstr(*file, "lvp"))
        file++;
    g_assert_nonnull(*file);
    g_autofree char *scratch = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GPtrArray) infos = backend->load(&(DriverOptions){*file, scratch}, NULL);
    Target target = {backend, backend->open(infos->pdata[0], NULL)};
    run_both_ways(&target);
    backend->close(target.device);
    backend->unload();
    g_assert_cmpint(g_rmdir(scratch), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (backend_find("vulkan"))
        g_test_add_func("/commands/copies-and-checks", test_commands);
    return g_test_run();
}
