/* A YAML spec, through its matrix and plan to generated GLSL. */
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_cases(fuzz_save("input.yaml", data, size), LANGUAGE_SPIRV);
    return 0;
}
