about: Under the execution mode that preserves them, infinities, NaN and zeros go through arithmetic as IEEE 754 says.
matrix:
  # `factor` is for products. The sign of a sum that is zero depends on the rounding mode.
  operation:
    add: {instruction: "OpFAdd %float %x %y", value: "data[i].x + data[i].y", factor: nan, decoration: OpDecorate %value NoContraction}
    subtract: {instruction: "OpFSub %float %x %y", value: "data[i].x - data[i].y", factor: nan, decoration: OpDecorate %value NoContraction}
    multiply: {instruction: "OpFMul %float %x %y", value: "data[i].x * data[i].y", factor: "data[i].y", decoration: OpDecorate %value NoContraction}
    times_zero: {instruction: "OpFMul %float %x %no", value: "data[i].x * 0.0", factor: 0.0, decoration: OpDecorate %value NoContraction}
    is_nan: {instruction: "OpSelect %float %nan %yes %no", value: "isnan(data[i].x)", factor: nan, decoration: ""}
    is_inf: {instruction: "OpSelect %float %inf %yes %no", value: "isinf(data[i].x)", factor: nan, decoration: ""}
local: 49
buffers:
  data:
    type: vec2
    init: >-
      vec2(float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i % 7u],
           float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i / 7u])
    expect: vec2($value)
    satisfies: >-
      isnan(data[i].x * $factor) ||
      (floatBitsToInt(final(data)[i].x) ^ floatBitsToInt(data[i].x) ^ floatBitsToInt($factor)) >= 0
spirv: |
  OpCapability Shader
  OpCapability SignedZeroInfNanPreserve
  OpExtension "SPV_KHR_float_controls"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 49 1 1
  OpExecutionMode %main SignedZeroInfNanPreserve 32
  ; The mode alone does not forbid algebra, such as x * 0 = 0.
  $decoration
  OpDecorate %id BuiltIn GlobalInvocationId
  OpDecorate %array ArrayStride 8
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %data DescriptorSet 0
  OpDecorate %data Binding 0
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %zero = OpConstant %uint 0
  %float = OpTypeFloat 32
  %pair = OpTypeVector %float 2
  %bool = OpTypeBool
  %no = OpConstant %float 0
  %yes = OpConstant %float 1
  %array = OpTypeRuntimeArray %pair
  %block = OpTypeStruct %array
  %to_block = OpTypePointer Uniform %block
  %to_element = OpTypePointer Uniform %pair
  %to_id = OpTypePointer Input %uvec3
  %id = OpVariable %to_id Input
  %data = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %place = OpAccessChain %to_element %data %zero %i
  %old = OpLoad %pair %place
  %x = OpCompositeExtract %float %old 0
  %y = OpCompositeExtract %float %old 1
  %nan = OpIsNan %bool %x
  %inf = OpIsInf %bool %x
  %value = $instruction
  %new = OpCompositeConstruct %pair %value %value
  OpStore %place %new
  OpReturn
  OpFunctionEnd
