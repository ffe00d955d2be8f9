runner_sources += files('buffer.c', 'cases.c', 'declare.c', 'facts.c', 'keys.c', 'matrix.c',
                        'node.c', 'parse.c', 'pattern.c', 'plan.c')
