#include "cli/summary.h"

static bool add_row(Summary *summary, const PackageRow *row)
{
    FOR_EACH (earlier, &summary->rows)
        if (text_equal(earlier->name, row->name) && text_equal(earlier->version, row->version)) {
            bool is_news = row->outcome != PACKAGE_REUSED;
            earlier->outcome = is_news ? row->outcome : earlier->outcome;
            return is_news;
        }
    Arena *arena = &summary->arena;
    PUSH(arena, &summary->rows,
         (PackageRow){.name = arena_strdup(arena, row->name),
                      .version = row->version ? arena_strdup(arena, row->version) : NULL,
                      .outcome = row->outcome});
    return true;
}

bool summary_note(Summary *summary, const Event *event)
{
    Arena *arena = &summary->arena;
    summary->has_begun |= event->outlook != NULL;
    summary->warnings += event->kind == EVENT_WARNING;
    if (event->kind == EVENT_RESULT)
        strings_add_new(arena, &summary->results, arena_strdup(arena, event->text));
    if (event->rank == RANK_NEXT_STEP)
        PUSH(arena, &summary->next_steps, arena_strdup(arena, event->text));
    if (event->kind == EVENT_PACKAGE && !summary->has_table) {
        summary->has_table = true;
        summary->rows.count = 0;
    }
    return !event->package || add_row(summary, event->package) || summary->has_table;
}

const char *summary_first_to_say(Summary *summary, const char *text, const char *speaker)
{
    Arena *arena = &summary->arena;
    if (!settings_get(&summary->speakers, text))
        settings_set(arena, &summary->speakers, arena_strdup(arena, text), arena_strdup(arena, speaker));
    return settings_get(&summary->speakers, text);
}

const char *summary_counts(Arena *arena, const Summary *summary)
{
    static const struct {
        PackageOutcome outcome;
        const char *words;
    } order[] = {{PACKAGE_BUILT, "built"},      {PACKAGE_REUSED, "reused"},
                 {PACKAGE_READY, "ready-made"}, {PACKAGE_INSTALLED, "installed already"},
                 {PACKAGE_FAILED, "failed"},    {PACKAGE_SKIPPED, "skipped"}};
    Strings parts = {0};
    for (size_t i = 0; i < COUNT(order); i++) {
        int count = 0;
        FOR_EACH (row, &summary->rows)
            count += row->outcome == order[i].outcome;
        if (count)
            PUSH(arena, &parts, arena_printf(arena, "%d %s", count, order[i].words));
    }
    const char *warnings = summary->warnings ? arena_printf(arena, "; %d warning%s above", summary->warnings,
                                                            summary->warnings == 1 ? "" : "s")
                                             : "";
    return arena_printf(arena, "%s%s%s", parts.count ? ": " : "", strings_join(arena, &parts, ", "),
                        warnings);
}
