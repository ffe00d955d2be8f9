runner_sources += files('layout.c', 'scalar.c', 'type.c')
