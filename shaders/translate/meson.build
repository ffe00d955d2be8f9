shader_sources += files(
  'atomics.c', 'blocks.c', 'builtins.c', 'composites.c', 'constants.c', 'ctypes.c', 'dialect.c',
  'dot_products.c', 'flow.c', 'functions.c', 'identifiers.c', 'matrices.c', 'memory.c',
  'operands.c', 'operations.c', 'places.c', 'preamble.c', 'subgroups.c', 'support.c', 'translate.c',
  'variables.c',
)
shader_sources += embed.process(
  'arithmetic.cl', 'ptx.cl', 'subgroups.cl',
)
