#define COUNT(array) (sizeof(array) / sizeof *(array))

static uint32_t *contents[COUNT(buffers)];
static unsigned long faults;
static const char *wanted_name; // from the command line, or NULL

// Runs the launches on `contents`, on the device with `device_name` or else the first.
static void run_on_device(void);

static void fail(const char *call, int result)
{
    printf("FAIL: %s returned %d\n", call, result);
    exit(1);
}

static void give_up(const char *reason)
{
    printf("INCONCLUSIVE: %s\n", reason);
    exit(2);
}

// A pass on another device than the one asked for would mislead.
static void announce(const char *name)
{
    if (wanted_name && !strstr(name, wanted_name))
        give_up("no device has that name");
    printf("on %s\n", name);
}

static uint32_t run_word(const struct run *run, size_t index)
{
    return run->listed ? run->listed[index] : run->start + run->step * (uint32_t)index;
}

// Counts a fault, and starts its line if it is among the first few.
static int report(const struct buffer *buffer, size_t offset)
{
    if (faults++ >= 10)
        return 0;
    if (offset < buffer->start)
        printf("%s, %zu bytes before it: ", buffer->name, buffer->start - offset);
    else
        printf("%s[%zu], byte %zu: ", buffer->name, (offset - buffer->start) / buffer->stride,
               (offset - buffer->start) % buffer->stride);
    return 1;
}

#if INTERVALS
// A number that sorts as the scalar's value does; both zeros give the same.
static uint64_t order(const struct interval *interval, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * interval->size - 1);
    if (interval->kind == UNSIGNED || interval->kind == SIGNED)
        return interval->kind == SIGNED ? bits ^ sign : bits;
    return bits & sign ? sign - (bits ^ sign) : sign + bits;
}

static int is_within(const struct interval *interval, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * interval->size - 1);
    uint64_t infinity = interval->size == 2   ? 0x7c00
                        : interval->size == 4 ? 0x7f800000
                                              : 0x7ffull << 52;
    if (interval->kind == NOT_A_NUMBER)
        return (bits & ~sign) > infinity;
    return order(interval, interval->low) <= order(interval, bits) &&
           order(interval, bits) <= order(interval, interval->high);
}

#endif
static void check_buffer(const struct buffer *buffer, const uint32_t *words)
{
    for (const struct run *run = buffer->expected; run->count; run++) {
        for (size_t n = 0; n < run->count; n++) {
            uint32_t expected = run_word(run, n) & run->mask;
            uint32_t got = words[run->first + n] & run->mask;
            if (got != expected && report(buffer, 4 * (run->first + n)))
                printf("expected 0x%08x, got 0x%08x\n", expected, got);
        }
    }
#if INTERVALS
    for (const struct interval *interval = buffer->intervals; interval->size; interval++) {
        unsigned long long got = 0, low = interval->low, high = interval->high;
        memcpy(&got, (const char *)words + interval->offset, interval->size);
        if (is_within(interval, got) || !report(buffer, interval->offset))
            continue;
        if (interval->kind == NOT_A_NUMBER)
            printf("expected a NaN, got 0x%llx\n", got);
        else
            printf("expected bits from 0x%llx to 0x%llx, got 0x%llx\n", low, high, got);
    }
#endif
}

#if LANES
// Each invocation has recorded its subgroup, its lane and the subgroup size.
static void check_partition(const struct buffer *buffer, const uint32_t *words)
{
    const uint32_t *local = launches[COUNT(launches) - 1].kernel->local;
    size_t width = local[0] * last_groups[0], height = local[1] * last_groups[1];
    words += buffer->start / 4;
    for (size_t index = 0; index < width * height * local[2] * last_groups[2]; index++) {
        const uint32_t *own = words + 3 * index;
        size_t x = index % width, y = index / width % height, z = index / width / height;
        size_t corner = index - x % local[0] - width * (y % local[1] + height * (z % local[2]));
        int wrong = own[1] >= own[2];
#if SUBGROUP_CONTROL
        uint32_t required = launches[COUNT(launches) - 1].kernel->subgroup_size;
        wrong |= required && own[2] != required;
#endif
        for (size_t n = 0, other = corner; !wrong && other != index;) {
            wrong = words[3 * other] == own[0] && words[3 * other + 1] == own[1];
            n++;
            other = corner + n % local[0] +
                    width * (n / local[0] % local[1] + height * (n / local[0] / local[1]));
        }
        if (wrong && report(buffer, buffer->start + 12 * index))
            printf("subgroup %u, lane %u, size %u is taken or invalid\n", own[0], own[1], own[2]);
    }
}

#endif
int main(int count, char **arguments)
{
    if (count > 1)
        device_name = wanted_name = arguments[1];
    for (size_t n = 0; n < COUNT(buffers); n++) {
        contents[n] = malloc(buffers[n].size);
        if (!contents[n])
            give_up("out of memory");
        for (const struct run *run = buffers[n].initial; run->count; run++) {
            for (size_t k = 0; k < run->count; k++)
                contents[n][run->first + k] = run_word(run, k);
        }
    }
    run_on_device();
#if LANES
    for (size_t n = COUNT(buffers); n-- > 0;) {
        if (buffers[n].holds_lanes)
            check_partition(&buffers[n], contents[n]);
        unsigned long before = faults;
        check_buffer(&buffers[n], contents[n]);
        if (buffers[n].holds_lanes && faults && !before)
            give_up("these subgroups are not those that the expected values are for");
    }
#else
    for (size_t n = 0; n < COUNT(buffers); n++)
        check_buffer(&buffers[n], contents[n]);
#endif
    if (faults)
        printf("FAIL: %lu wrong\n", faults);
    else
        puts("PASS");
    return faults != 0;
}
