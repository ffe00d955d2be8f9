runner_sources += files('amber.c', 'c_file.c', 'c_template.c', 'export.c', 'piglit.c', 'reproducer.c',
                        'skeleton.c', 'view.c', 'writer.c')
runner_sources += embed.process('templates/common.inc', 'templates/opencl.inc',
                                'templates/types.inc', 'templates/vulkan.inc')
