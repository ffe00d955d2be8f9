shader_sources += files(
  'atomics.c', 'builtins.c', 'composites.c', 'constants.c', 'ctypes.c', 'dialect.c',
  'flow.c', 'functions.c', 'identifiers.c', 'matrices.c', 'memory.c', 'operands.c', 'operations.c',
  'preamble.c', 'subgroups.c', 'support.c', 'translate.c', 'variables.c',
)
shader_sources += embed.process(
  'arithmetic.cl', 'ptx.cl', 'subgroups.cl',
)
