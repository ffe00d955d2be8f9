manual_folder = get_option('datadir') / 'doc' / 'crosslane'

custom_target(
  input: 'command-line.md', output: 'crosslane.1', capture: true,
  command: [find_program('man_page.py'), '@INPUT@', meson.project_version()],
  install: true, install_dir: get_option('mandir') / 'man1')
install_data('completion.bash', rename: 'crosslane',
             install_dir: get_option('datadir') / 'bash-completion' / 'completions')
install_data('clang-spirv', 'spec.schema.json', install_dir: data_folder)

install_data('../README.md', '../LICENSE', install_dir: manual_folder)
install_subdir('.', install_dir: manual_folder / 'docs', strip_directory: true,
               exclude_files: ['clang-spirv', 'completion.bash', 'man_page.py', 'meson.build'])
