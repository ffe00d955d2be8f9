#include "backends/opencl/batch.h"

#include "backends/opencl/program.h"

/* A batch that does not build is halved. Below this size that costs more than it saves. */
enum {
    SMALLEST_HALF = 4
};

/* The value in OpenclDevice.prebuilt, whose key is the source without a suffix. */
typedef struct {
    Translation *translation; /* with its suffix */
    cl_program *program;      /* in a GRcBox that the batch shares; NULL unless it was built */
} Member;

static void release_shared(void *program)
{
    cl_program_release(*(cl_program *)program);
}

static void member_free(void *data)
{
    Member *member = data;
    if (member->program)
        g_rc_box_release_full(member->program, release_shared);
    translation_free(member->translation);
    g_free(member);
}

static bool build_together(const OpenclDevice *device, Member **members, size_t count)
{
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t index = 0; index < count; index++)
        g_string_append_printf(source, "%s\n", members[index]->translation->source);
    cl_program program =
        opencl_program_build(device, source->str, members[0]->translation->options, NULL);
    if (!program)
        return false;
    members[0]->program = g_rc_box_dup(sizeof program, &program);
    for (size_t index = 1; index < count; index++)
        members[index]->program = g_rc_box_acquire(members[0]->program);
    return true;
}

static void build_or_halve(const OpenclDevice *device, Member **members, size_t count)
{
    size_t half = count / 2;
    if (build_together(device, members, count) || half < SMALLEST_HALF)
        return;
    build_or_halve(device, members, half);
    build_or_halve(device, members + half, count - half);
}

static void add_member(OpenclDevice *device, const Program *program, GPtrArray *members)
{
    Dialect dialect = opencl_dialect(device->base.info);
    g_autoptr(Translation) plain = translate(program, &dialect, "", NULL);
    if (!plain || g_hash_table_contains(device->prebuilt, plain->source))
        return;
    g_autofree char *suffix = g_strdup_printf("_%u", members->len);
    Translation *translation = translate(program, &dialect, suffix, NULL);
    if (!translation)
        return;
    Member *member = g_new0(Member, 1);
    member->translation = translation;
    g_hash_table_insert(device->prebuilt, g_strdup(plain->source), member);
    g_ptr_array_add(members, member);
}

void opencl_prebuild(Device *base, const Program *const *programs, size_t count)
{
    OpenclDevice *device = (OpenclDevice *)base;
    g_clear_pointer(&device->prebuilt, g_hash_table_unref);
    device->prebuilt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, member_free);
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (size_t index = 0; index < count; index++) {
        /* A native program's names and macros could clash with another's. */
        if (programs[index]->language == LANGUAGE_SPIRV && !programs[index]->alone)
            add_member(device, programs[index], members);
    }
    if (members->len > 1)
        build_or_halve(device, (Member **)members->pdata, members->len);
}

cl_kernel opencl_batch_kernel(const OpenclDevice *device, const Translation *translation)
{
    const Member *member =
        device->prebuilt ? g_hash_table_lookup(device->prebuilt, translation->source) : NULL;
    if (!member || !member->program)
        return NULL;
    return opencl_program_kernel(*member->program, member->translation->entry, NULL);
}
