/* A piglit test, to its plan: as a .cl file if it starts with a comment, else as a .program_test.
 */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = size && *data == '/' ? "input.cl" : "input.program_test";
    fuzz_cases(fuzz_save(name, data, size), LANGUAGE_OPENCL_C);
    return 0;
}
