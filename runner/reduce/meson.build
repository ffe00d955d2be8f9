runner_sources += files('edits.c', 'expressions.c', 'predicate.c', 'reduce.c', 'spec.c', 'statements.c',
                        'symptom.c', 'syntax.c')
