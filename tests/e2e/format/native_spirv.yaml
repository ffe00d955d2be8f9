values:
  given: {type: uint, value: 42}
buffers:
  seen: {type: uint, expect: given}
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  OpExecutionMode %main LocalSize 1 1 1
  OpDecorate %Block BufferBlock
  OpMemberDecorate %Block 0 Offset 0
  OpDecorate %Values Block
  OpMemberDecorate %Values 0 Offset 0
  OpDecorate %seen DescriptorSet 0
  OpDecorate %seen Binding 0
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %zero = OpConstant %uint 0
  %Block = OpTypeStruct %uint
  %Values = OpTypeStruct %uint
  %to_block = OpTypePointer Uniform %Block
  %to_values = OpTypePointer PushConstant %Values
  %to_element = OpTypePointer Uniform %uint
  %to_value = OpTypePointer PushConstant %uint
  %seen = OpVariable %to_block Uniform
  %values = OpVariable %to_values PushConstant
  %main = OpFunction %void None %function
  %start = OpLabel
  %from = OpAccessChain %to_value %values %zero
  %given = OpLoad %uint %from
  %to = OpAccessChain %to_element %seen %zero
  OpStore %to %given
  OpReturn
  OpFunctionEnd
