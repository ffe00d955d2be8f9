/* Which fault is on, and the faults that are the same on both APIs. See docs/fault-injection.md. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

/* Reads common.ini, the table of `api`, and the environment. An unknown fault ends the process. */
void fault_start(const char *api);

/* Whether to act out a fault, at a place where it would change something. A survey notes it. */
bool fault_fires(const char *name);

/* Whether the device is restricted in this way: by the fault of that name, or by "minimal". */
bool fault_restricts(const char *name);

/* Ends the process, for a use of the API that this device does not allow. */
G_NORETURN void fault_forbid(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Whether limits of a kind, such as "sizes", are absurd. If so, sets what they become. */
bool fault_spoils_limits(const char *kind, uint64_t *value);

/* `text` as the fault that is on rewrites it, or NULL if nothing changes. */
char *fault_rewrite(const char *text);

/* For a survey: notes each fault that would rewrite `text`. */
void fault_survey(const char *text);

/* Acts out a crash, exit, hang, chatter or loss that is due at "list", "open" or "build". */
void fault_reach(const char *place);

/* Likewise at the start of every call. Returns whether it is to run out of memory. */
bool fault_call(const char *name, bool can_fail);

/* Whether the text has CROSSLANE_FAULT_MARKER in it, or there is none. */
bool fault_is_marked(const char *text);

/* Acts out what is due at a launch of the kernel with this text. False if it is to be dropped. */
bool fault_launch(const char *text);

bool fault_device_is_lost(void);

/*
 * For sweep.c: of the calls from now on that can fail, the one of this number will; 0 is none.
 * Returns the name of the call that failed since it was last used, or NULL.
 */
EXPORTED const char *fault_fail_call(unsigned number);

/* A launch's shape, which faults may change. The offset is in the unit of the API. */
typedef struct {
    uint64_t groups[3];
    uint64_t offset[3];
    unsigned repeats;
} Shape;

void fault_reshape(Shape *shape);

typedef struct {
    uint64_t from, to, size;
} Copy;

void fault_bend_copy(Copy *copy);

/* For tables of wrappers: a parameter list for some types, and the arguments that pass it on. */
#define PARAMETERS_1(A) A a
#define PARAMETERS_2(A, B) A a, B b
#define PARAMETERS_3(A, B, C) A a, B b, C c
#define PARAMETERS_4(A, B, C, D) A a, B b, C c, D d
#define PARAMETERS_5(A, B, C, D, E) A a, B b, C c, D d, E e
#define PARAMETERS_6(A, B, C, D, E, F) A a, B b, C c, D d, E e, F f
#define PARAMETERS_7(A, B, C, D, E, F, G) A a, B b, C c, D d, E e, F f, G g
#define PARAMETERS_8(A, B, C, D, E, F, G, H) A a, B b, C c, D d, E e, F f, G g, H h
#define PARAMETERS_9(A, B, C, D, E, F, G, H, I) A a, B b, C c, D d, E e, F f, G g, H h, I i
#define PARAMETERS_10(A, B, C, D, E, F, G, H, I, J) A a, B b, C c, D d, E e, F f, G g, H h, I i, J j
#define ARGUMENTS_1 a
#define ARGUMENTS_2 a, b
#define ARGUMENTS_3 a, b, c
#define ARGUMENTS_4 a, b, c, d
#define ARGUMENTS_5 a, b, c, d, e
#define ARGUMENTS_6 a, b, c, d, e, f
#define ARGUMENTS_7 a, b, c, d, e, f, g
#define ARGUMENTS_8 a, b, c, d, e, f, g, h
#define ARGUMENTS_9 a, b, c, d, e, f, g, h, i
#define ARGUMENTS_10 a, b, c, d, e, f, g, h, i, j
