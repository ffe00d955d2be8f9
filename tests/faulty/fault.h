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

/* `text` as the fault that is on rewrites it, or NULL if nothing changes. */
char *fault_rewrite(const char *text);

/* For a survey: notes each fault that would rewrite `text`. */
void fault_survey(const char *text);

/* Acts out a crash, exit, hang or chatter that is due at "list", "open" or "build". */
void fault_reach(const char *place);

/* Likewise for a launch of the kernel with this text. Returns false if it is to be dropped. */
bool fault_launch(const char *text);

/* Whether a launch has lost the device. */
bool fault_device_is_lost(void);

/* Counts a call that can fail, and says whether it is the one that is to. */
bool fault_fails_call(const char *name);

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
#define PARAMETERS_9(A, B, C, D, E, F, G, H, I) A a, B b, C c, D d, E e, F f, G g, H h, I i
#define ARGUMENTS_1 a
#define ARGUMENTS_2 a, b
#define ARGUMENTS_3 a, b, c
#define ARGUMENTS_4 a, b, c, d
#define ARGUMENTS_5 a, b, c, d, e
#define ARGUMENTS_6 a, b, c, d, e, f
#define ARGUMENTS_9 a, b, c, d, e, f, g, h, i
