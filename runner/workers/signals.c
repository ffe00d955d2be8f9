#include "runner/workers/signals.h"

#include <signal.h>
#include <stdbool.h>
#include <sys/signalfd.h>
#include <unistd.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
static sigset_t original_mask;
static int signal_source = -1;
static int stop_request;

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void signals_hold(void)
{
    if (signal_source >= 0)
        return;
    sigset_t held;
    sigemptyset(&held);
    for (size_t n = 0; n < G_N_ELEMENTS(stop_signals); n++) {
        /* nohup must keep its effect. */
        if (stop_signals[n] != SIGHUP || !is_ignored(SIGHUP))
            sigaddset(&held, stop_signals[n]);
    }
    sigaddset(&held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &held, &original_mask);
    signal_source = signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC);
}

void signals_restore(void)
{
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

void signals_poll(struct pollfd *descriptors, size_t count, gint64 timeout_us)
{
    g_autofree struct pollfd *all = g_new(struct pollfd, count + 1);
    memcpy(all, descriptors, count * sizeof *all);
    all[count] = (struct pollfd){.fd = signal_source, .events = POLLIN};
    poll(all, count + 1, CLAMP(timeout_us / 1000 + 1, 0, G_MAXINT));
}

int signals_stop_request(void)
{
    struct signalfd_siginfo arrived;
    while (signal_source >= 0 && read(signal_source, &arrived, sizeof arrived) > 0) {
        if (arrived.ssi_signo != SIGCHLD && !stop_request)
            stop_request = arrived.ssi_signo;
    }
    return stop_request;
}

void signals_obey(void)
{
    if (!signals_stop_request())
        return;
    signal(stop_request, SIG_DFL);
    raise(stop_request);
    signals_restore();
}
