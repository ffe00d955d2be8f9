subdir('translate')
