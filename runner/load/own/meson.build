runner_sources += files('address.c', 'headers.c', 'opencl_c.c', 'port.c', 'shader.c', 'spirv.c',
                        'view.c')
