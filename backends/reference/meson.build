backend_sources += files('backend.c', 'job.c')
