#include "runner/workers/describe.h"

DeviceRecord *device_record_from_info(const DeviceInfo *info)
{
    DeviceRecord *device = device_record_read(NULL);
    text_set(&device->name, info->name);
    text_set(&device->driver, info->driver);
    text_set(&device->version, info->version);
    text_set(&device->details, info->details);
    text_set(&device->platform, info->platform);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (info->features & FEATURE_BIT(feature))
            texts_append(&device->features, feature_name(feature));
    }
    device->limits = json_object();
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        json_object_set_new(device->limits, limit_name(limit),
                            json_integer(MIN(info->limits[limit], (uint64_t)INT64_MAX)));
    }
    for (char **extension = info->extensions; extension && *extension; extension++)
        texts_append(&device->extensions, *extension);
    for (guint n = 0; info->matrix_shapes && n < info->matrix_shapes->len; n++) {
        g_autofree char *text =
            matrix_shape_describe(&g_array_index(info->matrix_shapes, MatrixShape, n));
        texts_append(&device->matrices, text);
    }
    return device;
}

DeviceInfo *device_info_from_record(const DeviceRecord *device)
{
    DeviceInfo *info = g_new(DeviceInfo, 1);
    *info = (DeviceInfo){
        .name = g_strdup(device->name),
        .driver = g_strdup(device->driver),
        .version = g_strdup(device->version),
        .details = g_strdup(device->details),
        .extensions = g_strdupv(device->extensions),
    };
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (g_strv_contains((const char *const *)device->features, feature_name(feature)))
            info->features |= FEATURE_BIT(feature);
    }
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        info->limits[limit] =
            json_integer_value(json_object_get(device->limits, limit_name(limit)));
    if (*device->matrices)
        info->matrix_shapes = g_array_new(false, false, sizeof(MatrixShape));
    for (char **text = device->matrices; *text; text++) {
        MatrixShape shape;
        if (matrix_shape_parse(*text, &shape))
            g_array_append_val(info->matrix_shapes, shape);
    }
    return info;
}
