#include "runner/workers/backtrace.h"

#include "runner/result/result.h"
#include "runner/workers/symbols.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>
#include <unwind.h>

#define BACKTRACE_FILE "backtrace"
#define OWN_FILE "/proc/self/exe"

enum {
    MAX_FRAMES = 32,
    STACK_BYTES = 128 << 10,
    PATIENCE_SECONDS = 2,
};

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};

static struct {
    char *path;
    pid_t process;
    struct sigaction earlier[NSIG];
    atomic_int thread; /* that came first, or 0 */
    volatile sig_atomic_t signal;
} crash;

typedef struct {
    int file;
    unsigned frames;
} Walk;

/* A line is the offset in hexadecimal, a space, and the path if there is one. It allocates nothing.
 */
static void write_frame(int file, uintptr_t address)
{
    Dl_info info;
    struct link_map *map = NULL;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers */
    bool is_known = dladdr1((void *)address, &info, (void **)&map, RTLD_DL_LINKMAP) && map;
    const char *path = !is_known ? "" : *map->l_name ? map->l_name : OWN_FILE;
    uintptr_t offset = is_known ? address - map->l_addr : 0;
    char line[PATH_MAX + 32];
    size_t length = 0;
    for (int shift = 8 * sizeof offset - 4; shift >= 0; shift -= 4)
        line[length++] = "0123456789abcdef"[offset >> shift & 15];
    line[length++] = ' ';
    for (; *path && length < sizeof line - 1; path++)
        line[length++] = *path;
    line[length++] = '\n';
    G_GNUC_UNUSED ssize_t written = write(file, line, length);
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *pointer)
{
    Walk *walk = pointer;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    /* Frames before an interrupted one are a handler's: this one's, or the driver's own. */
    if (was_interrupted && ftruncate(walk->file, 0) == 0)
        walk->frames = 0;
    /* The others hold return addresses, which may lie just past their functions. */
    if (was_interrupted || (walk->frames && address)) {
        write_frame(walk->file, was_interrupted ? address : address - 1);
        walk->frames++;
    }
    return walk->frames < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* A ruined stack can make the walk fault or block. The process must still die of the first signal.
 */
static void abandon_walk(int unused G_GNUC_UNUSED)
{
    sigset_t first;
    sigemptyset(&first);
    sigaddset(&first, crash.signal);
    signal(crash.signal, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &first, NULL);
    raise(crash.signal);
}

static void write_backtrace(int number)
{
    int first = 0;
    if (!atomic_compare_exchange_strong(&crash.thread, &first, gettid())) {
        if (first != gettid())
            sleep(PATIENCE_SECONDS);
        abandon_walk(0);
    }
    crash.signal = number;
    signal(SIGALRM, abandon_walk);
    alarm(PATIENCE_SECONDS);
    Walk walk = {open(crash.path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)};
    _Unwind_Backtrace(visit_frame, &walk);
    close(walk.file);
    alarm(0);
}

static void handle_signal(int number, siginfo_t *info, void *context G_GNUC_UNUSED)
{
    if (getpid() == crash.process)
        write_backtrace(number);
    sigaction(number, &crash.earlier[number], NULL);
    /* A fault comes again on return, so that a core file or a sanitizer shows its true place. */
    if (info->si_code <= 0 || number == SIGTRAP || number == SIGSYS)
        raise(number);
}

void backtrace_arm(const char *scratch)
{
    static char stack[STACK_BYTES];
    crash.path = g_build_filename(scratch, BACKTRACE_FILE, NULL);
    crash.process = getpid();
    stack_t earlier;
    if (sigaltstack(NULL, &earlier) == 0 && earlier.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = handle_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t n = 0; n < G_N_ELEMENTS(fatal_signals); n++)
        sigaction(fatal_signals[n], &action, &crash.earlier[fatal_signals[n]]);
}

static char *describe_frame(const char *line)
{
    char *path;
    uint64_t offset = g_ascii_strtoull(line, &path, 16);
    if (!path[0] || !path[1])
        return g_strdup(FRAME_GENERATED);
    path++;
    g_autofree char *file = g_path_get_basename(g_str_equal(path, OWN_FILE) ? "crosslane" : path);
    g_autofree char *function = symbols_find_function(path, offset);
    return g_strdup_printf("%s+0x%" G_GINT64_MODIFIER "x%s%s", file, offset, function ? " " : "",
                           function ? function : "");
}

GStrv backtrace_read(const char *scratch)
{
    g_autofree char *path = g_build_filename(scratch, BACKTRACE_FILE, NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", MAX_FRAMES + 1);
    GStrv frames = g_new0(char *, 1);
    for (char **line = lines; line[0] && line[1]; line++) {
        g_autofree char *frame = describe_frame(*line);
        texts_append(&frames, frame);
    }
    return frames;
}
