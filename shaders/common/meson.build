shader_sources += files('error.c', 'stage.c')
