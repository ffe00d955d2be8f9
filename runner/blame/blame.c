#include "runner/blame/blame.h"

void case_blame(const Case *test G_GNUC_UNUSED, const Backend *backend G_GNUC_UNUSED,
                const DeviceInfo *device G_GNUC_UNUSED, const Result *failure G_GNUC_UNUSED,
                Outcome *outcome)
{
    outcome->blame = BLAME_NONE;
}
