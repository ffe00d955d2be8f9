about: Adds shared memory, used by one invocation, so that no barrier is needed.
buffers:
  slots: {type: uint, count: 3, init: [2, 1, 2]}
  word: {type: uint, expect: 0x12345678u}
kernel: |
  shared uint words[4];
  void main() {
      words[slots[0]] = 0x12345678u;
      words[slots[1]] = 0u;
      word[0] = words[slots[2]];
  }
