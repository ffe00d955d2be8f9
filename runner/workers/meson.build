runner_sources += files('devices.c', 'driver.c', 'naming.c', 'pool.c', 'protocol.c', 'serve.c',
                        'signals.c', 'worker.c')
