/* Suggestions for misspelt words. */
#include "runner/model/expression.h"

#include <string.h>

enum {
    LONGEST_WORD = 64
};

/* Edits that turn one word into the other. Swapping neighbours is one, and case costs nothing. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t x = 0; x <= a_length; x++) {
        for (size_t y = 0; y <= b_length; y++) {
            if (x == 0 || y == 0) {
                cost[x][y] = x + y;
                continue;
            }
            bool differs = g_ascii_tolower(a[x - 1]) != g_ascii_tolower(b[y - 1]);
            int best = MIN(MIN(cost[x - 1][y], cost[x][y - 1]) + 1, cost[x - 1][y - 1] + differs);
            if (x > 1 && y > 1 && a[x - 1] == b[y - 2] && a[x - 2] == b[y - 1])
                best = MIN(best, cost[x - 2][y - 2] + 1);
            cost[x][y] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *nearest_word(const char *word, const char *const *candidates)
{
    size_t length = strlen(word);
    const char *nearest = NULL;
    size_t least = (length + 1) / 3 + 1;
    for (; length <= LONGEST_WORD && *candidates; candidates++) {
        size_t other_length = strlen(*candidates);
        if (other_length > LONGEST_WORD)
            continue;
        size_t distance = edit_distance(word, length, *candidates, other_length);
        if (distance < least) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}
