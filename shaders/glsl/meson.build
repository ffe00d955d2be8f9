shader_sources += files('cache.c', 'compile.c', 'glslang.cpp', 'includes.c', 'source.c',
                        'workarounds.c')
