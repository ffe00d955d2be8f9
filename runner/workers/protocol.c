#include "runner/workers/protocol.h"

#include <errno.h>
#include <ftw.h>
#include <sys/socket.h>

static int append_bytes(const char *bytes, size_t size, void *line)
{
    g_string_append_len(line, bytes, size);
    return 0;
}

char *record_line(const json_t *record)
{
    GString *line = g_string_new(NULL);
    json_dump_callback(record, append_bytes, line, JSON_REAL_PRECISION(15));
    g_string_append_c(line, '\n');
    return g_string_free(line, false);
}

const char *record_text(const json_t *record, const char *key)
{
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

void record_set_text(json_t *record, const char *key, const char *text)
{
    if (text && *text)
        json_object_set_new(record, key, json_text(text));
}

Status record_status(const json_t *record, const char *key)
{
    const char *name = record_text(record, key);
    Status status = 0;
    while (status < STATUS_COUNT && !g_str_equal(status_names[status], name))
        status++;
    return status;
}

void message_send(int socket, const json_t *message)
{
    g_autofree char *line = record_line(message);
    for (size_t done = 0, size = strlen(line); done < size;) {
        ssize_t sent = send(socket, line + done, size - done, MSG_NOSIGNAL);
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
    return json_pack("{ss ss ss si}", "path", path, "name", test->spec->name, "digest",
                     test->spec->digest, "index", test->index);
}
