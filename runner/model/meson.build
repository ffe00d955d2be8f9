runner_sources += files('block.c', 'spelling.c')
