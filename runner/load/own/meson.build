runner_sources += files('headers.c', 'opencl_c.c', 'port.c', 'shader.c', 'spirv.c', 'view.c')
