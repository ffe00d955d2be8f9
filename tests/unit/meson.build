foreach name : ['types', 'model', 'spirv', 'translate', 'bounds', 'backends', 'commands', 'report',
                'symptoms', 'workers']
  test(name, executable(name, name + '.c', dependencies: runner),
       protocol: 'tap')
endforeach
