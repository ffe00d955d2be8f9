about: Whether an operation is signed is said by its opcode, whatever the operands' type says.
matrix:
  operation:
    SDiv: {number: "%uint", instruction: "OpSDiv $number %x %y", value: "int(data[i].x) / int(data[i].y)", mask: ~0u}
    SRem: {number: "%int", instruction: "OpSRem $number %x %y", value: "data[i].x % data[i].y", mask: ~0u >> 1}
    ShiftRightArithmetic: {number: "%uint", instruction: "OpShiftRightArithmetic $number %x %y", value: "int(data[i].x) >> data[i].y", mask: "uvec2(~0u, 31)"}
    ShiftRightLogical: {number: "%int", instruction: "OpShiftRightLogical $number %x %y", value: "data[i].x >> data[i].y", mask: "uvec2(~0u, 31)"}
    SMin: {number: "%uint", instruction: "OpExtInst $number %glsl SMin %x %y", value: "min(int(data[i].x), int(data[i].y))", mask: ~0u}
    UMax: {number: "%int", instruction: "OpExtInst $number %glsl UMax %x %y", value: "max(data[i].x, data[i].y)", mask: ~0u}
    SAbs: {number: "%uint", instruction: "OpExtInst $number %glsl SAbs %x", value: "abs(int(data[i].x))", mask: ~0u}
    FindUMsb: {number: "%int", instruction: "OpExtInst $number %glsl FindUMsb %x", value: "findMSB(data[i].x)", mask: ~0u}
local: 64
buffers:
  data:
    type: uvec2
    init: uvec2(random(1u), random(int, 2u) >> i % 30u | 2) & $mask
    expect: uvec2($value, data[i].y)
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
  %int = OpTypeInt 32 1
  %pair = OpTypeVector $number 2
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
  %x = OpCompositeExtract $number %old 0
  %y = OpCompositeExtract $number %old 1
  %value = $instruction
  %new = OpCompositeInsert %pair %value %old 0
  OpStore %place %new
  OpReturn
  OpFunctionEnd
