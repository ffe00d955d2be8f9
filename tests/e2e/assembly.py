"""Modules that glslang would not write. Each makes %value of %i, for 64 invocations."""

import re
import textwrap

NUMBER = re.compile(r"%([uif])(\d+)\b")
TYPES = {"u": "%uint", "i": "%int", "f": "%float"}


def module(body, capabilities="", annotations="", declarations="", variables="", functions=""):
    """%u7, %i7 and %f7 are constants. %data is a buffer of 64 uints, and %out another."""
    text = "\n".join(map(textwrap.dedent, [declarations, functions, variables, body]))
    constants = "\n".join(f"%{kind}{number} = OpConstant {TYPES[kind]} {number}"
                          for kind, number in sorted(set(NUMBER.findall(text + " %u0"))))
    return f"""
        OpCapability Shader
        {capabilities}
        %glsl = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %index @
        OpExecutionMode %main LocalSize 64 1 1
        OpDecorate %index BuiltIn LocalInvocationIndex
        OpDecorate %words ArrayStride 4
        OpDecorate %to_word ArrayStride 4
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        OpDecorate %out DescriptorSet 0
        OpDecorate %out Binding 0
        OpDecorate %data DescriptorSet 0
        OpDecorate %data Binding 1
        {annotations}
        %void = OpTypeVoid
        %bool = OpTypeBool
        %uint = OpTypeInt 32 0
        %int = OpTypeInt 32 1
        %float = OpTypeFloat 32
        %procedure = OpTypeFunction %void
        {constants}
        %words = OpTypeRuntimeArray %uint
        %block = OpTypeStruct %words
        %to_block = OpTypePointer StorageBuffer %block
        %to_word = OpTypePointer StorageBuffer %uint
        %to_input = OpTypePointer Input %uint
        %index = OpVariable %to_input Input
        %out = OpVariable %to_block StorageBuffer
        %data = OpVariable %to_block StorageBuffer
        {declarations}
        {functions}
        %main = OpFunction %void None %procedure
        %start = OpLabel
        {variables}
        %i = OpLoad %uint %index
        %own = OpAccessChain %to_word %data %u0 %i
        %result = OpAccessChain %to_word %out %u0 %i
        {body}
        OpStore %result %value
        OpReturn
        OpFunctionEnd
        """


def write(folder, name, text, check, version="1.3"):
    """`check` is the keys of the buffer %out. %data holds 100 + i."""
    listed = re.findall(r"(%\w+) = OpVariable \S+ (?:StorageBuffer|Workgroup|Private)", text)
    text = text.replace("@", " ".join(listed) if version == "1.5" else "")
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.spvasm").write_text(textwrap.dedent(text))
    (folder / f"{name}.yaml").write_text(f"""\
shader: {name}.spvasm
buffers:
  result: {{binding: 0, type: uint, count: 64, {check}}}
  data: {{binding: 1, type: uint, count: 64, init: 100u + i}}
""")


POINTERS = 'OpCapability VariablePointers OpExtension "SPV_KHR_variable_pointers"'
SHARED = """
    %row = OpTypeArray %uint %u64
    %to_row = OpTypePointer Workgroup %row
    %to_shared = OpTypePointer Workgroup %uint
"""
BARRIER = "OpControlBarrier %u2 %u2 %u264"
IS_ODD = "%low = OpBitwiseAnd %uint %i %u1  %odd = OpIEqual %bool %low %u1"


def extended_product(opcode, bits, kind):
    """Both halves of (-97 * i) * (-101 * i), side by side."""
    mask = f"{2 ** bits - 1}u"
    factors = [f"int64_t({kind}{bits}_t({number}u * i))" for number in (65439, 65435)]
    return module(capabilities=f"OpCapability Int{bits}", declarations=f"""
        %small = OpTypeInt {bits} 0
        %pair = OpTypeStruct %small %small
        """, body=f"""
        %a = OpIMul %uint %i %u65439       %b = OpIMul %uint %i %u65435
        %x = OpUConvert %small %a          %y = OpUConvert %small %b
        %both = {opcode} %pair %x %y
        %l = OpCompositeExtract %small %both 0     %h = OpCompositeExtract %small %both 1
        %low = OpUConvert %uint %l                 %high = OpUConvert %uint %h
        %value = OpBitFieldInsert %uint %low %high %u{bits} %u{bits}
        """), f"uint({' * '.join(factors)}) & ({mask} | {mask} << {bits})"


