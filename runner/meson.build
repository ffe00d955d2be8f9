runner_sources = []
runner_dependencies = [backends, jansson, yaml]

# In this order: a stage includes only those before it.
subdir('types')
subdir('model')
subdir('result')
subdir('plan')
subdir('load')
subdir('kernel')
subdir('launch')
subdir('build')
subdir('evidence')
subdir('verify')
subdir('execute')
subdir('blame')
subdir('export')
subdir('workers')
subdir('report')
subdir('reduce')
subdir('fuzz')

# The model and the checks are loops over columns, few of which GCC vectorises at -O2 unasked.
runner = declare_dependency(
  link_with: static_library('runner', runner_sources, c_args: '-ftree-vectorize',
                            dependencies: runner_dependencies),
  dependencies: runner_dependencies,
  link_args: private_link_args)

subdir('cli')
