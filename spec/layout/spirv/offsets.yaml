about: Stated offsets and strides are obeyed where no layout would give them, and an array's length leaves out what stands before it.
matrix:
  block:
    tight: {head: 0, offset: 4, stride: 4}
    gaps: {head: 12, offset: 40, stride: 4}
    stride_12: {head: 4, offset: 16, stride: 12}
    stride_40: {head: 8, offset: 16, stride: 40}
local: 2
buffers:
  words:
    type: uint
    count: 64
    range: {first: 0, count: 64}
    init: random(1u)
    written: 4u * i == $offset || 4u * i == $offset + $stride
    expect: words[$head / 4] + (256 - $offset) / $stride
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 2 1 1
  OpDecorate %id BuiltIn GlobalInvocationId
  OpDecorate %array ArrayStride $stride
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset $head
  OpMemberDecorate %block 1 Offset $offset
  OpDecorate %data DescriptorSet 0
  OpDecorate %data Binding 0
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %zero = OpConstant %uint 0
  %one = OpConstant %uint 1
  %array = OpTypeRuntimeArray %uint
  %block = OpTypeStruct %uint %array
  %to_block = OpTypePointer Uniform %block
  %to_element = OpTypePointer Uniform %uint
  %to_id = OpTypePointer Input %uvec3
  %id = OpVariable %to_id Input
  %data = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %place = OpAccessChain %to_element %data %one %i
  %length = OpArrayLength %uint %data 1
  %to_head = OpAccessChain %to_element %data %zero
  %head = OpLoad %uint %to_head
  %sum = OpIAdd %uint %head %length
  OpStore %place %sum
  OpReturn
  OpFunctionEnd
