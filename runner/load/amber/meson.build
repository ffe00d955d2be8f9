runner_sources += files('amberscript.c', 'bindings.c', 'buffers.c', 'comparison.c', 'compile.c',
                        'cursor.c', 'format.c', 'launch.c', 'load.c', 'pipeline.c', 'plan.c',
                        'requirements.c', 'script.c', 'vkscript.c')
