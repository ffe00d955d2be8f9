#include "runner/result/run_record.h"

#define DEVICE(name, kind) #name, kind, offsetof(DeviceRecord, name)
#define RUN(name, kind) #name, kind, offsetof(RunRecord, name)

static const RecordMember device_members[] = {
    {DEVICE(id, MEMBER_TEXT), .always = true},
    {DEVICE(backend, MEMBER_TEXT), .always = true},
    {DEVICE(name, MEMBER_TEXT), .always = true},
    {DEVICE(driver, MEMBER_TEXT), .always = true},
    {DEVICE(version, MEMBER_TEXT), .always = true},
    {DEVICE(details, MEMBER_TEXT), .always = true},
    {DEVICE(platform, MEMBER_TEXT)},
    {DEVICE(features, MEMBER_TEXTS), .always = true},
    {DEVICE(limits, MEMBER_DOCUMENT)},
    {DEVICE(extensions, MEMBER_TEXTS), .always = true},
    {DEVICE(matrices, MEMBER_TEXTS)},
    {DEVICE(file, MEMBER_TEXT)},
    {DEVICE(settings, MEMBER_TEXTS), .always = true},
    {DEVICE(environment, MEMBER_DOCUMENT)},
    {DEVICE(library, MEMBER_DOCUMENT)},
    {DEVICE(dependencies, MEMBER_DOCUMENT)},
    {DEVICE(lists, MEMBER_DOCUMENT)},
    {DEVICE(log, MEMBER_TEXT)},
    {DEVICE(aliases, MEMBER_TEXTS)},
    {DEVICE(unknown, MEMBER_REST)},
};

static const RecordMember run_members[] = {
    {RUN(format, MEMBER_COUNT)},
    {RUN(version, MEMBER_TEXT)},
    {RUN(started, MEMBER_TEXT)},
    {RUN(command, MEMBER_TEXT)},
    {RUN(cases, MEMBER_COUNT), .always = true},
    {RUN(selection, MEMBER_TEXT)},
    {RUN(repeat, MEMBER_COUNT)},
    {RUN(options, MEMBER_DOCUMENT)},
    {RUN(requests, MEMBER_DOCUMENT)},
    {"shard", MEMBER_ELSEWHERE},
    {"problems", MEMBER_ELSEWHERE},
    {"devices", MEMBER_ELSEWHERE},
    {RUN(unknown, MEMBER_REST)},
};

DeviceRecord *device_record_read(const json_t *record)
{
    DeviceRecord *device = g_rc_box_new0(DeviceRecord);
    record_read(device_members, record, device);
    return device;
}

json_t *device_record_write(const DeviceRecord *device)
{
    return record_write(device_members, NULL, device);
}

json_t *device_records_write(const GPtrArray *devices)
{
    json_t *records = json_array();
    for (unsigned n = 0; n < devices->len; n++)
        json_array_append_new(records, device_record_write(devices->pdata[n]));
    return records;
}

DeviceRecord *device_record_ref(DeviceRecord *device)
{
    return g_rc_box_acquire(device);
}

static void device_record_clear(void *device)
{
    record_clear(device_members, device);
}

void device_record_unref(DeviceRecord *device)
{
    if (device)
        g_rc_box_release_full(device, device_record_clear);
}

RunRecord *run_record_read(const json_t *record)
{
    RunRecord *run = g_rc_box_new0(RunRecord);
    record_read(run_members, record, run);
    const json_t *shard = json_object_get(record, "shard");
    run->shard_index = json_integer_value(json_object_get(shard, "index"));
    run->shard_count = json_integer_value(json_object_get(shard, "count"));
    run->problems = problems_new();
    run->devices = g_ptr_array_new_with_free_func((GDestroyNotify)device_record_unref);
    size_t n;
    json_t *item;
    json_array_foreach (json_object_get(record, "problems"), n, item)
        g_ptr_array_add(run->problems, problem_read(item));
    json_array_foreach (json_object_get(record, "devices"), n, item)
        g_ptr_array_add(run->devices, device_record_read(item));
    return run;
}

json_t *run_record_write(const RunRecord *run)
{
    json_t *record = record_write(run_members, "run", run);
    json_object_set_new(record, "problems", problems_write(run->problems));
    json_object_set_new(record, "devices", device_records_write(run->devices));
    if (run->shard_count) {
        json_object_set_new(record, "shard",
                            json_pack("{sI sI}", "index", (json_int_t)run->shard_index, "count",
                                      (json_int_t)run->shard_count));
    }
    return record;
}

RunRecord *run_record_ref(RunRecord *run)
{
    return g_rc_box_acquire(run);
}

static void run_record_clear(void *pointer)
{
    RunRecord *run = pointer;
    g_ptr_array_unref(run->problems);
    g_ptr_array_unref(run->devices);
    record_clear(run_members, run);
}

void run_record_unref(RunRecord *run)
{
    if (run)
        g_rc_box_release_full(run, run_record_clear);
}

const DeviceRecord *run_record_find_device(const RunRecord *run, const char *id)
{
    for (unsigned n = 0; n < run->devices->len; n++) {
        const DeviceRecord *device = run->devices->pdata[n];
        if (g_str_equal(device->id, id))
            return device;
    }
    return NULL;
}
