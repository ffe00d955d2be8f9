about: Branches and loops work however deep they are nested.
matrix:
  construct:
    if: if (r < n)
    loop: for (uint k = r; k < n; k += 1000u)
  depth:
    "8": {nest: EIGHT(;), levels: 8u}
    "40": {nest: EIGHT(EIGHT(EIGHT(EIGHT(EIGHT(;))))), levels: 40u}
local: 48
buffers:
  numbers: {type: uint, init: i}
  result: {type: uint, expect: "min(i, $levels) * 0x10001u"}
kernel: |
  #define ONE(inner) $construct { r++; inner r += 0x10000u; }
  #define EIGHT(inner) ONE(ONE(ONE(ONE(ONE(ONE(ONE(ONE(inner))))))))

  void main() {
      uint n = numbers[invocation_index()], r = 0u;
      $nest
      result[invocation_index()] = r;
  }
