runner_sources += files('depends.c', 'findings.c', 'pictures.c', 'site.c', 'witness.c')
