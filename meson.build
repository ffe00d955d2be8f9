project('crosslane', 'c',
        version: '0.1.0',
        license: 'MIT',
        meson_version: '>= 1.0',
        default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'])

compiler = meson.get_compiler('c')
static = get_option('static')
data_folder = get_option('datadir') / 'crosslane'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCROSSLANE_VERSION="@0@"'.format(meson.project_version()),
  '-Wshadow', '-Wmissing-prototypes', '-Wvla', '-Wno-missing-field-initializers',
  '-ffp-contract=off',
  language: 'c')

root = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.74', static: static, include_type: 'system')
jansson = dependency('jansson', static: static)
yaml = dependency('yaml-0.1', static: static)
maths = compiler.find_library('m')
spirv_tools = [dependency('SPIRV-Headers'), dependency('SPIRV-Tools', static: static)]
# A driver that brings its own libstdc++ does not load if ours is already in the process.
spirv_tools += compiler.find_library('stdc++', static: static)
# libspirv.h defines a constant, which in C every file that includes it then exports.
spirv_tools += declare_dependency(
  compile_args: '-DkDefaultMaxIdBound=__attribute__((weak)) default_max_id_bound')
glslang = [
  dependency('spirv', static: static),
  compiler.find_library('glslang-default-resource-limits', static: static),
]

private_link_args = static ? ['-static-libgcc', '-Wl,--exclude-libs,ALL'] : []

subdir('shaders')
subdir('backends')
subdir('runner')

executable('crosslane', cli_sources, dependencies: runner, install: true)

subdir('tests')

install_subdir('spec', install_dir: data_folder)
install_subdir('shaders', install_dir: data_folder, exclude_files: ['embed.py', 'meson.build'])
install_data('docs/spec.schema.json', install_dir: data_folder)