def dot_product(name, accumulator=None):
    def byte(factor, is_signed):
        return f"int64_t({'' if is_signed else 'u'}int8_t({factor}u * i >> 8u * k))"

    left, right = byte(2654435761, name[0] == "S"), byte(2246822519, name == "SDot")
    exact = f"sum(k, 0u, 4u, {left} * {right})"
    limits = "-2147483648l, 2147483647l" if name[0] == "S" else "0l, 4294967295l"
    total = f"clamp({exact} + {accumulator}l, {limits})" if accumulator else exact
    instruction = (f"Op{name}AccSat %uint %a %b %u{accumulator % 2 ** 32}" if accumulator
                   else f"Op{name} %uint %a %b")
    return module(capabilities="OpCapability DotProduct OpCapability DotProductInput4x8BitPacked "
                               'OpExtension "SPV_KHR_integer_dot_product"', body=f"""
        %a = OpIMul %uint %i %u2654435761
        %b = OpIMul %uint %i %u2246822519
        %value = {instruction} PackedVectorFormat4x8Bit
        """), f"uint({total})"


def shuffle(name, bits):
    """By one lane, given as an integer of that width."""
    return module(capabilities=f"OpCapability Int{bits} OpCapability GroupNonUniformShuffle "
                               "OpCapability GroupNonUniformShuffleRelative", declarations=f"""
        %distance = OpTypeInt {bits} 0
        %one = OpConstant %distance 1
        """, body=f"""
        %moved = OpGroupNonUniformShuffle{name} %uint %u3 %i %one
        %place = OpBitwiseAnd %uint %i %u3
        %is_inner = OpIEqual %bool %place %u1
        %value = OpSelect %uint %is_inner %moved %u0
        """), f"i % 4u == 1u ? i {'+' if name == 'Down' else '-'} 1u : 0u"


def comparison(opcode, expectation):
    """Of 0, 1 and 2 with 1."""
    return module(f"""
        %rest = OpUMod %uint %i %u3
        %x = OpConvertUToF %float %rest
        %holds = {opcode} %bool %x %f1
        %value = OpSelect %uint %holds %u1 %u0
        """), f"uint(i % 3u {expectation} 1u)"


