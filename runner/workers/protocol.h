/*
 * What the main process and a worker share. They exchange JSON objects, one a line, over a socket.
 *
 *   request                                  reply
 *   (none: the worker loads its driver)      {"devices": [...]} or {"error": TEXT, "missing": BOOL}
 *   {"do": "open", "index": N, "name": TEXT} {} or {"error": TEXT}
 *   {"do": "prebuild", "cases": [CASE...]}   {}
 *   {"do": "run", "case": CASE}              {"result": {...}, "lost": BOOL}
 *   {"do": "export", "case": CASE, OPTIONS}  {"text": TEXT} or {"error": TEXT}
 *   {"do": "quit"}                           (none: it closes the device and exits with 0)
 *
 * CASE is a spec's "path", "name" and "digest", and the case's "index" in it.
 */
#pragma once

#include "runner/load/suite.h"
#include "runner/result/outcome.h"

/*
 * A worker is started as:
 *
 *   crosslane WORKER_COMMAND BACKEND FILE SCRATCH [trace] [validate] [no-shortcuts]
 */
#define WORKER_COMMAND "--worker"
#define WORKER_SOCKET 3

/* A CASE. */
json_t *case_reference(const Case *test);

/* One line of JSON, with its newline. */
char *record_line(const json_t *record);

/* The text under `key`, or "" if there is none. */
const char *record_text(const json_t *record, const char *key);

/* Sets `key` unless the text is NULL or empty. */
void record_set_text(json_t *record, const char *key, const char *text);

/* The status that `record` names under `key`, or STATUS_COUNT. */
Status record_status(const json_t *record, const char *key);

/* A peer that has gone is not reported: its end is noticed by whoever waits for it. */
void message_send(int socket, const json_t *message);

/* Removes a worker's scratch folder and all below it. */
void scratch_remove(const char *folder);

/* The worker's side. `arguments` are those after WORKER_COMMAND. Returns the exit status. */
int worker_serve(char **arguments);
