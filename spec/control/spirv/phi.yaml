about: The phis of a block all read their operands before any takes its new value.
local: 16
buffers:
  data: {type: uint, init: i, expect: "i % 2u == 0u ? 1u : 2u"}
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 16 1 1
  OpDecorate %id BuiltIn GlobalInvocationId
  OpDecorate %array ArrayStride 4
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %data DescriptorSet 0
  OpDecorate %data Binding 0
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %zero = OpConstant %uint 0
  %bool = OpTypeBool
  %one = OpConstant %uint 1
  %two = OpConstant %uint 2
  %array = OpTypeRuntimeArray %uint
  %block = OpTypeStruct %array
  %to_block = OpTypePointer Uniform %block
  %to_element = OpTypePointer Uniform %uint
  %to_id = OpTypePointer Input %uvec3
  %id = OpVariable %to_id Input
  %data = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %place = OpAccessChain %to_element %data %zero %i
  %rounds = OpLoad %uint %place
  OpBranch %loop
  %loop = OpLabel
  %a = OpPhi %uint %one %start %b %loop
  %b = OpPhi %uint %two %start %a %loop
  %k = OpPhi %uint %zero %start %next %loop
  %next = OpIAdd %uint %k %one
  %again = OpULessThan %bool %k %rounds
  OpLoopMerge %end %loop None
  OpBranchConditional %again %loop %end
  %end = OpLabel
  OpStore %place %a
  OpReturn
  OpFunctionEnd
