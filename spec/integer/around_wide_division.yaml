about: A 64-bit division, which a GPU does in a subroutine, leaves the values around it alone.
matrix:
  form:
    stored:
      code: >-
        tile[0] = uint16_t(wide[0].x); wide[0] -= 4 / (i64vec2(1) - i); result[0] = bitCount(uint(tile[0]));
      after: i64vec2(-7)
      value: 15
    loaded:
      code: >-
        uint sum = uint(number / 7); int64_t half_of = int64_t(terms[0]) >> shifts.y;
        result[0] = sum * 31u + 3u * (uint(half_of) & 1u);
      after: i64vec2(-3)
      value: 0
values:
  number: {type: int64_t, value: 1}
  shifts: {type: uvec2, value: uvec2(1)}
buffers:
  terms: {type: uint, init: 1}
  wide: {type: i64vec2, init: i64vec2(-3), expect: $after}
  result: {type: uint, expect: $value}
kernel: |
  shared uint16_t tile[1];
  void main() {
      uint i = invocation_index();
      barrier();
      $code
  }