# From a name to the module, the expression for %value, and perhaps the version of SPIR-V.
EVERYWHERE = {
    "phis_that_swap": (module("""
        OpBranch %head
        %head = OpLabel
        %value = OpPhi %uint %u7 %start %other %head
        %other = OpPhi %uint %u9 %start %value %head
        %n = OpPhi %uint %u0 %start %next %head
        %next = OpIAdd %uint %n %u1
        %again = OpULessThan %bool %n %i
        OpLoopMerge %end %head None
        OpBranchConditional %again %head %end
        %end = OpLabel
        """), "i % 2u == 0u ? 7u : 9u"),
    "barrier_in_a_switch_that_all_take": (module(declarations=SHARED + """
        %ring = OpVariable %to_row Workgroup
        """, body=f"""
        OpSelectionMerge %end None
        OpSwitch %u0 %inside
        %inside = OpLabel
        %mine = OpAccessChain %to_shared %ring %i
        OpStore %mine %i
        {BARRIER}
        %far = OpISub %uint %u63 %i
        %theirs = OpAccessChain %to_shared %ring %far
        %seen = OpLoad %uint %theirs
        OpBranch %end
        %end = OpLabel
        %value = OpPhi %uint %seen %inside
        """), "63u - i"),
    "copies": (module(declarations="""
        %pair = OpTypeStruct %uint %uint
        %to_pair = OpTypePointer Function %pair
        %to_part = OpTypePointer Function %uint
        """, variables="""
        %one = OpVariable %to_pair Function
        %two = OpVariable %to_pair Function
        """, body="""
        %first = OpAccessChain %to_part %one %u0
        %second = OpInBoundsAccessChain %to_part %one %u1
        %alias = OpCopyObject %to_word %own
        OpCopyMemory %first %alias
        OpCopyMemory %second %index
        OpCopyMemory %two %one
        OpStore %first %u0
        %both = OpLoad %pair %two
        %a = OpCompositeExtract %uint %both 0
        %b = OpCompositeExtract %uint %both 1
        %value = OpIMul %uint %a %b
        """), "(100u + i) * i"),
    "copy_between_names": (module(annotations="OpDecorateId %five UniformId %u2", declarations="""
        %left = OpTypeStruct %uint %uint
        %right = OpTypeStruct %uint %uint
        """, body=f"""
        {IS_ODD}
        %five = OpIAdd %uint %u2 %u3
        %one = OpCompositeConstruct %left %i %five
        %two = OpCompositeConstruct %left %u2 %i
        %either = OpSelect %left %odd %one %two
        %copy = OpCopyLogical %right %either
        %value = OpCompositeExtract %uint %copy 1
        """).replace("OpDecorate %index", 'OpName %left "left" OpDecorate %index'),
        "i % 2u == 1u ? 5u : i", "1.5"),
    "results_through_pointers": (module(declarations="""
        %to_int = OpTypePointer Function %int
        %to_float = OpTypePointer Function %float
        """, variables="""
        %exponent = OpVariable %to_int Function
        %whole = OpVariable %to_float Function
        """, body="""
        %count = OpConvertUToF %float %i
        %x = OpFAdd %float %count %f1
        %significand = OpExtInst %float %glsl Frexp %x %exponent
        %scaled = OpFMul %float %significand %f8
        %fraction = OpExtInst %float %glsl Modf %scaled %whole
        %e = OpLoad %int %exponent
        %w = OpLoad %float %whole
        %digit = OpConvertFToU %uint %w
        %tens = OpIMul %uint %e %u10
        %value = OpIAdd %uint %tens %digit
        """), "10u * uint(findMSB(i + 1u) + 1) + ((i + 1u) << 2u >> findMSB(i + 1u))"),
    "shared_starts_as_zero": (module(declarations=SHARED + """
        %zeros = OpConstantNull %row
        %counts = OpVariable %to_row Workgroup %zeros
        """, body=f"""
        %rest = OpUMod %uint %i %u5
        %count = OpAccessChain %to_shared %counts %rest
        %a = OpAtomicIIncrement %uint %count %u2 %u0
        %b = OpAtomicISub %uint %count %u2 %u0 %u4294967293
        %c = OpAtomicIDecrement %uint %count %u2 %u0
        {BARRIER}
        %mine = OpAccessChain %to_shared %counts %i
        %value = OpLoad %uint %mine
        """), "i < 4u ? 39u : i == 4u ? 36u : 0u"),
    "component_by_a_variable": (module(declarations="""
        %uvec3 = OpTypeVector %uint 3
        %fives = OpConstantComposite %uvec3 %u5 %u5 %u5
        """, body="""
        %rest = OpSRem %uint %i %u3
        %changed = OpVectorInsertDynamic %uvec3 %fives %i %rest
        %value = OpCompositeExtract %uint %changed 2
        """), "i % 3u == 2u ? i : 5u"),
    "quantize": (module("""
        %even = OpIMul %uint %i %u4
        %large = OpIAdd %uint %even %u4096
        %x = OpConvertUToF %float %large
        %kept = OpQuantizeToF16 %float %x
        %small = OpQuantizeToF16 %float %tiny
        %magnified = OpFMul %float %small %f1000000000
        %sum = OpFAdd %float %kept %magnified
        %rest = OpFRem %float %sum %f8192
        %value = OpConvertFToU %uint %rest
        """, declarations="%tiny = OpConstant %float 0x1p-20"), "4096u + 4u * i"),
    "specialised_half": (module(capabilities="OpCapability Float16", declarations="""
        %half = OpTypeFloat 16
        %given = OpSpecConstant %float 2.5
        %narrow = OpSpecConstantOp %half FConvert %given
        """, body="""
        %x = OpConvertUToF %half %i
        %product = OpFMul %half %x %narrow
        %value = OpConvertFToU %uint %product
        """), "i * 5u / 2u"),
    "rounding_towards_zero": (module(
        capabilities="OpCapability StorageBuffer16BitAccess", annotations="""
        OpDecorate %narrow FPRoundingMode RTZ
        OpDecorate %halves ArrayStride 4
        OpDecorate %view Block
        OpMemberDecorate %view 0 Offset 0
        OpDecorate %again DescriptorSet 0
        OpDecorate %again Binding 0
        """, declarations="""
        %half = OpTypeFloat 16
        %halves = OpTypeRuntimeArray %half
        %view = OpTypeStruct %halves
        %to_view = OpTypePointer StorageBuffer %view
        %to_half = OpTypePointer StorageBuffer %half
        %again = OpVariable %to_view StorageBuffer
        """, body="""
        %large = OpIAdd %uint %i %u4096
        %x = OpConvertUToF %float %large
        %narrow = OpFConvert %half %x
        %place = OpAccessChain %to_half %again %u0 %i
        OpStore %result %u0
        OpStore %place %narrow
        %value = OpLoad %uint %result
        """), "0x6c00u + i / 4u"),
    "chosen_pointer": (module(capabilities=POINTERS, declarations="""
        %reader = OpTypeFunction %uint %to_word
        """, functions="""
        %read = OpFunction %uint None %reader
        %pointer = OpFunctionParameter %to_word
        %entry = OpLabel
        %word = OpLoad %uint %pointer
        OpReturnValue %word
        OpFunctionEnd
        """, body=f"""
        {IS_ODD}
        OpStore %result %u3
        %either = OpSelect %to_word %odd %own %result
        %value = OpFunctionCall %uint %read %either
        """), "i % 2u == 1u ? 100u + i : 3u"),
    **{f"{opcode}_{bits}": extended_product(opcode, bits, kind) for bits in (8, 16)
       for opcode, kind in [("OpSMulExtended", "int"), ("OpUMulExtended", "uint")]},
    **{name: dot_product(name) for name in ("SDot", "UDot", "SUDot")},
    "SDot_high": dot_product("SDot", 2 ** 31 - 900),
    "SUDot_low": dot_product("SUDot", 900 - 2 ** 31),
    "UDot_high": dot_product("UDot", 2 ** 32 - 60000),
    **{name: comparison(f"OpF{name}", sign) for name, sign in [
        ("OrdNotEqual", "!="), ("UnordEqual", "=="), ("UnordLessThan", "<"),
        ("UnordLessThanEqual", "<="), ("UnordGreaterThan", ">"), ("UnordGreaterThanEqual", ">=")]},
}

