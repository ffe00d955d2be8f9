runner_sources += files('bind.c', 'buffer.c', 'cases.c', 'declare.c', 'draft.c', 'facts.c',
                        'keys.c', 'matrix.c', 'node.c', 'own.c', 'parse.c', 'pattern.c', 'plan.c',
                        'product.c', 'reach.c', 'shape.c', 'values.c')
