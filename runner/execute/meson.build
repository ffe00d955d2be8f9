runner_sources += files('build.c', 'ledger.c', 'check.c', 'criterion.c', 'dispatch.c', 'findings.c', 'fit.c', 'goals.c',
                        'lanes.c',
                        'memory.c', 'multiset.c', 'outcome.c', 'padding.c',
                        'run.c', 'setup.c', 'show.c',
                        'depends.c', 'pictures.c', 'trial.c', 'values.c', 'verify.c')
