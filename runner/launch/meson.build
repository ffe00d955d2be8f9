runner_sources += files('dispatch.c', 'memory.c')
