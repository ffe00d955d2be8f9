/*
 * The made-up addresses of buffers, which expressions and the reference use. The runner turns them
 * into a device's own, and back.
 */
#pragma once

#include <stdint.h>

enum {
    ADDRESS_OFFSET_BITS = 40, /* the low ones, which are signed */
    ADDRESS_FIRST_TAG = 0xadd000,
};

/* Of the first bound byte of the nth buffer that has an address. */
static inline uint64_t address_made_up(uint64_t nth)
{
    return (ADDRESS_FIRST_TAG + nth) << ADDRESS_OFFSET_BITS;
}

#define ADDRESS_REACH ((uint64_t)1 << (ADDRESS_OFFSET_BITS - 1))

/* The buffer that it lies nearest to. For a number that is no such address, there is none. */
static inline uint64_t address_owner(uint64_t address)
{
    return ((address + ADDRESS_REACH) >> ADDRESS_OFFSET_BITS) - ADDRESS_FIRST_TAG;
}
