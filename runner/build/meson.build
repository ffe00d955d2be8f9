runner_sources += files('build.c', 'kernel_cache.c', 'limits.c')
