runner_sources += files('edits.c', 'expressions.c', 'judge.c', 'reduce.c', 'spec.c', 'statements.c',
                        'syntax.c')
