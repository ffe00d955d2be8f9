runner_sources += files('stand_in.c', 'dispatch.c', 'memory.c')
