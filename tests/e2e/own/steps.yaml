about: Steps swap their buffers, work in place, change macros and values, and mix with a kernel.
shader: step.comp
defines: {FACTOR: 2u}
values: {term: 1}
buffers:
  ping: {init: i, expect: (i * 2u + 1u) * 3u + 1u}
  pong: {expect: (i * 2u + 1u) * 2u + 5u + 1000u}
steps:
  - bind: {before: ping, after: pong}
  - {bind: {0: pong, "0.1": ping}, defines: {FACTOR: 3u}}
  - {bind: {From: pong, To: pong}, values: {term: 5}}
  - {local: 4, kernel: "void main() { pong[invocation_index()] += 1000u; }"}
