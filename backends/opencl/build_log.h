/* What a compiler printed, as a message. */
#pragma once

/* The cause on the first line, and the start of the log after it. */
char *build_log_explain(const char *log);
