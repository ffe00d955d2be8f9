about: Every byte of a buffer reaches the device and comes back, whatever its size, its memory and the way of waiting.
matrix:
  size:
    1_byte: {type: uint8_t, count: 1u}
    4099_bytes: {type: uint8_t, count: 4099u}
    1_word: {type: uint, count: 1u}
    67_words: {type: uint, count: 67u}
    over_64k: {type: uint, count: 16385u}
    over_1m: {type: uvec4, count: 65539u}
  route:
    mapped: {from: mapped, to: mapped, launch: blocking}
    staged: {from: staged, to: staged, launch: blocking}
    queued_upload: {from: staged, to: mapped, launch: queued}
    queued_download: {from: mapped, to: staged, launch: queued}
launch: $launch
local: 64
groups: ($count + 63u) / 64u
buffers:
  source: {type: $type, count: $count, memory: $from, range: {first: 0, count: $count}, init: "random($type, 1u)"}
  target: {type: $type, count: $count, memory: $to, range: {first: 0, count: $count}, expect: "~source[$count - 1u - i]"}
kernel: |
  void main() {
      uint i = invocation_index();
      if (i < $count)
          target[i] = ~source[$count - 1u - i];
  }
