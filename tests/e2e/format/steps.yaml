matrix:
  launch: [blocking, queued]
launch: $launch
values:
  amount: {type: uint, value: invocations}
buffers:
  terms: {type: uint, count: 12, memory: staged, expect: i + 12u}
  total: {type: uint, expect: "sum(k, 0u, 12u, k + 12u) * amount"}
steps:
  - local: 4
    groups: 3
    kernel: |
      void main() { terms[invocation_index()] = invocation_index() + amount; }
  - values: {amount: 3}
    kernel: |
      void main() {
          total[0] = 0u;
          for (int k = 0; k < terms.length(); k++)
              total[0] += terms[k] * amount;
      }
