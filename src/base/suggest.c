/* Which of the known words a mistyped one may mean. */
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_WORD = 64, MOST_MISTAKES = 4, SHORTEST_PART = 3, MOST_NAMED = 6 };

typedef struct {
    char text[LONGEST_WORD + 1];
    size_t length;
} Letters;

/* Case and punctuation are not counted as mistakes. */
static Letters letters_of(const char *word)
{
    Letters letters = {0};
    for (; *word && letters.length < LONGEST_WORD; word++)
        if (!ispunct((unsigned char)*word) && *word != ' ')
            letters.text[letters.length++] = (char)tolower((unsigned char)*word);
    return letters;
}

/* A letter that is added, missing or wrong is one, and so are two that have changed places. */
static size_t mistakes(const Letters *a, const Letters *b)
{
    size_t rows[3][LONGEST_WORD + 1] = {0};
    for (size_t i = 0; i <= a->length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b->length; j++) {
            row[j] =
                i && j ? MIN(above[j - 1] + (a->text[i - 1] != b->text[j - 1]), MIN(above[j], row[j - 1]) + 1)
                       : i + j;
            if (i > 1 && j > 1 && a->text[i - 1] == b->text[j - 2] && a->text[i - 2] == b->text[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a->length % 3][b->length];
}

const char *text_did_you_mean(Arena *arena, const Strings *meant)
{
    if (!meant->count)
        return "";
    Strings others = *meant;
    const char *last = others.items[--others.count];
    return arena_printf(arena, "; did you mean '%s%s%s'?", strings_join(arena, &others, "', '"),
                        others.count ? "' or '" : "", last);
}

Strings text_near_misses(Arena *arena, const char *word, const Strings *known)
{
    const Letters typed = letters_of(word);
    Strings closest = {0}, wholes = {0};
    size_t least = MAX(1, MIN(typed.length / 3, MOST_MISTAKES)) + 1;
    FOR_EACH (candidate, known) {
        const Letters letters = letters_of(*candidate);
        size_t count = mistakes(&typed, &letters);
        if (count < least && count < typed.length) {
            least = count;
            closest = STRINGS(arena, *candidate);
        }
        if (typed.length >= SHORTEST_PART && strstr(letters.text, typed.text))
            strings_add_new(arena, &wholes, *candidate);
    }
    bool is_a_slip = closest.count && least <= 1;
    return is_a_slip || !wholes.count || wholes.count > MOST_NAMED ? closest : wholes;
}

const char *text_suggest(Arena *arena, const char *word, const Strings *known)
{
    Strings meant = text_near_misses(arena, word, known);
    if (meant.count)
        return text_did_you_mean(arena, &meant);
    return arena_printf(arena, "; known: %s", known->count ? strings_join(arena, known, ", ") : "none");
}
