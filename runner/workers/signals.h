/* Ctrl-C and its kin, held back in the main process so that a run can end in good order. */
#pragma once

#include <glib.h>
#include <poll.h>

/* From now on these signals, and a child's end, are noticed only in signals_poll. */
void signals_hold(void);

/* Undoes signals_hold, for good. Safe in a child between fork and exec. */
void signals_restore(void);

/* As poll, but it also returns when a held signal arrives. */
void signals_poll(struct pollfd *descriptors, size_t count, gint64 timeout_us);

/* The signal that asked this process to stop, or 0. */
int signals_stop_request(void);

/* Dies of that signal, if there was one, so that a calling shell stops too. */
void signals_obey(void);
