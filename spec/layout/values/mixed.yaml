about: Values of every width stand side by side, and the narrow ones keep their sign when widened.
matrix:
  order:
    rising:
      values:
        a: &byte {type: int8_t, value: -100}
        b: &short {type: int16_t, value: -30000}
        c: &vector {type: ivec3, value: [-1, -2, -3]}
        d: &long {type: int64_t, value: -5000000000}
        e: &unsigned {type: uint8_t, value: 200}
    falling: {values: {d: *long, c: *vector, b: *short, e: *unsigned, a: *byte}}
    jagged: {values: {a: *byte, d: *long, e: *unsigned, c: *vector, b: *short}}
values: $values
buffers:
  result: {type: int64_t, count: 7, expect: [-100, -30000, -1, -2, -3, -5000000000, 200]}
kernel: |
  void main() {
      int64_t all[7] = {a, b, c.x, c.y, c.z, d, e};
      for (int k = 0; k < 7; k++)
          result[k] = all[k];
  }
