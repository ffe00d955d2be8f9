runner_sources += files('binding.c', 'glsl.c', 'relayout.c', 'setup.c', 'shader.c', 'spirv.c')
runner_sources += embed.process('prologue.glsl')
