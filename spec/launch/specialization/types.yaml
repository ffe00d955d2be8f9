about: A specialisation constant takes the value given for it, and so do its neighbours.
matrix:
  type:
    bool: {value: false, stored: uint}
    int8_t: {value: -100, stored: $type}
    uint16_t: {value: 54321, stored: $type}
    int: {value: -123456789, stored: $type}
    uint64_t: {value: 0x123456789abcdef0, stored: $type}
    float16_t: {value: -2.5, stored: $type}
    float: {value: 0.1, stored: $type}
    double: {value: 0.1, stored: $type}
constants:
  before: {type: uint, value: 0xdeadbeef, specialize: true}
  chosen: {type: $type, value: $value, specialize: true}
  after: {type: bool, value: true, specialize: true}
buffers:
  result: {type: $stored, expect: $stored(chosen)}
  others: {type: uvec2, expect: "uvec2(before, after)"}
kernel: |
  void main() {
      result[0] = $stored(chosen);
      others[0] = uvec2(before, after);
  }
