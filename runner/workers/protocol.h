/*
 * What the main process and a worker share. They exchange JSON objects, one a line, over a socket.
 *
 *   request                                  reply
 *   (none: the worker loads its driver)      {"devices": [DEVICE...]}
 *                                            or {"error": TEXT, "missing": BOOL}
 *   {"do": "open", "index": N, "name": TEXT} {} or {"error": TEXT}
 *   {"do": "prebuild", "cases": [CASE...]}   {}
 *   {"do": "run", "case": CASE}              {"result": RESULT, "lost": BOOL}
 *   {"do": "check", "case": CASE}            {"result": RESULT}
 *   {"do": "blame", "case": CASE,            {"result": RESULT}
 *    "device": DEVICE, "result": RESULT}
 *   {"do": "show", "case": CASE}             {"text": TEXT} or {"error": TEXT}
 *   {"do": "export", "case": CASE, OPTIONS}  {"text": TEXT} or {"error": TEXT}
 *   {"do": "new", OPTIONS}                   {"text": TEXT} or {"error": TEXT}
 *   {"do": "quit"}                           (none: it closes the device and exits with 0)
 *
 * "run" may also name a folder to "dump" the buffers in.
 * CASE is a spec's "path", "name" and "digest", and the case's "index" in it; also the spec's
 * "text" if no file has it. RESULT and DEVICE are as in results.jsonl. A worker without a driver
 * takes only "check", "blame", "show", "new" and "quit". "run" and "blame" may have "values", the
 * folder of value_files.h.
 */
#pragma once

#include "runner/load/suite.h"
#include "runner/result/result.h"

/*
 * A worker is started as:
 *
 *   crosslane WORKER_COMMAND BACKEND FILE SCRATCH [trace] [validate] [no-shortcuts] [optimize]
 *       [identify] [subgroup-size=N] [opencl-compiler=COMMAND] [opencl-options=TEXT]
 *
 * BACKEND and FILE are empty for one without a driver.
 */
#define WORKER_COMMAND "--worker"
#define WORKER_SOCKET 3
#define WORKER_STAGE 4 /* see stage_watch.h */

/* A CASE. */
json_t *case_reference(const Case *test);

/* A peer that has gone is not reported: its end is noticed by whoever waits for it. */
void message_send(int socket, const json_t *message);

/* Removes a worker's scratch folder and all below it. */
void scratch_remove(const char *folder);

/* The worker's side. `arguments` are those after WORKER_COMMAND. Returns the exit status. */
int worker_serve(char **arguments);
