about: Where all lanes give the same operand, a shortcut must still count just the active lanes.
matrix:
  operation:
    count: {name: Add, type: uint, operand: 1u}
    add: {name: Add, type: uint, operand: given}
    add_float: {name: Add, type: float, operand: float(given)}
    mul: {name: Mul, type: uint, operand: given}
    xor: {name: Xor, type: uint, operand: given}
    min: {name: Min, type: uint, operand: given}
  form:
    reduce: subgroup$name
    inclusive: subgroupInclusive$name
    exclusive: subgroupExclusive$name
local: 101
values:
  given: {type: uint, value: 1235}
buffers:
  flags: {type: uint, init: random(1u) % 3u}
  results:
    type: $type[2]
    expect: "$type[]($form($operand), flags[i] != 0u ? $form($operand) : $type(0))"
kernel: |
  void main() {
      uint i = invocation_index();
      results[i][0] = $form($operand);
      results[i][1] = flags[i] != 0u ? $form($operand) : $type(0);
  }
