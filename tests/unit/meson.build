foreach name : ['types', 'model', 'spec', 'kernel', 'translate', 'backends', 'report']
  if import('fs').exists(name + '.c')
    test(name, executable(name, name + '.c', dependencies: runner),
         protocol: 'tap')
  endif
endforeach
