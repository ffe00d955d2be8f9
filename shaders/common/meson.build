shader_sources += files('stage.c')
