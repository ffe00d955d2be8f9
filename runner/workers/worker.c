#include "runner/workers/worker.h"

#include "runner/workers/backtrace.h"
#include "runner/workers/in_process.h"
#include "runner/workers/signals.h"
#include "runner/workers/stage_watch.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#define LEAST_SETUP_SECONDS 10
#define LOG_END_BYTES ((size_t)8192) /* kept of a log's start, and of its end */
#define READS_AT_ONCE 64             /* more than a pipe holds; a flood must not stop the clock */
#define CORRUPTED "the worker's reply was corrupted"
#define REAP_LIMIT_US (2 * G_TIME_SPAN_SECOND)

struct Worker {
    GPid pid;        /* also its process group's; 0 once that is gone */
    bool in_process; /* this process, in place of one of its own */
    int socket;
    int output; /* its stdout and stderr */
    char *scratch;
    GError *start_error;
    bool has_driver;
    StageWatch watch;
    bool traced;
    bool asked;
    gint64 asked_at_us;
    double timeout_seconds;
    GString *inbox;
    GString *log;
    size_t log_bytes_dropped;
};

double worker_setup_seconds(const WorkerOptions *options)
{
    return MAX(options->timeout_seconds, LEAST_SETUP_SECONDS);
}

void answer_free(Answer *answer)
{
    if (!answer)
        return;
    json_decref(answer->reply);
    g_free(answer->cause);
    g_free(answer->log);
    g_strfreev(answer->backtrace);
    g_free(answer);
}

const char *answer_trouble(const Answer *answer)
{
    if (!answer->reply)
        return answer->cause;
    return json_string_value(json_object_get(answer->reply, "error"));
}

Result *answer_result(const Answer *answer)
{
    const char *trouble = answer_trouble(answer);
    Result *result =
        trouble ? result_new(NULL, NULL, answer->reply ? STATUS_ERROR : answer->status, trouble)
                : result_read(json_object_get(answer->reply, "result"));
    if (result->status == STATUS_NONE) {
        result->status = STATUS_CRASH;
        text_set(&result->message, CORRUPTED);
    }
    text_set(&result->log, answer->log);
    texts_set(&result->backtrace, answer->backtrace);
    return result;
}

/* In a session of its own, Ctrl-C does not reach a worker, and one kill ends all that it starts. */
static void prepare_child(void *unused G_GNUC_UNUSED)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signals_restore();
}

static void add_setting(GStrvBuilder *words, const char *name, const char *value)
{
    g_autofree char *word = g_strjoin("=", name, value, NULL);
    if (value)
        g_strv_builder_add(words, word);
}

static GStrv list_arguments(const Worker *worker, const Driver *driver,
                            const WorkerOptions *options)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    /* Through /proc, so that a rebuild during a run does not change the workers. */
    g_strv_builder_add_many(words, "/proc/self/exe", "crosslane", WORKER_COMMAND,
                            driver ? driver->backend->name : "", driver ? driver->file : "",
                            worker->scratch, NULL);
    if (options->trace)
        g_strv_builder_add(words, "trace");
    if (options->validate)
        g_strv_builder_add(words, "validate");
    if (options->no_shortcuts)
        g_strv_builder_add(words, "no-shortcuts");
    if (options->overrides.optimize)
        g_strv_builder_add(words, "optimize");
    if (options->identify)
        g_strv_builder_add(words, "identify");
    g_autofree char *size = g_strdup_printf("%u", options->overrides.subgroup_size);
    add_setting(words, "subgroup-size", options->overrides.subgroup_size ? size : NULL);
    add_setting(words, "opencl-compiler", options->opencl.compiler);
    add_setting(words, "opencl-options", options->opencl.options);
    return g_strv_builder_end(words);
}

static void spawn(Worker *worker, const Driver *driver, const WorkerOptions *options, int socket,
                  int output, int stage)
{
    g_auto(GStrv) arguments = list_arguments(worker, driver, options);
    g_auto(GStrv) environment = driver_environment(driver);
    g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)arguments, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_STDIN_FROM_DEV_NULL,
        prepare_child, NULL, -1, output, output, (int[]){socket, stage},
        (int[]){WORKER_SOCKET, WORKER_STAGE}, 2, &worker->pid, NULL, NULL, NULL,
        &worker->start_error);
}

static void connect_and_spawn(Worker *worker, const Driver *driver, const WorkerOptions *options)
{
    int sockets[2] = {-1, -1};
    int pipes[2] = {-1, -1};
    int stage = stage_watch_open(&worker->watch);
    if (stage < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) < 0 ||
        pipe2(pipes, O_CLOEXEC) < 0) {
        g_set_error_literal(&worker->start_error, G_UNIX_ERROR, 0, g_strerror(errno));
    } else {
        g_unix_set_fd_nonblocking(sockets[0], true, NULL);
        g_unix_set_fd_nonblocking(pipes[0], true, NULL);
        spawn(worker, driver, options, sockets[1], pipes[1], stage);
    }
    worker->socket = sockets[0];
    worker->output = pipes[0];
    close(sockets[1]);
    close(pipes[1]);
    close(stage);
}

