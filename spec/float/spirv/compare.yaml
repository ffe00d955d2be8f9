about: Ordered and unordered comparisons agree on numbers; where NaN is preserved, it makes the first false and the second true.
matrix:
  order:
    Ord: {with_nan: false}
    Unord: {with_nan: true}
  relation:
    Equal: {sign: "=="}
    NotEqual: {sign: "!="}
    LessThan: {sign: "<"}
    LessThanEqual: {sign: "<="}
    GreaterThan: {sign: ">"}
    GreaterThanEqual: {sign: ">="}
  operands:
    numbers: {kinds: 4u, capability: "", extension: "", mode: ""}
    nan:
      kinds: 7u
      capability: OpCapability SignedZeroInfNanPreserve
      extension: OpExtension "SPV_KHR_float_controls"
      mode: OpExecutionMode %main SignedZeroInfNanPreserve 32
# GLSL gives the others for numbers.
exclude:
  - {operands: numbers, order: Ord, relation: [Equal, LessThan, LessThanEqual, GreaterThan, GreaterThanEqual]}
local: 49
buffers:
  data:
    type: vec2
    init: >-
      vec2(float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i % $kinds],
           float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i / 7u % $kinds])
    expect: "vec2(any(isnan(data[i])) ? $with_nan : data[i].x $sign data[i].y)"
spirv: |
  OpCapability Shader
  $capability
  $extension
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 49 1 1
  $mode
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
  %holds = OpF$order$relation %bool %x %y
  %value = OpSelect %float %holds %yes %no
  %new = OpCompositeConstruct %pair %value %value
  OpStore %place %new
  OpReturn
  OpFunctionEnd
