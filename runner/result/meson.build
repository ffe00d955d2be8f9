runner_sources += files(
  'distance.c',
  'includes.c',
  'match.c',
  'outcome.c',
  'problem.c',
  'record.c',
  'result.c',
  'run_record.c',
  'value_files.c',
  'values.c',
)
