runner_sources += files('buffer.c', 'declare.c', 'facts.c', 'formula.c', 'keys.c', 'matrix.c',
                        'node.c', 'pattern.c', 'plan.c', 'spec.c', 'suite.c', 'yaml.c')
