runner_sources += files(
    'access.c', 'block.c', 'builtins_bits.c', 'builtins_launch.c', 'builtins_maths.c',
    'builtins_subgroup.c', 'calls.c', 'control.c', 'conversions.c', 'floats.c', 'inputs.c',
    'integers.c', 'literals.c', 'loops.c', 'matrices.c', 'operands.c', 'operators.c', 'parser.c',
    'program.c', 'real.c', 'sources.c', 'spelling.c', 'subgroups.c', 'tokens.c', 'values.c', )
