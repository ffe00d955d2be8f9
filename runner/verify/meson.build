runner_sources += files('allowed.c', 'audit.c', 'criterion.c', 'golden.c', 'lanes.c', 'likeness.c',
                        'multiset.c', 'oracle.c', 'padding.c', 'prefilter.c', 'probe_goldens.c',
                        'prober.c', 'probes.c', 'tally.c', 'values.c', 'verify.c')
