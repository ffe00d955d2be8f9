about: OpQuantizeToF16 gives one of the two halves around a float, and zero for one too small for a normal half.
local: 64
buffers:
  data:
    type: float
    init: "i < 4u ? ldexp(float(i), -20) : uniform(1u, 1.0, 2.0) * ldexp(i % 2u == 0u ? 1.0 : -1.0, int(i % 27u) - 13)"
    satisfies: >-
      i < 4u ? final(data)[i] == 0.0 :
      (floatBitsToUint(final(data)[i]) & 0x1fffu) == 0u && abs(final(data)[i] - data[i]) < 8192.0 * ulp(data[i])
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 64 1 1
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
  %float = OpTypeFloat 32
  %array = OpTypeRuntimeArray %float
  %block = OpTypeStruct %array
  %to_block = OpTypePointer Uniform %block
  %to_element = OpTypePointer Uniform %float
  %to_id = OpTypePointer Input %uvec3
  %id = OpVariable %to_id Input
  %data = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %place = OpAccessChain %to_element %data %zero %i
  %old = OpLoad %float %place
  %new = OpQuantizeToF16 %float %old
  OpStore %place %new
  OpReturn
  OpFunctionEnd
