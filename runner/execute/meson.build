runner_sources += files('check.c', 'commands.c', 'run.c', 'show.c')
