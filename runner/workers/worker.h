/* A worker process, seen from the main process: started, asked, waited for and ended. */
#pragma once

#include "runner/load/suite.h"
#include "runner/workers/driver.h"
#include "runner/workers/protocol.h"

typedef struct {
    double timeout_seconds; /* for one case */
    bool trace;
    bool validate;
    bool no_shortcuts;
    bool no_batch;
    Overrides overrides;
    OpenclBuild opencl;
    bool identify; /* the driver's libraries, in the records of its devices */
    /* For a debugger: no process is started, and no time limit holds. It works once. */
    bool in_process;
} WorkerOptions;

/* The limit on a step that is no case: loading, opening, prebuilding, closing. */
double worker_setup_seconds(const WorkerOptions *options);

/* What a traced worker prints before the name of each API call. */
#define TRACE_PREFIX "trace: "

typedef struct Worker Worker;

/* How a request ended. */
typedef struct {
    unsigned index; /* of the worker, among those waited for */
    json_t *reply;  /* NULL if the worker is gone, and is of no further use */
    Status status;  /* without a reply: crash or timeout in the driver, and otherwise error */
    bool unstarted;
    bool died_outside_driver;
    bool clean_exit;
    char *cause;     /* without a reply: "killed by SIGSEGV (Segmentation fault)" */
    char *log;       /* what it printed since its last answer; the middle of a flood is left out */
    GStrv backtrace; /* if a signal killed it; or NULL */
    double seconds;
} Answer;

void answer_free(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)

/* Why the request was not met, or NULL if it was. */
const char *answer_trouble(const Answer *answer);

/* Of a request that gets a result; trouble becomes one too. The name and device are left empty. */
Result *answer_result(const Answer *answer);

/*
 * Its first answer comes unasked, and lists the driver's devices or says why it has not started.
 * `driver` may be NULL.
 */
Worker *worker_start(const Driver *driver, const WorkerOptions *options);

/* Takes the reference to `request`. */
void worker_ask(Worker *worker, json_t *request, double timeout_seconds);

/* Whether an answer is still to come. */
bool worker_is_asked(const Worker *worker);

/* The next answer of any. NULL if none is to come, or if a signal asks the process to stop. */
Answer *workers_wait(Worker *const *workers, size_t count);

/* Asks a worker, and waits for its answer. Takes `request`; with NULL it waits for the first. */
Answer *worker_call(Worker *worker, json_t *request, double timeout_seconds);

/* For a request whose reply is a text. If the worker is lost, the error names the file `path`. */
char *worker_call_for_text(Worker *worker, json_t *request, double timeout_seconds,
                           const char *path, GError **error);

/* Kills the worker and all that it started, and removes its scratch folder. */
void worker_free(Worker *worker);
