/* Between what a backend says of a device and the record that results keep. */
#pragma once

#include "backends/backend.h"
#include "runner/result/run_record.h"

DeviceRecord *device_record_from_info(const DeviceInfo *info);

/* Features and limits that this build does not know are left out. */
DeviceInfo *device_info_from_record(const DeviceRecord *device);
