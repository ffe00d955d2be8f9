/*
 * All that the runner knows of an API. A backend sees programs, bytes, launch shapes and queries.
 * The runner has checked every request against the DeviceInfo and KernelInfo before it arrives.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "backends/matrix_shape.h"
#include "shaders/common/program.h"
#include "shaders/common/stage.h"
#include "shaders/spirv/features.h"

#define BACKEND_ERROR (backend_error_quark())
GQuark backend_error_quark(void);

typedef enum {
    BACKEND_ERROR_MISSING,     /* no loader or driver; the message says what to install */
    BACKEND_ERROR_UNSUPPORTED, /* the device or API lacks what the message names: a skip */
    BACKEND_ERROR_BUILD,       /* the driver's compiler refused the program: a failure */
    BACKEND_ERROR_DRIVER,      /* a call failed or answered wrongly: a failure */
    BACKEND_ERROR_LOST,        /* likewise, and the device cannot be used again */
    BACKEND_ERROR_INTERNAL,    /* the program or crosslane is at fault, not the driver */
} BackendError;

/* Sets a BACKEND_ERROR and returns false. */
bool backend_fail(GError **error, BackendError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define backend_skip(error, ...) backend_fail(error, BACKEND_ERROR_UNSUPPORTED, __VA_ARGS__)

/* A device's limits and other numbers. Each name is also a fact for specs. */
typedef enum {
    LIMIT_MAX_GROUP_SIZE, /* invocations in one group */
    LIMIT_MAX_LOCAL_X,
    LIMIT_MAX_LOCAL_Y,
    LIMIT_MAX_LOCAL_Z,
    LIMIT_MAX_GROUPS_X, /* offset plus count; UINT32_MAX where the API sets none */
    LIMIT_MAX_GROUPS_Y,
    LIMIT_MAX_GROUPS_Z,
    LIMIT_MAX_SHARED_BYTES,
    LIMIT_MAX_STORAGE_BYTES, /* of one bound range */
    LIMIT_MAX_UNIFORM_BYTES,
    LIMIT_MAX_ALLOCATION_BYTES,
    LIMIT_MAX_VALUE_BYTES, /* all of a program's values together */
    LIMIT_MAX_STORAGE_BUFFERS,
    LIMIT_MAX_UNIFORM_BUFFERS,
    LIMIT_STORAGE_ALIGNMENT, /* bytes; a bound range starts at a multiple */
    LIMIT_UNIFORM_ALIGNMENT,
    LIMIT_SUBGROUP_SIZE,           /* what the device reports; 0 if only a kernel can tell */
    LIMIT_REQUIRED_SUBGROUP_SIZES, /* the sizes that can be required, powers of two, ORed */
    LIMIT_MAX_REQUIRED_SUBGROUPS,  /* subgroups in a group whose subgroup size is required */
    LIMIT_SPIRV_VERSION,           /* the newest taken, as in a module's header: 0x10300 */
    LIMIT_API_VERSION,             /* 100 * major + minor */
    LIMIT_COUNT,
} Limit;

/* The enumerator in lower case, without its prefix: "max_group_size". */
const char *limit_name(Limit limit);

/* See opencl_c.h. Other backends leave them alone. */
typedef struct OpenclInfo OpenclInfo;
typedef struct Linkage Linkage;
typedef struct WorkRange WorkRange;
/* Likewise reference.h. */
typedef struct ReferenceExchange ReferenceExchange;

/* Plain data. Text is valid UTF-8, whatever the driver gave. */
typedef struct {
    unsigned index; /* among its driver's devices */
    char *name;
    char *driver;  /* one lower-case word for ids: "lavapipe", "pocl", "nvidia" */
    char *version; /* the driver's, short, for ids: "22.3.6" */
    char *details; /* the API and driver versions in the driver's own words */
    FeatureSet features;
    uint64_t limits[LIMIT_COUNT];
    GStrv extensions;
    GArray *matrix_shapes; /* of MatrixShape; NULL if the device gave no list */
    char *platform;        /* NULL where the API has none */
    OpenclInfo *opencl;    /* or NULL */
} DeviceInfo;

void device_info_free(DeviceInfo *info);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceInfo, device_info_free)

/* What the driver says of a built kernel. */
typedef struct {
    uint64_t max_group_size;
    bool tries_larger; /* a larger group may be given: `execute` runs it, or fails as UNSUPPORTED */
    uint64_t shared_bytes;  /* 0 where the API does not tell */
    uint32_t subgroup_size; /* at Program.local; 0 without subgroups */
    bool is_shared;         /* its program also serves other kernels, which Program.alone forbids */
    const char *note;       /* static text for the result, such as "subgroups through inline PTX" */
} KernelInfo;

/* Each backend starts its own device and kernel structures with these. */
typedef struct {
    const DeviceInfo *info;
} Device;

typedef struct {
    KernelInfo info;
} Kernel;

/* One allocation, guard bands included. Every byte goes to the device, and comes back. */
typedef struct {
    const char *name;
    size_t size;
    size_t bound_offset; /* the part that kernels see */
    size_t bound_size;
    bool uniform;
    bool staged;    /* in device-local memory, reached by copies; otherwise mapped */
    bool addressed; /* any kernel may reach it by its address */
    bool indirect;  /* a Dispatch reads its groups from it */
} JobBuffer;

