runner_sources += files(
  'child.c', 'devices.c', 'driver.c', 'inside.c', 'naming.c', 'pool.c', 'protocol.c', 'server.c',
  'signals.c', 'worker.c')
