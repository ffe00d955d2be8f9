about: Under the execution mode that preserves them, infinities, NaN and denormals go through arithmetic as IEEE 754 says.
matrix:
  operation:
    add: {instruction: "OpFAdd %float %x %y", value: "data[i].x + data[i].y", other: "edge(float, 14u)"}
    subtract: {instruction: "OpFSub %float %x %y", value: "data[i].x - data[i].y"}
    multiply: {instruction: "OpFMul %float %x %y", value: "data[i].x * data[i].y", other: 3.0}
    times_zero: {instruction: "OpFMul %float %x %no", value: "data[i].x * 0.0"}
    is_nan: {instruction: "OpSelect %float %nan %yes %no", value: "isnan(data[i].x)"}
    is_inf: {instruction: "OpSelect %float %inf %yes %no", value: "isinf(data[i].x)"}
  mode:
    SignedZeroInfNanPreserve: {operands: "vec2($special[i % 7u], $special[i / 7u])", special: "float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)"}
    DenormPreserve: {operands: "vec2(edge(float, 18u) * float(i), $other)"}
exclude: {mode: DenormPreserve, operation: [subtract, times_zero, is_nan, is_inf]}
local: 49
buffers:
  data: {type: vec2, init: $operands, expect: "vec2($value)"}
spirv: |
  OpCapability Shader
  OpCapability $mode
  OpExtension "SPV_KHR_float_controls"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 49 1 1
  OpExecutionMode %main $mode 32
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
