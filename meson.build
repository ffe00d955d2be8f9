project('crosslane', 'c', 'cpp',
        version: '0.1.0',
        license: 'MIT',
        meson_version: '>= 1.0',
        default_options: ['c_std=c17', 'cpp_std=c++17', 'cpp_rtti=false', 'warning_level=2',
                          'buildtype=debugoptimized'])

compiler = meson.get_compiler('c')
static = get_option('static')
# To find_library, `static: false` means that an archive will not do, and some come only as one.
linking = static ? {'static': true} : {}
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

spirv_headers = dependency('SPIRV-Headers', include_type: 'system')
spirv_tools = [spirv_headers, dependency('SPIRV-Tools', static: static, include_type: 'system')]
# A driver that brings its own libstdc++ does not load if ours is already in the process.
spirv_tools += compiler.find_library('stdc++', kwargs: linking)
# An older libspirv.h defines a constant that every C file would export, unless it is made weak.
# A newer one makes it static, and so does not compile with this.
weak_constant = '-DkDefaultMaxIdBound=__attribute__((weak)) default_max_id_bound'
if compiler.compiles('#include <spirv-tools/libspirv.h>', name: 'libspirv.h with a weak constant',
                     args: weak_constant, dependencies: spirv_tools)
  spirv_tools += declare_dependency(compile_args: weak_constant)
endif

# Since version 15 glslang is one library. Before, it is several, which spirv.pc lists.
glslang_version = compiler.get_define('GLSLANG_VERSION_MAJOR', dependencies: spirv_tools,
                                      prefix: '#include <glslang/build_info.h>').to_int()
glslang = [
  (glslang_version < 15 ? dependency('spirv', static: static)
                        : compiler.find_library('glslang', kwargs: linking)),
  compiler.find_library('glslang-default-resource-limits', kwargs: linking),
]

private_link_args = static ? ['-static-libgcc', '-Wl,--exclude-libs,ALL'] : []

subdir('shaders')
subdir('backends')
subdir('runner')
subdir('docs')

executable('crosslane', cli_sources, dependencies: runner, install: true)
install_subdir('spec', install_dir: data_folder)
install_subdir('shaders/include', install_dir: data_folder / 'shaders')

if get_option('tests')
  subdir('tests')
endif
