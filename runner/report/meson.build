runner_sources += files(
  'baseline.c',
  'baseline_update.c',
  'journal.c',
  'results.c',
  'results_file.c',
  'summary.c',
  'terminal.c',
  'text.c',
)
