runner_sources += files('buffer.c', 'check.c', 'facts.c', 'formula.c', 'plan.c', 'pool.c',
                        'snippet.c')
