runner_sources += files(
  'build.c', 'check.c', 'criterion.c', 'depends.c', 'dispatch.c', 'findings.c', 'fit.c', 'goals.c',
  'lanes.c', 'ledger.c', 'memory.c', 'multiset.c', 'padding.c', 'pictures.c', 'run.c',
  'setup.c', 'shelf.c', 'show.c', 'sieve.c', 'trial.c', 'values.c', 'verify.c')