/* What a Dispatch gives for one Parameter. */
typedef struct {
    const JobBuffer *buffer; /* one of the job's; NULL is a null pointer, for OpenCL C only */
    const void *value;       /* see Backend.opencl_types */
    size_t value_size;   /* beside a null buffer: the bytes to give if the pointer is a local one */
    size_t bound_offset; /* with a size, these replace the buffer's own */
    size_t bound_size;
} Argument;

static inline size_t argument_bound_offset(const Argument *argument)
{
    return argument->bound_size ? argument->bound_offset : argument->buffer->bound_offset;
}

static inline size_t argument_bound_size(const Argument *argument)
{
    return argument->bound_size ? argument->bound_size : argument->buffer->bound_size;
}

/* On every API gl_WorkGroupID and gl_GlobalInvocationID include the offset. */
typedef struct {
    Kernel *kernel;
    uint32_t groups[3];
    uint32_t offset[3]; /* in groups */
    const Argument *arguments;
    const WorkRange *range;    /* OpenCL C: in place of the groups and the offset, or NULL */
    bool has_three_dimensions; /* for get_work_dim(); otherwise the fewest that hold the launch */
    const JobBuffer *indirect; /* or NULL: when the launch starts, it holds the same `groups` */
    size_t indirect_offset;
} Dispatch;

/*
 * Dispatches run in order, and each sees what those before it wrote. The runner fills and checks
 * the buffers where the backend has them mapped, so the bytes last only for the call that gets
 * them.
 */
typedef struct {
    const JobBuffer *buffers;
    size_t buffer_count;
    const Dispatch *dispatches;
    size_t dispatch_count;
    bool queued; /* submit, then wait on a fence or event, in place of a call that blocks */
    /*
     * NULL unless a buffer is addressed. First: where byte 0 of each such buffer is. It may change
     * the arguments' values. The reference never calls it, since it takes made-up addresses.
     */
    void (*locate)(void *context, const uint64_t *addresses);
    /* Before the first dispatch, once for each buffer: writes all of its bytes. */
    void (*fill)(void *context, size_t buffer, uint8_t *bytes);
    /* After the last has finished, once, with the bytes of every buffer. */
    void (*inspect)(void *context, const uint8_t *const *bytes);
    void *context;
    ReferenceExchange *reference; /* the reference needs one */
} Job;

/* A test of the API's own calls. A spec names it under `builtin`. */
typedef struct {
    const char *name;
    bool (*run)(Device *device, const void *data, GError **error);
    const void *data;
} BuiltinCase;

/* How OpenCL's programs are built, if not in the usual way. Either may be NULL. */
typedef struct {
    const char *compiler; /* a command that makes SPIR-V of them, for clCreateProgramWithIL */
    const char *options;  /* to follow each program's own */
} OpenclBuild;

/* Its text outlives the driver. */
typedef struct {
    const char *file;    /* absolute; one that Backend.owns_driver accepts */
    const char *scratch; /* an empty folder that outlives the process */
    bool trace;          /* print each API call to stderr before it is made */
    bool validate;       /* turn on the API's validation; a message makes the call's entry fail */
    OpenclBuild opencl;
} DriverOptions;

/* How a usual device of a backend differs from others', for checking specs without one. */
typedef struct {
    uint32_t max_groups;
    uint32_t api_version;
    bool reports_subgroup_size;
} UsualDevice;

typedef struct {
    const char *name;         /* "vulkan" */
    const char *install_hint; /* what to install when there is no driver */
    Language language; /* of the hand-written kernels that it takes; all take SPIR-V from GLSL */
    /* Values, and buffers with the `opencl` layout, are OpenCL C's types; otherwise values are
     * std430. */
    bool opencl_types;
    UsualDevice usual;
    const BuiltinCase *builtins; /* ends with a NULL name */

    /* These three load no driver, so the main process may call them. */

    bool (*owns_driver)(const char *file);
    /* The driver files that the API's loader would use here, as absolute paths. */
    GStrv (*system_drivers)(void);
    /*
     * The text of what the driver would be given, for `device` or, if NULL, one that has it all.
     * `linkage` is NULL, or zeroed and to be filled in.
     */
    char *(*prepare)(const Program *program, const DeviceInfo *device, Linkage *linkage,
                     GError **error);

    /* Loads one driver, once in a process. Returns its DeviceInfos, which may be none. */
    GPtrArray *(*load)(const DriverOptions *options, GError **error);
    /* Undoes load, after every device is closed. */
    void (*unload)(void);

    /* `info` is one that load returned, and outlives the device. */
    Device *(*open)(const DeviceInfo *info, GError **error);
    void (*close)(Device *device);

    /*
     * Optional: builds programs together, so that `build` finds them ready. It forgets those of the
     * call before. Trouble is not reported:
     * the programs concerned are simply not ready.
     */
    void (*prebuild)(Device *device, const Program *const *programs, size_t count);
    /* The kernel does not refer to `program` afterwards. */
    Kernel *(*build)(Device *device, const Program *program, GError **error);
    void (*release)(Kernel *kernel);

    /* It may still fail after it has called Job.inspect. */
    bool (*execute)(Device *device, const Job *job, GError **error);
} Backend;

/* The backends of this build, ending with NULL. */
extern const Backend *const backends[];

/* NULL if this build has none of that name. */
const Backend *backend_find(const char *name);

/* NULL if the backend lists none of that name. */
const BuiltinCase *backend_find_builtin(const Backend *backend, const char *name);
