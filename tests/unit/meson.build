foreach name : ['types', 'model', 'spirv', 'translate', 'backends', 'report']
  test(name, executable(name, name + '.c', dependencies: runner),
       protocol: 'tap')
endforeach
