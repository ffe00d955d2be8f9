runner_sources += files('check.c', 'commands.c', 'judge.c', 'run.c', 'show.c', 'verdict.c')
