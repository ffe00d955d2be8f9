shader_sources += files(
  'assembly.c', 'declarations.c', 'editor.c', 'features.c', 'fold.c', 'interface.c', 'isolate.c',
  'launch_passes.c', 'module.c', 'newer.c', 'numbers.c', 'optimize.c', 'optimizer.cpp', 'passes.c',
  'requirements.c')
