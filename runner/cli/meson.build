cli_sources = files(
  'baseline.c',
  'check.c',
  'deqp.c',
  'devices.c',
  'list.c',
  'main.c',
  'options.c',
  'output.c',
  'run.c',
  'select_cases.c',
  'select_devices.c',
  'tester.c',
)
