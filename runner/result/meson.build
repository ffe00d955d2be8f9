runner_sources += files('outcome.c')
