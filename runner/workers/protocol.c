#include "runner/workers/protocol.h"

#include <errno.h>
#include <ftw.h>
#include <poll.h>
#include <sys/socket.h>

/* A peer that is alive is reading, so this only keeps a dead one from holding the sender. */
#define SEND_WAIT_MS 10000

void message_send(int socket, const json_t *message)
{
    g_autofree char *line = record_line(message);
    for (size_t done = 0, size = strlen(line); done < size;) {
        ssize_t sent = send(socket, line + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno == EAGAIN &&
            poll(&(struct pollfd){socket, POLLOUT}, 1, SEND_WAIT_MS) > 0)
            continue;
        if (sent < 0 && errno != EINTR)
            return;
        done += MAX(sent, 0);
    }
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

json_t *case_reference(const Case *test)
{
    g_autofree char *path = g_strescape(test->spec->path, NULL);
    return json_pack("{ss ss ss si ss*}", "path", path, "name", test->spec->name, "digest",
                     test->spec->digest, "index", test->index, "text",
                     test->spec->in_memory ? test->spec->text : NULL);
}
