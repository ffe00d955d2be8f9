# Drivers that wrap real ones and add a fault: see docs/fault-injection.md.
shared_glib = dependency('glib-2.0', static: false, include_type: 'system', required: false)
if meson.is_cross_build() or not shared_glib.found()
  subdir_done()
endif

faulty_arguments = ['-DFAULT_TABLES="@0@"'.format(meson.current_source_dir())]

if have_vulkan
  shared_module(
    'faulty_vulkan', 'fault.c', 'spirv.c', 'vulkan.c', 'vulkan_calls.c', 'vulkan_commands.c',
    'vulkan_memory.c', 'vulkan_minimal.c', 'vulkan_queries.c',
    c_args: faulty_arguments, dependencies: [shared_glib, dependency('jansson', static: false), spirv_tools],
    include_directories: root, gnu_symbol_visibility: 'hidden',
    link_args: private_link_args)
  import('fs').copyfile('vulkan.json')
endif

if have_opencl
  shared_module(
    'faulty_opencl', 'fault.c', 'opencl.c', 'opencl_calls.c', 'opencl_commands.c',
    'opencl_minimal.c', 'opencl_queries.c',
    c_args: faulty_arguments, dependencies: shared_glib,
    include_directories: root, gnu_symbol_visibility: 'hidden')
endif

executable('sweep', 'sweep.c', dependencies: runner)
