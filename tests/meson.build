subdir('unit')
subdir('faulty')
