backend_sources = files('backend.c', 'list.c', 'matrix_shape.c', 'support.c')
backend_dependencies = [shaders, dependency('dl')]
backend_arguments = []

subdir('vulkan')
subdir('opencl')
subdir('reference')
assert(have_vulkan or have_opencl, 'no backend is left to build; see docs/install.md')

backends = declare_dependency(
  link_with: static_library('backends', backend_sources, c_args: backend_arguments,
                            dependencies: backend_dependencies, include_directories: root),
  dependencies: backend_dependencies,
  include_directories: root)