/* Takes the reference to `reply`, which is NULL if the server has quit. */
static void hear_in_process(Worker *worker, json_t *reply)
{
    g_autofree char *line = reply ? record_line(reply) : NULL;
    g_string_assign(worker->inbox, line ? line : "");
    json_decref(reply);
}

static void start_in_process(Worker *worker, const Driver *driver, const WorkerOptions *options)
{
    json_t *reply = in_process_start(driver, worker->scratch, options, &worker->start_error);
    worker->in_process = reply;
    hear_in_process(worker, reply);
}

static void expect_answer(Worker *worker, double timeout_seconds)
{
    worker->asked = true;
    worker->asked_at_us = g_get_monotonic_time();
    worker->timeout_seconds = timeout_seconds;
    stage_watch_restart(&worker->watch);
}

Worker *worker_start(const Driver *driver, const WorkerOptions *options)
{
    signals_hold();
    /* A worker's orphans become this process's children, so that their end can be waited for. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){
        .socket = -1,
        .output = -1,
        .has_driver = driver != NULL,
        .traced = options->trace,
        .inbox = g_string_new(NULL),
        .log = g_string_new(NULL),
    };
    worker->scratch = g_dir_make_tmp("crosslane-XXXXXX", &worker->start_error);
    if (worker->scratch && driver && options->in_process)
        start_in_process(worker, driver, options);
    else if (worker->scratch)
        connect_and_spawn(worker, driver, options);
    expect_answer(worker, worker_setup_seconds(options));
    return worker;
}

void worker_ask(Worker *worker, json_t *request, double timeout_seconds)
{
    expect_answer(worker, timeout_seconds);
    if (worker->in_process)
        hear_in_process(worker, in_process_answer(request));
    else
        message_send(worker->socket, request);
    json_decref(request);
}

bool worker_is_asked(const Worker *worker)
{
    return worker->asked;
}

/* The wait is bounded, because a process that is stuck in a kernel driver cannot be killed. */
static void kill_group(Worker *worker)
{
    if (!worker->pid)
        return;
    kill(-worker->pid, SIGKILL);
    gint64 deadline = g_get_monotonic_time() + REAP_LIMIT_US;
    for (pid_t reaped = 0; reaped >= 0 && g_get_monotonic_time() < deadline;) {
        reaped = waitpid(-worker->pid, NULL, WNOHANG);
        if (reaped == 0)
            g_usleep(500);
    }
    worker->pid = 0;
}

void worker_free(Worker *worker)
{
    if (!worker)
        return;
    if (worker->in_process)
        in_process_end();
    kill_group(worker);
    stage_watch_close(&worker->watch);
    close(worker->socket);
    close(worker->output);
    if (worker->scratch)
        scratch_remove(worker->scratch);
    g_free(worker->scratch);
    g_clear_error(&worker->start_error);
    g_string_free(worker->inbox, true);
    g_string_free(worker->log, true);
    g_free(worker);
}

/* Appends what has arrived, and closes a descriptor that has ended. */
static void drain(int *descriptor, GString *text)
{
    char bytes[32768];
    for (int n = 0; n < READS_AT_ONCE && *descriptor >= 0; n++) {
        ssize_t size = read(*descriptor, bytes, sizeof bytes);
        if (size < 0 && errno == EAGAIN)
            return;
        if (size > 0) {
            g_string_append_len(text, bytes, size);
        } else {
            close(*descriptor);
            *descriptor = -1;
        }
    }
}

static void read_log(Worker *worker)
{
    drain(&worker->output, worker->log);
    if (worker->log->len > 2 * LOG_END_BYTES) {
        size_t excess = worker->log->len - 2 * LOG_END_BYTES;
        g_string_erase(worker->log, LOG_END_BYTES, excess);
        worker->log_bytes_dropped += excess;
    }
}

static char *take_log(Worker *worker)
{
    read_log(worker);
    if (worker->log_bytes_dropped) {
        g_autofree char *gap =
            g_strdup_printf("\n[%zu bytes left out]\n", worker->log_bytes_dropped);
        g_string_insert(worker->log, LOG_END_BYTES, gap);
    }
    char *log = g_utf8_make_valid(worker->log->str, worker->log->len);
    g_string_truncate(worker->log, 0);
    worker->log_bytes_dropped = 0;
    return log;
}

static void name_last_call(Answer *answer)
{
    const char *call = g_strrstr(answer->log, TRACE_PREFIX);
    if (!call)
        return;
    call += strlen(TRACE_PREFIX);
    g_autofree char *cause = answer->cause;
    answer->cause =
        g_strdup_printf("%s; the last call was %.*s", cause, (int)strcspn(call, "\n"), call);
}

static char *describe_end(const siginfo_t *end)
{
    if (end->si_code == CLD_EXITED)
        return g_strdup_printf("the process exited with status %d", end->si_status);
    const char *name = sigabbrev_np(end->si_status);
    return g_strdup_printf("killed by SIG%s (%s)", name ? name : "RT", strsignal(end->si_status));
}

static void explain_death(const Worker *worker, const siginfo_t *end, Answer *answer)
{
    Stage stage = stage_watch_current(&worker->watch);
    g_autofree char *how = describe_end(end);
    answer->clean_exit = end->si_code == CLD_EXITED && end->si_status == 0;
    if (end->si_code != CLD_EXITED)
        answer->backtrace = backtrace_read(worker->scratch);
    bool is_beside_driver = stage == STAGE_DRIVER || stage == STAGE_RUNNER;
    answer->died_outside_driver = !is_beside_driver || !worker->has_driver;
    if (!answer->died_outside_driver) {
        answer->cause = g_steal_pointer(&how);
        return;
    }
    answer->status = STATUS_ERROR;
    answer->cause = g_strdup_printf("the worker died in %s: %s",
                                    is_beside_driver ? "crosslane" : stage_name(stage), how);
}

/* Fills in the reply, or the reason why none will come. False if it is too early to say. */
static bool find_ending(Worker *worker, Answer *answer)
{
    if (worker->start_error) {
        answer->status = STATUS_ERROR;
        answer->unstarted = true;
        answer->cause = g_strconcat("cannot start a worker: ", worker->start_error->message, NULL);
        return true;
    }
    /* In this order, so that a reply sent just before the end counts. */
    siginfo_t end = {0};
    if (!worker->in_process)
        waitid(P_PID, worker->pid, &end, WEXITED | WNOHANG | WNOWAIT);
    drain(&worker->socket, worker->inbox);
    answer->status = worker->has_driver ? STATUS_CRASH : STATUS_ERROR;
    if (memchr(worker->inbox->str, '\n', worker->inbox->len)) {
        answer->reply = json_loadb(worker->inbox->str, worker->inbox->len, JSON_ALLOW_NUL, NULL);
        g_string_truncate(worker->inbox, 0);
        if (!answer->reply)
            answer->cause = g_strdup(CORRUPTED);
    } else if (worker->in_process) {
        answer->cause = g_strdup("the driver was unloaded");
        answer->clean_exit = true;
    } else if (end.si_pid) {
        explain_death(worker, &end, answer);
    } else {
        Stage culprit = STAGE_DRIVER;
        answer->cause =
            stage_watch_check(&worker->watch, worker->pid, worker->timeout_seconds, &culprit);
        answer->status =
            culprit == STAGE_DRIVER && worker->has_driver ? STATUS_TIMEOUT : STATUS_ERROR;
    }
    return answer->reply || answer->cause;
}

static Answer *take_answer(Worker *worker, unsigned index)
{
    Answer answer = {.index = index};
    if (!find_ending(worker, &answer))
        return NULL;
    answer.seconds = (g_get_monotonic_time() - worker->asked_at_us) / (double)G_USEC_PER_SEC;
    worker->asked = false;
    if (!answer.reply)
        kill_group(worker);
    answer.log = take_log(worker);
    if (!answer.reply && answer.status != STATUS_ERROR && worker->traced)
        name_last_call(&answer);
    return g_memdup2(&answer, sizeof answer);
}

Answer *workers_wait(Worker *const *workers, size_t count)
{
    g_autofree struct pollfd *descriptors = g_new(struct pollfd, 2 * count);
    while (!signals_stop_request()) {
        size_t watched = 0;
        for (unsigned n = 0; n < count; n++) {
            Worker *worker = workers[n];
            if (!worker->asked)
                continue;
            read_log(worker);
            Answer *answer = take_answer(worker, n);
            if (answer)
                return answer;
            descriptors[watched++] = (struct pollfd){.fd = worker->socket, .events = POLLIN};
            descriptors[watched++] = (struct pollfd){.fd = worker->output, .events = POLLIN};
        }
        if (!watched)
            break;
        signals_poll(descriptors, watched, STAGE_SAMPLE_US);
    }
    return NULL;
}

Answer *worker_call(Worker *worker, json_t *request, double timeout_seconds)
{
    if (request)
        worker_ask(worker, request, timeout_seconds);
    return workers_wait(&worker, 1);
}

char *worker_call_for_text(Worker *worker, json_t *request, double timeout_seconds,
                           const char *path, GError **error)
{
    g_autoptr(Answer) answer = worker_call(worker, request, timeout_seconds);
    const char *trouble = answer ? answer_trouble(answer) : "interrupted";
    if (!trouble)
        return g_strdup(record_text(answer->reply, "text"));
    g_set_error_literal(error, SPEC_ERROR, SPEC_ERROR_KERNEL, trouble);
    if (answer && !answer->reply)
        g_prefix_error(error, "%s: ", path);
    return NULL;
}
