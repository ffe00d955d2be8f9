about: A launch of more groups than Vulkan promises is split, with the shader's own values in place.
shader: step.comp
defines: {FACTOR: gl_NumWorkGroups.x}
groups: 70000
values: {term: 9}
buffers:
  before: {init: i % 5u}
  after: {expect: i % 5u * 70000u + 9u}
