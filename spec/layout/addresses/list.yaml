about: A kernel walks a linked list until it meets a null address, in a helper that takes the first.
local: 32
groups: 2
types:
  Link: {next: uint64_t, value: uint}
values:
  first: {type: uint64_t, value: address.links}
buffers:
  links:
    type: Link
    addressed: true
    init: {next: "i + 7u < 64u ? address.links + (i + 7u) * 16u : 0ul", value: random(1u)}
  sums: {type: uint, expect: "sum(k, 0u, (70u - i) / 7u, links[i + 7u * k].value)"}
kernel: |
  #extension GL_EXT_buffer_reference : require
  layout(buffer_reference) buffer Node;
  layout(buffer_reference, std430) buffer Node { Node next; uint value; };

  uint total(Node node) {
      uint sum = 0u;
      for (; uint64_t(node) != 0ul; node = node.next)
          sum += node.value;
      return sum;
  }

  void main() { sums[invocation_index()] = total(Node(first + invocation_index() * 16u)); }
