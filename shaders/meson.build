# Turns a text file into `static const char NAME_EXTENSION[]` in the header NAME.EXTENSION.h.
embed = generator(find_program('embed.py'), output: '@PLAINNAME@.h',
                  arguments: ['@INPUT@', '@OUTPUT@'])
