about: The WorkgroupSize built-in sets the group's size, over the LocalSize execution mode.
matrix:
  form:
    constant: {mode: "", composite: OpConstantComposite}
    overriding: {mode: OpExecutionMode %main LocalSize 2 2 1, composite: OpConstantComposite}
    specialisable: {mode: OpExecutionMode %main LocalSize 1 1 1, composite: OpSpecConstantComposite}
local: [5, 3, 2]
buffers:
  indices: {type: uint, expect: i}
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %index
  $mode
  OpDecorate %size BuiltIn WorkgroupSize
  OpDecorate %index BuiltIn LocalInvocationIndex
  OpDecorate %array ArrayStride 4
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %indices DescriptorSet 0
  OpDecorate %indices Binding 0
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %array = OpTypeRuntimeArray %uint
  %block = OpTypeStruct %array
  %block_pointer = OpTypePointer Uniform %block
  %element_pointer = OpTypePointer Uniform %uint
  %input_pointer = OpTypePointer Input %uint
  %zero = OpConstant %uint 0
  %x = OpConstant %uint 5
  %y = OpConstant %uint 3
  %z = OpConstant %uint 2
  %size = $composite %uvec3 %x %y %z
  %index = OpVariable %input_pointer Input
  %indices = OpVariable %block_pointer Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %i = OpLoad %uint %index
  %element = OpAccessChain %element_pointer %indices %zero %i
  OpStore %element %i
  OpReturn
  OpFunctionEnd
