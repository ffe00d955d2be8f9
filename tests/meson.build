subdir('unit')
subdir('faulty')
subdir('fuzz')
