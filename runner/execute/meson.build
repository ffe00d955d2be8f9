runner_sources += files('check.c', 'criterion.c', 'dispatch.c', 'findings.c', 'fit.c', 'goals.c',
                        'lanes.c',
                        'memory.c', 'multiset.c', 'outcome.c', 'padding.c',
                        'run.c', 'setup.c', 'show.c',
                        'trial.c', 'verify.c')
