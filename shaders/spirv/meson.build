shader_sources += files('features.c')
