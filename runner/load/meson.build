runner_sources += files('data.c', 'files.c', 'npy.c', 'spec.c', 'suite.c')
subdir('own')
subdir('yaml')
subdir('piglit')
subdir('amber')

data_from_program = run_command(
  'realpath', '--canonicalize-missing', '--no-symlinks',
  '--relative-to', get_option('prefix') / get_option('bindir'), get_option('prefix') / data_folder,
  check: true).stdout().strip()
configure_file(output: 'folders.h', configuration: {
  'CROSSLANE_BUILD': '"@0@"'.format(meson.project_build_root()),
  'CROSSLANE_SOURCE': '"@0@"'.format(meson.project_source_root()),
  'CROSSLANE_DATA': '"@0@"'.format(data_from_program),
})
