runner_sources += files('stand_in.c', 'dispatch.c', 'dump.c', 'memory.c')
