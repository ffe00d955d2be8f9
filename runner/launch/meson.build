runner_sources += files('stand_in.c', 'addresses.c', 'dispatch.c', 'dump.c', 'memory.c')
