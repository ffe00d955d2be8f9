runner_sources += files('blame.c')
