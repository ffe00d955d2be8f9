about: The atomic subtraction, increment and decrement that GLSL lacks return the old value and lose no update.
matrix:
  operation:
    subtract: {step: -3, instruction: "OpAtomicISub %uint %cell %one %zero %three", call: "atomic_sub(counter, 3)"}
    increment: {step: 1, instruction: "OpAtomicIIncrement %uint %cell %one %zero", call: atomic_inc(counter)}
    decrement: {step: -1, instruction: "OpAtomicIDecrement %uint %cell %one %zero", call: atomic_dec(counter)}
local: 32
groups: 4
buffers:
  counter: {type: uint, count: 1, init: 50, expect: 50 + 128 * $step}
  returned: {type: uint, expect: 50 + int(i) * $step, order: any}
opencl_c: |
  kernel void test(global uint *counter, global uint *returned) { returned[get_global_id(0)] = $call; }
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 32 1 1
  OpDecorate %id BuiltIn GlobalInvocationId
  OpDecorate %words ArrayStride 4
  OpDecorate %block BufferBlock
  OpMemberDecorate %block 0 Offset 0
  OpDecorate %counter DescriptorSet 0
  OpDecorate %counter Binding 0
  OpDecorate %returned DescriptorSet 0
  OpDecorate %returned Binding 1
  %void = OpTypeVoid
  %function = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %words = OpTypeRuntimeArray %uint
  %block = OpTypeStruct %words
  %to_block = OpTypePointer Uniform %block
  %to_word = OpTypePointer Uniform %uint
  %to_id = OpTypePointer Input %uvec3
  %zero = OpConstant %uint 0
  %one = OpConstant %uint 1
  %three = OpConstant %uint 3
  %id = OpVariable %to_id Input
  %counter = OpVariable %to_block Uniform
  %returned = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %cell = OpAccessChain %to_word %counter %zero %zero
  %old = $instruction
  %place = OpAccessChain %to_word %returned %zero %i
  OpStore %place %old
  OpReturn
  OpFunctionEnd
