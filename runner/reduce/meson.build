runner_sources += files('edits.c', 'expressions.c', 'inlining.c', 'predicate.c', 'reduce.c', 'spec.c', 'statements.c',
                        'symptom.c', 'syntax.c')
