about: Subgroups are observed, though an unused block stands at the next binding.
shader: lanes.comp
groups: 2
values: {step: 3}
buffers:
  ranks: {expect: subgroupExclusiveAdd(3u)}
