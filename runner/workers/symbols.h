/* Names from a library's symbol tables, read without loading it. */
#pragma once

#include <stdint.h>

/*
 * The function that holds an address of the file, demangled and without its parameters; or NULL.
 * Unlike dladdr it finds static and hidden ones, which are nearly all of a driver.
 */
char *symbols_find_function(const char *path, uint64_t address);
