shader_sources += files(
  'builtins.c', 'findings.c', 'flow.c', 'integers.c', 'moves.c', 'partition.c', 'reference.c',
  'registers.c', 'subgroups.c', 'variation.c', 'workgroup.c',
  'floats/bound.c', 'floats/functions.c', 'floats/modes.c', 'floats/ops.c',
  'lower/access.c', 'lower/addresses.c', 'lower/arithmetic.c', 'lower/choices.c', 'lower/code.c', 'lower/dot_products.c',
  'lower/composites.c', 'lower/formulas.c', 'lower/pointer_values.c',
  'lower/functions.c', 'lower/matrices.c', 'lower/order.c', 'lower/packing.c', 'lower/scalars.c', 'lower/subgroups.c',
  'lower/synchronisation.c', 'lower/values.c', 'lower/variables.c',
  'memory/access.c', 'memory/clock.c', 'memory/contention.c', 'memory/memory.c',
  'memory/ordering.c', 'memory/placement.c', 'memory/races.c', 'memory/stray.c')
