runner_sources += files('depends.c', 'findings.c', 'operations.c', 'pictures.c', 'portrait.c',
                        'site.c', 'traits.c', 'uses.c', 'witness.c', 'words.c')
