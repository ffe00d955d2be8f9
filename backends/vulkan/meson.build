# Only headers are needed: volk opens the loader at run time.
have_vulkan = compiler.has_header('volk.h', required: get_option('vulkan'))

if have_vulkan
  backend_arguments += '-DHAVE_VULKAN'
  backend_sources += files('adapter.c', 'backend.c', 'buffer.c', 'builtins.c', 'call.c', 'device.c',
                           'drivers.c', 'features.c', 'instance.c', 'job.c', 'pipeline.c')
endif
