#include "shaders/spirv/optimizer.h"

/* meson.build defines this for the sake of C. In C++ the constant is private to each file. */
#undef kDefaultMaxIdBound
#include <spirv-tools/optimizer.hpp>

GBytes *optimizer_run(GBytes *code, const char *const *passes, char **log)
{
    std::string messages;
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
    optimizer.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                                     const char *message) { messages += message; });
    bool is_known = true;
    for (; *passes; passes++)
        is_known = is_known && optimizer.RegisterPassFromFlag(*passes);

    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    /* A spec is held against the module's interface, whether or not the code uses all of it. */
    options.set_preserve_bindings(true);
    options.set_preserve_spec_constants(true);

    size_t size;
    const auto *words = static_cast<const uint32_t *>(g_bytes_get_data(code, &size));
    std::vector<uint32_t> optimized;
    if (is_known && optimizer.Run(words, size / sizeof *words, &optimized, options))
        return g_bytes_new(optimized.data(), optimized.size() * sizeof *words);
    *log = g_strdup(messages.c_str());
    return nullptr;
}
