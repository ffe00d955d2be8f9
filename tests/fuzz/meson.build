# ci/fuzz builds these in a folder of its own, with clang and the sanitizers.

# Without the runner's link arguments, which would hide ASan's malloc from the C library.
fuzzed = [runner.partial_dependency(links: true), runner_dependencies]
fuzz = declare_dependency(
  link_with: static_library('fuzz', 'fuzz.c', dependencies: fuzzed, build_by_default: false),
  dependencies: fuzzed)

foreach name, mutator : {'spec': [], 'expression': [], 'piglit': [], 'amber': [],
                         'baseline': [], 'results': 'mutate_json.c',
                         'translator': 'mutate_spirv.c', 'reference': 'mutate_spirv.c'}
  executable('fuzz-' + name, name + '.c', mutator, dependencies: fuzz,
             link_args: '-fsanitize=fuzzer', build_by_default: false)
endforeach

executable('fuzz-modules', 'modules.c', dependencies: fuzz, build_by_default: false)
