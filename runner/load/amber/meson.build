runner_sources += files('amberscript.c', 'buffers.c', 'comparison.c', 'cursor.c', 'format.c',
                        'launch.c', 'load.c', 'pipeline.c', 'plan.c', 'requirements.c', 'script.c',
                        'vkscript.c')
