about: What the device reports in one place agrees with what it reports in another.
tags: [queries]
matrix:
  topic: [subgroups, features]
builtin: consistent_$topic
