runner_sources += files('allowed.c', 'audit.c', 'criterion.c', 'golden.c', 'lanes.c', 'multiset.c', 'oracle.c',
                        'padding.c', 'prefilter.c', 'probes.c', 'values.c', 'verify.c')
