/* What a script says, whether it is AmberScript or VkScript. No other file has been read for it. */
#pragma once

#include "runner/load/amber/comparison.h"
#include "runner/load/amber/format.h"
#include "shaders/spirv/features.h"

/* docs/amber.md lists these. Commands and values count as often as they are repeated. */
enum {
    MAX_SCRIPT_BYTES = 16 << 20, /* as large as an export may be */
    MAX_ACTIONS = 1 << 18,
    MAX_COMPARED_VALUES = 1 << 21,
    MAX_SERIES_ELEMENTS = 1 << 24, /* of all buffers together */
    MAX_DATA_BYTES = 1 << 28,      /* all buffers together, but for those that are filled */
    MAX_PUSH_CONSTANT_BYTES = 1 << 12,
};
#define MAX_PASSED_BYTES                                                                           \
    (UINT64_C(1) << 31) /* that the host copies, or compares as whole buffers */

typedef enum {
    SOURCE_GLSL,
    SOURCE_ASSEMBLY,
    SOURCE_HEXADECIMAL,
    SOURCE_BINARY,
    SOURCE_OPENCL_C,
} SourceKind;

typedef struct {
    const Snippet *name;
    SourceKind kind;
    const Snippet *text; /* or NULL, and then */
    const Snippet *file;
    uint32_t spirv_version; /* or 0 */
} ScriptShader;

typedef enum {
    FILLING_ZEROS,
    FILLING_VALUES,
    FILLING_SAME,   /* `start` throughout */
    FILLING_SERIES, /* from `start`, by `step` */
    FILLING_TEXT_FILE,
    FILLING_BINARY_FILE,
} Filling;

typedef struct {
    const Number *numbers;
    size_t count;
} Numbers;

typedef struct {
    const Snippet *name;
    Format format;  /* in VkScript the first that is used; until then it has no slots */
    uint64_t count; /* of elements, unless values or a file decide. Writes may add more */
    Filling filling;
    Numbers values;
    Number start;
    Number step;
    const Snippet *file;
} ScriptBuffer;

typedef enum {
    TARGET_DESCRIPTOR,
    TARGET_PUSH_CONSTANTS,
    TARGET_ARGUMENT, /* of OpenCL C: `argument`, or else the one whose number is `binding` */
} BindingTarget;

typedef struct {
    Snippet place;
    BindingTarget target;
    uint32_t set;
    uint32_t binding;
    uint32_t element;
    const char *argument;
    int buffer; /* among the script's; -1 for an argument that is given a value */
    bool is_uniform;
    uint64_t offset;
    uint64_t range; /* 0 for the rest of the buffer */
    Format format;  /* of the value */
    Number value;
} ScriptBinding;

/* In place of a required subgroup size. */
#define SUBGROUP_SIZE_LEAST UINT32_MAX
#define SUBGROUP_SIZE_GREATEST (UINT32_MAX - 1)

typedef struct {
    const Snippet *name;
    const ScriptShader *shader;
    const Snippet *entry;
    GArray *specializations; /* of Specialization */
    GArray *bindings;
    const char *const *passes;  /* ends with NULL; or NULL */
    const char *const *options; /* likewise */
    uint32_t subgroup_size;
    bool full_subgroups;
    bool varying_subgroups;
} Pipeline;

typedef enum {
    ACTION_LAUNCH,
    ACTION_PROBE,
    ACTION_COMPARE, /* `buffer` with `other` */
    ACTION_COPY,    /* to `buffer` from `other` */
    ACTION_WRITE,
    ACTION_PUSH, /* a write to the push constants */
} ActionKind;

typedef struct {
    ActionKind kind;
    Snippet place;
    const Pipeline *pipeline; /* of a launch, as are the next two */
    const Snippet *entry;     /* in place of the pipeline's; or NULL */
    uint32_t groups[3];
    unsigned buffer;
    unsigned other;
    size_t offset; /* of a probe or a write, as are the next two */
    Format format;
    Numbers values;
    Relation relation;
    DistanceKind distance;
    Tolerance tolerance;
} Action;

typedef struct {
    GPtrArray *shaders; /* each of these three starts with its name */
    GPtrArray *buffers;
    GPtrArray *pipelines;
    GArray *actions;
    unsigned launch_count;
    size_t compared_count;
    FeatureSet features;   /* that it asks for */
    GPtrArray *extensions; /* likewise, of a Vulkan device */
} Script;

/* The pool owns all but its arrays. Fails with SPEC_ERROR, or BACKEND_ERROR_UNSUPPORTED. */
Script *script_read(const char *path, const char *text, Pool *pool, GError **error);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

/* For the two readers. */

void amberscript_read(Script *script, Cursor *cursor);
void vkscript_read(Script *script, Cursor *cursor);

/* In a list of things that start with their names: the index, or -1. */
int named_find(const GPtrArray *list, const char *name);
/* Reads the name of one. If there is none, that is an error, and the result is -1. */
int named_read(Cursor *cursor, const GPtrArray *list, const char *what);
/* Adds a zeroed one of `size` bytes. Its name must be new. */
void *named_add(Cursor *cursor, GPtrArray *list, const Snippet *name, size_t size);

Pipeline *script_add_pipeline(Script *script, Cursor *cursor, const Snippet *name);
/* It replaces one for the same place. */
void pipeline_bind(Pipeline *pipeline, Cursor *cursor, const ScriptBinding *binding);
/* Nothing is added after an error. */
void script_add_action(Script *script, Cursor *cursor, const Action *action);

typedef enum {
    UNTIL_END_OF_LINE,
    UNTIL_END,
    UNTIL_END_OF_TEXT, /* or END */
} Until;

/* At least one. */
Numbers numbers_read(Cursor *cursor, const Format *format, Until until);
void groups_read(Cursor *cursor, uint32_t groups[3]);
