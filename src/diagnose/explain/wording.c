#include "diagnose/explain/wording.h"

#include <ctype.h>
#include <string.h>

#define HOW_TO_FIND "`apt-file search NAME` tells which " PACKAGE_WORD " has a file."

static bool fits(const SpecialCase *special, const Finding *finding, const Strings *contexts)
{
    if (special->context && !strings_contain(contexts, special->context))
        return false;
    FOR_EACH (word, &special->naming)
        if (strcasestr(finding->line, *word))
            return true;
    return !special->naming.count;
}

static void take_what_it_has(Advice *advice, const Advice *special)
{
    if (special->means)
        advice->means = special->means;
    if (special->by_hand)
        advice->by_hand = special->by_hand;
    if (special->with_armbuild)
        advice->with_armbuild = special->with_armbuild;
    if (special->ways_out.count)
        advice->ways_out = special->ways_out;
}

/* Not as a part of a path, or of a longer name. A word that ends in / stands for all in that folder. */
static bool has_word(const char *line, const char *word)
{
    for (const char *at = strcasestr(line, word); at; at = strcasestr(at + 1, word)) {
        const char *end = at + strlen(word);
        bool starts = at == line || strchr(" '(<[", at[-1]);
        bool goes_on = isalnum((unsigned char)*end) || (*end && strchr("_-+/", *end)) ||
                       (*end == '.' && isalnum((unsigned char)end[1]));
        if (starts && (end[-1] == '/' || !goes_on))
            return true;
    }
    return false;
}

static const char *package_named_in(const Finding *finding)
{
    FOR_EACH (entry, &finding->kind->packages)
        if (*entry->name && has_word(finding->line, entry->name))
            return entry->value;
    return NULL;
}

static const char *with_package(Arena *arena, const Finding *finding, const char *text)
{
    return finding->package ? text_replace(arena, text, PACKAGE_WORD, finding->package) : text;
}

static bool lacks_package(const Finding *finding, const char *text)
{
    return finding->kind->packages.count && !finding->package && strstr(text, PACKAGE_WORD);
}

Finding finding_with_advice(Arena *arena, Finding finding, const Strings *contexts)
{
    Advice *advice = &finding.advice;
    /* From the last case to the first, so that the first that fits has the last word. */
    for (size_t i = finding.kind->cases.count; i-- > 0;)
        if (fits(&finding.kind->cases.items[i], &finding, contexts))
            take_what_it_has(advice, &finding.kind->cases.items[i].advice);
    finding.package = package_named_in(&finding);
    advice->by_hand = with_package(arena, &finding, advice->by_hand);
    advice->with_armbuild = with_package(arena, &finding, advice->with_armbuild);
    if (lacks_package(&finding, advice->by_hand))
        advice->by_hand = arena_printf(arena, "%s " HOW_TO_FIND, advice->by_hand);
    return finding;
}

const char *finding_advice(Arena *arena, const Finding *finding)
{
    const Advice *advice = &finding->advice;
    return arena_printf(arena, "  %s\n  By hand: %s\n  With armbuild: %s", advice->means, advice->by_hand,
                        advice->with_armbuild);
}

const char *finding_ways_out(Arena *arena, const Finding *finding, const Situation *situation)
{
    const Advice *advice = &finding->advice;
    /* Older formats have none, and their words for armbuild may be for somebody who does not use it yet. */
    if (!advice->ways_out.count)
        return arena_printf(arena, "  %s\n  By hand: %s", advice->means, advice->by_hand);
    Strings ways = {0};
    FOR_EACH (way, &advice->ways_out) {
        const char *words = way->remedy(arena, situation, with_package(arena, finding, way->what));
        if (words && lacks_package(finding, way->what))
            words = arena_printf(arena, "%s " HOW_TO_FIND, words);
        if (words)
            PUSH(arena, &ways, words);
    }
    return arena_printf(arena, "  %s%s%s", advice->means, ways.count ? "\n  To do: " : "",
                        strings_join(arena, &ways, "\n  Or: "));
}
