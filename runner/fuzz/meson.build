runner_sources += files('campaign.c', 'triage.c', 'constructs.c', 'control.c', 'expressions.c', 'faults.c', 'generate.c',
                        'operations.c', 'random.c', 'resources.c', 'statements.c')
