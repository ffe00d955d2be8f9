about: Under the execution mode that preserves infinities, an exclusive minimum or maximum starts from one.
matrix:
  operation:
    min: {opcode: FMin, identity: inf}
    max: {opcode: FMax, identity: -inf}
local: 64
buffers:
  data: {type: float, init: "random(float, 1u)", expect: $identity}
spirv: |
  OpCapability Shader
  OpCapability GroupNonUniformArithmetic
  OpCapability GroupNonUniformBallot
  OpCapability SignedZeroInfNanPreserve
  OpExtension "SPV_KHR_float_controls"
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 64 1 1
  OpExecutionMode %main SignedZeroInfNanPreserve 32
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
  %subgroup = OpConstant %uint 3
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
  %term = OpLoad %float %place
  %scan = OpGroupNonUniform$opcode %float %subgroup ExclusiveScan %term
  %first = OpGroupNonUniformBroadcastFirst %float %subgroup %scan
  OpStore %place %first
  OpReturn
  OpFunctionEnd
