runner_sources += files('argument.c', 'conditions.c', 'load.c', 'plan.c', 'sections.c',
                        'settings.c')