# As EVERYWHERE, for devices that have variable pointers.
POINTER_VALUES = {
    "OpPhi_walks_a_buffer": (module(capabilities=POINTERS, body="""
        %first = OpAccessChain %to_word %data %u0 %u0
        OpBranch %head
        %head = OpLabel
        %place = OpPhi %to_word %first %start %next %step
        %value = OpPhi %uint %u0 %start %sum %step
        %arrived = OpPtrEqual %bool %place %own
        OpLoopMerge %end %step None
        OpBranchConditional %arrived %end %step
        %step = OpLabel
        %word = OpLoad %uint %place
        %sum = OpIAdd %uint %value %word
        %next = OpPtrAccessChain %to_word %place %u1
        OpBranch %head
        %end = OpLabel
        """), "sum(k, 0u, i, 100u + k)", "1.5"),
    "OpPtrAccessChain_goes_back": (module(capabilities=POINTERS, body="""
        %last = OpAccessChain %to_word %data %u0 %u63
        %back = OpSNegate %uint %i
        %place = OpPtrAccessChain %to_word %last %back
        %word = OpLoad %uint %place
        %apart = OpPtrDiff %uint %last %place
        %value = OpIMul %uint %word %apart
        """), "(163u - i) * i", "1.5"),
    "OpReturnValue_gives_a_pointer": (module(capabilities=POINTERS, declarations="""
        %chooser = OpTypeFunction %to_word %bool %to_word
        %none = OpConstantNull %to_word
        """, functions="""
        %choose = OpFunction %to_word None %chooser
        %keeps = OpFunctionParameter %bool
        %given = OpFunctionParameter %to_word
        %entry = OpLabel
        OpSelectionMerge %drop None
        OpBranchConditional %keeps %keep %drop
        %keep = OpLabel
        OpReturnValue %given
        %drop = OpLabel
        OpReturnValue %none
        OpFunctionEnd
        """, body=f"""
        {IS_ODD}
        OpStore %result %u3
        %chosen = OpFunctionCall %to_word %choose %odd %own
        %exists = OpPtrNotEqual %bool %chosen %none
        %either = OpSelect %to_word %exists %chosen %result
        %value = OpLoad %uint %either
        """), "i % 2u == 1u ? 100u + i : 3u", "1.5"),
    "OpPtrAccessChain_in_shared_memory": (module(capabilities=POINTERS, declarations=SHARED + """
        %ring = OpVariable %to_row Workgroup
        """, annotations="OpDecorate %to_shared ArrayStride 4", body=f"""
        %mine = OpAccessChain %to_shared %ring %i
        OpStore %mine %i
        {BARRIER}
        %far = OpISub %uint %u63 %i
        %first = OpAccessChain %to_shared %ring %u0
        %theirs = OpPtrAccessChain %to_shared %first %far
        %value = OpLoad %uint %theirs
        """), "63u - i", "1.5"),
    "OpVariable_holds_a_pointer": (module(capabilities=POINTERS, declarations=SHARED + """
        %left = OpVariable %to_row Workgroup
        %right = OpVariable %to_row Workgroup
        %holder = OpTypePointer Function %to_shared
        %none = OpConstantNull %to_shared
        """, variables="%kept = OpVariable %holder Function %none", body=f"""
        {IS_ODD}
        %a = OpAccessChain %to_shared %left %i
        %b = OpAccessChain %to_shared %right %i
        OpStore %a %u1
        %either = OpSelect %to_shared %odd %a %b
        OpStore %kept %either
        %again = OpLoad %to_shared %kept
        OpStore %again %i
        %value = OpLoad %uint %a
        """), "i % 2u == 1u ? i : 1u"),
}
