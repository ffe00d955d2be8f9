// The execution modes of SPV_KHR_float_controls, for floats of a width: `ROUND_TO_ZERO(32);`.
#extension GL_EXT_spirv_intrinsics : require

#define FLOAT_MODE(capability, mode, width) \
    spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [capability], mode, width)
#define PRESERVE_DENORMALS(width) FLOAT_MODE(4464, 4459, width)
#define FLUSH_DENORMALS(width) FLOAT_MODE(4465, 4460, width)
#define PRESERVE_SPECIALS(width) FLOAT_MODE(4466, 4461, width)
#define ROUND_TO_EVEN(width) FLOAT_MODE(4467, 4462, width)
#define ROUND_TO_ZERO(width) FLOAT_MODE(4468, 4463, width)
