# Only headers are needed: volk opens the loader at run time.
have_vulkan = compiler.has_header('volk.h', required: get_option('vulkan'))

if have_vulkan
  backend_arguments += '-DHAVE_VULKAN'
  backend_sources += files('adapter.c', 'backend.c', 'buffer.c', 'builtins.c', 'call.c', 'device.c',
                           'drivers.c', 'features.c', 'instance.c', 'job.c', 'matrices.c',
                           'pipeline.c', 'requirements.c')
  backend_sources += custom_target(
    input: [get_option('vulkan_registry'),
            spirv_headers.get_variable('includedir') / 'spirv/unified1/spirv.h'],
    output: 'registry.c', command: [find_program('registry.py'), '@INPUT@', '@OUTPUT@'])
endif
