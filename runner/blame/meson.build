runner_sources += files('blame.c', 'leeway.c')
