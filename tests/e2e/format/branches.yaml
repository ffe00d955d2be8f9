local: 32
buffers:
  count:
    type: uint
    active: i % 3u == 0u
    expect: subgroupAdd(1u)
kernel: |
  void main() {
      uint i = invocation_index();
      if (i % 3u == 0u)
          count[i] = subgroupAdd(1u);
      else
          count[i] = subgroupAdd(2u) / 2u;
  }
