about: A float instruction that GLSL never gives has its result.
matrix:
  operation:
    FRem: {instruction: "OpFRem %float %x %y", value: "data[i].x - data[i].y * trunc(data[i].x / data[i].y)", error: exp2(-17.0)}
    NMin: {instruction: "OpExtInst %float %glsl NMin %x %y", value: "min(data[i].x, data[i].y)", error: 0}
    NMax: {instruction: "OpExtInst %float %glsl NMax %x %y", value: "max(data[i].x, data[i].y)", error: 0}
    NClamp: {instruction: "OpExtInst %float %glsl NClamp %x %y %five", value: "clamp(data[i].x, data[i].y, 5.0)", error: 0}
local: 64
buffers:
  # No quotient is a whole number.
  data:
    type: vec2
    init: "vec2(float(int(i / 2u) - 16) + 0.25, i % 2u == 0u ? 3.0 : -2.5)"
    expect: vec2($value, data[i].y)
    tolerance: {absolute: $error}
spirv: |
  OpCapability Shader
  %glsl = OpExtInstImport "GLSL.std.450"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 64 1 1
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
  %five = OpConstant %float 5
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
  %value = $instruction
  %new = OpCompositeInsert %pair %value %old 0
  OpStore %place %new
  OpReturn
  OpFunctionEnd
