runner_sources += files('buffer.c', 'declare.c', 'facts.c', 'formula.c', 'keys.c', 'matrix.c',
                        'node.c', 'pattern.c', 'plan.c', 'spec.c', 'suite.c', 'yaml.c')
configure_file(output: 'folders.h', configuration: {
  'CROSSLANE_SOURCE': '"@0@"'.format(meson.project_source_root()),
  'CROSSLANE_DATA': '"@0@"'.format(data_folder),
})
runner_sources += files('piglit/argument.c', 'piglit/call.c', 'piglit/conditions.c',
                        'piglit/load.c', 'piglit/sections.c', 'piglit/settings.c')
