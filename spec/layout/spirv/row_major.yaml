about: A row-major matrix is gathered from its rows when read, and scattered to them when written.
matrix:
  shape:
    mat2: {columns: 2, rows: 2, stored: mat2, stride: 8, size: 16, layout: std430}
    mat2_std140: {columns: 2, rows: 2, stored: mat2, stride: 16, size: 32, layout: std140}
    mat3: {columns: 3, rows: 3, stored: mat3, stride: 16, size: 48, layout: std430}
    mat4x2: {columns: 4, rows: 2, stored: mat2x4, stride: 16, size: 32, layout: std430}
    mat2x3: {columns: 2, rows: 3, stored: mat3x2, stride: 8, size: 24, layout: std430}
local: 3
buffers:
  # Here each row is declared as a column. The kernel copies its column 1 to column 0.
  data:
    type: $stored
    layout: $layout
    init: $stored(mat4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) * float(i + 1u))
    expect: $stored(mat4(0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) * mat4(data[i]))
spirv: |
  OpCapability Shader
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main" %id
  OpExecutionMode %main LocalSize 3 1 1
  OpDecorate %id BuiltIn GlobalInvocationId
  OpMemberDecorate %block 0 RowMajor
  OpMemberDecorate %block 0 MatrixStride $stride
  OpDecorate %array ArrayStride $size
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
  %column = OpTypeVector %float $rows
  %matrix = OpTypeMatrix %column $columns
  %to_column = OpTypePointer Uniform %column
  %array = OpTypeRuntimeArray %matrix
  %block = OpTypeStruct %array
  %to_block = OpTypePointer Uniform %block
  %to_element = OpTypePointer Uniform %matrix
  %to_id = OpTypePointer Input %uvec3
  %id = OpVariable %to_id Input
  %data = OpVariable %to_block Uniform
  %main = OpFunction %void None %function
  %start = OpLabel
  %ids = OpLoad %uvec3 %id
  %i = OpCompositeExtract %uint %ids 0
  %place = OpAccessChain %to_element %data %zero %i
  %whole = OpLoad %matrix %place
  %second = OpCompositeExtract %column %whole 1
  %first = OpAccessChain %to_column %place %zero
  OpStore %first %second
  OpReturn
  OpFunctionEnd
