# Turns a text file into `static const char NAME_EXTENSION[]` in the header NAME.EXTENSION.h.
embed = generator(find_program('embed.py'), output: '@PLAINNAME@.h',
                  arguments: ['@INPUT@', '@OUTPUT@'])

shader_sources = []
shader_dependencies = [glib, maths, spirv_tools, glslang]

subdir('common')
subdir('spirv')
subdir('glsl')
subdir('translate')
subdir('reference')

shaders = declare_dependency(
  link_with: static_library('shaders', shader_sources, dependencies: shader_dependencies,
                            include_directories: root),
  dependencies: shader_dependencies,
  include_directories: root)
