foreach name : ['types', 'model', 'spirv', 'translate', 'backends', 'commands', 'report']
  test(name, executable(name, name + '.c', dependencies: runner),
       protocol: 'tap')
endforeach
