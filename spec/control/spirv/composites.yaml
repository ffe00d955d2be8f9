about: An instruction on vectors that GLSL seldom or never gives moves the right components.
matrix:
  operation:
    insert_dynamic: {instruction: "OpVectorInsertDynamic %uvec4 %old %i %i", value: "mix(data[i], uvec4(i), equal(uvec4(0, 1, 2, 3), uvec4(i)))"}
    insert: {instruction: "OpCompositeInsert %uvec4 %i %old 2", value: "uvec4(data[i].xy, i, data[i].w)"}
    shuffle_two: {instruction: "OpVectorShuffle %uvec4 %ids %old 6 0 3 4", value: "uvec4(data[i].w, i, data[i].xy)"}
    shuffle_null: {instruction: "OpVectorShuffle %uvec4 %old %null 1 4 0 7", value: "uvec4(data[i].y, 0, data[i].x, 0)"}
    copy: {instruction: "OpCopyObject %uvec4 %reversed", value: "data[i].wzyx"}
local: 4
buffers:
  data: {type: uvec4, init: "random(uvec4, 1u)", expect: $value}
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 4 1 1
  OpDecorate %id BuiltIn GlobalInvocationId
  OpDecorate %array ArrayStride 16
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %data DescriptorSet 0
  OpDecorate %data Binding 0
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %zero = OpConstant %uint 0
  %uvec4 = OpTypeVector %uint 4
  %null = OpConstantNull %uvec4
  %array = OpTypeRuntimeArray %uvec4
  %block = OpTypeStruct %array
  %to_block = OpTypePointer Uniform %block
  %to_element = OpTypePointer Uniform %uvec4
  %to_id = OpTypePointer Input %uvec3
  %id = OpVariable %to_id Input
  %data = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %place = OpAccessChain %to_element %data %zero %i
  %old = OpLoad %uvec4 %place
  %reversed = OpVectorShuffle %uvec4 %old %old 3 2 1 0
  %new = $instruction
  OpStore %place %new
  OpReturn
  OpFunctionEnd
