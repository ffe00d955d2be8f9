runner_sources += files('cache.c', 'compile.c', 'mend.c',
                        'glsl.c', 'interface.c', 'module.c', 'needs.c', 'relayout.c',
                        'shader.c', 'source.c')
runner_sources += embed.process('../../shaders/prologue.glsl', '../../shaders/record_lanes.glsl',
                                '../../shaders/split.glsl')
