#include "cli/plan_words.h"

#include "base/units.h"

enum { MINUTE_MS = 60000 };

const char *plan_row(Arena *arena, const char *topic, const char *text)
{
    return arena_printf(arena, "  %-9s %s", topic, text);
}

const char *plan_title(Arena *arena, const Plan *plan)
{
    const Unit *first = plan->goals.items[0];
    return arena_printf(arena, "%s: %s",
                        plan_is_application(plan) ? plan->request.application.name : first->name,
                        first->recipe->description);
}

const char *rough_time(Arena *arena, int64_t ms, bool rounds_up)
{
    static const struct {
        int64_t below_minutes, step_minutes, unit_minutes;
        const char *unit;
    } scales[] = {{10, 1, 1, "minute"},
                  {30, 5, 1, "minute"},
                  {110, 10, 1, "minute"},
                  {47 * INT64_C(60), 60, 60, "hour"},
                  {INT64_MAX, 1440, 1440, "day"}};
    size_t i = 0;
    while (ms / MINUTE_MS >= scales[i].below_minutes)
        i++;
    int64_t steps = ms / (scales[i].step_minutes * MINUTE_MS) + rounds_up;
    long long count = steps * scales[i].step_minutes / scales[i].unit_minutes;
    return arena_printf(arena, "%lld %s%s", count, scales[i].unit, count == 1 ? "" : "s");
}

const char *range_text(Arena *arena, const Duration *time)
{
    const char *least = rough_time(arena, time->least_ms, false);
    if (time->most_ms < 0)
        return arena_printf(arena, "more than %s", least);
    const char *most = rough_time(arena, time->most_ms, true);
    if (time->least_ms < MINUTE_MS)
        return arena_printf(arena, "under %s", most);
    return arena_printf(arena, "%s to %s", least, most);
}

const char *expected_text(Arena *arena, const Plan *plan)
{
    if (plan->here.expected.ms < 0)
        return arena_printf(arena, "unknown  (nothing was measured for this %s)",
                            plan->request.target ? "--target" : "project");
    return arena_printf(arena, "%s%s for the whole build, at a PC's speed",
                        plan->estimate.guesses.count ? "a guess: " : "",
                        range_text(arena, &plan->here.expected));
}

const char *pc_is_faster(Arena *arena, const Plan *plan)
{
    return arena_printf(arena,
                        "a PC is faster: run `armbuild probe --save board.yaml` here, and `armbuild build %s "
                        "--profile board.yaml` there",
                        plan->goals.items[0]->name);
}

const char *disk_text(Arena *arena, const Plan *plan)
{
    const Estimate *estimate = &plan->estimate;
    Strings parts = {0};
    if (estimate->disk_kib)
        PUSH(arena, &parts,
             arena_printf(arena, "%s in the work directory", size_text(estimate->disk_kib).text));
    if (estimate->roots_kib)
        PUSH(arena, &parts, arena_printf(arena, "%s in the cache", size_text(estimate->roots_kib).text));
    return parts.count ? strings_join(arena, &parts, ", and ") : NULL;
}

const char *result_text(Arena *arena, const Plan *plan)
{
    const ResultSize *result = &plan->goals.items[0]->result;
    if (!result->wheel_kib)
        return NULL;
    return arena_printf(arena, "a wheel of about %s, whose import takes about %s of memory",
                        size_text(result->wheel_kib).text, size_text(result->import_kib).text);
}
