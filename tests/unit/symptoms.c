/* Which crashes the reducer and the fuzzer take for the same. */
#include "runner/reduce/symptom.h"

static char *crash_in(const char *frame, const char *log)
{
    g_autoptr(Result) result = result_new("case", "device", STATUS_CRASH, "killed by SIGSEGV");
    g_strfreev(result->backtrace);
    result->backtrace = g_strdupv((char *[]){"libc.so.6+0x10 memcpy", (char *)frame, NULL});
    text_set(&result->log, log);
    return symptom_of(result);
}

static void test_frames(void)
{
    g_autofree char *one = crash_in("libdriver.so+0x100", "");
    g_autofree char *same = crash_in("libdriver.so+0x100", "");
    g_autofree char *other = crash_in("libdriver.so+0x200", "");
    g_autofree char *in_kernel = crash_in(FRAME_GENERATED, "");
    g_assert_true(symptom_names_cause(one));
    g_assert_false(symptom_names_cause(in_kernel));
    g_assert_true(symptom_recurs(one, same, false));
    g_assert_false(symptom_recurs(one, other, false));
    g_assert_false(symptom_recurs(one, in_kernel, false));
    g_assert_false(symptom_recurs(one, SYMPTOM_WRONG_VALUES, true));

    g_assert_true(symptom_recurs(one, other, true));
    g_assert_cmpstr(one, ==, in_kernel);
    g_assert_true(symptom_recurs(one, same, false));
}

static void test_complaints(void)
{
    g_autofree char *one = crash_in("libdriver.so+0x100", "Could not place v12");
    g_autofree char *moved = crash_in("libdriver.so+0x200", "Could not place v7");
    g_autofree char *other = crash_in("libdriver.so+0x100", "Assertion failed: width");
    g_assert_true(symptom_names_cause(one));
    g_assert_true(symptom_recurs(one, moved, false));
    g_assert_false(symptom_recurs(one, other, true));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/symptoms/frames", test_frames);
    g_test_add_func("/symptoms/complaints", test_complaints);
    return g_test_run();
}
