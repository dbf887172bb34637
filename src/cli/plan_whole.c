/* The plan under --verbose. */
#include "cli/plan_words.h"

#include "base/units.h"

static void add_units(Arena *arena, const Plan *plan, Strings *rows)
{
    FOR_EACH (each, &plan->units) {
        const Unit *unit = *each;
        Units awaited = unit_awaited(arena, unit);
        Strings needed = unit_names(arena, &awaited);
        const char *purpose = unit_purpose(plan, unit);
        const char *text = arena_printf(arena, "%-20s %s%s%s", unit->name,
                                        text_equal(purpose, "tool") ? "tool for this machine" : purpose,
                                        needed.count ? ", after " : "", strings_join(arena, &needed, " "));
        PUSH(arena, rows, plan_row(arena, each == plan->units.items ? "builds" : "", text));
    }
}

static void add_packages(Arena *arena, const Plan *plan, Strings *rows)
{
    static const char *const ways[WAY_COUNT] = {"a ready wheel", "installed already", "by armbuild's recipe",
                                                "from its source", "from its folder"};
    Strings texts = {0}, for_builds = {0};
    FOR_EACH (package, &plan->facts->resolution.packages) {
        int64_t ms;
        bool is_stored = text_equal(package_way(plan, package, &ms), "store");
        const char *title = arena_printf(arena, "%s %s", package->name, package->version);
        const char *time = ms > 0 ? arena_printf(arena, ", about %s", rough_time(arena, ms, true)) : "";
        if (package->is_wanted || package->way != WAY_READY)
            PUSH(arena, &texts,
                 arena_printf(arena, "%-32s %s%s%s", title,
                              is_stored ? "from the store, if nothing has changed" : ways[package->way], time,
                              package->is_wanted ? "" : "; only for other builds"));
        else
            PUSH(arena, &for_builds, title);
    }
    strings_sort(&texts);
    if (for_builds.count)
        PUSH(arena, &texts,
             arena_printf(arena, "their builds use %s", strings_join(arena, &for_builds, ", ")));
    FOR_EACH (text, &texts)
        PUSH(arena, rows, plan_row(arena, text == texts.items ? "packages" : "", *text));
}

static const char *expected_with_grounds(Arena *arena, const Plan *plan)
{
    const Estimate *estimate = &plan->estimate;
    const char *text = expected_text(arena, plan);
    if (plan->here.expected.ms < 0)
        return text;
    if (estimate->heaviest_job_kib >= 0)
        text = arena_printf(arena, "%s; the heaviest job takes about %s", text,
                            size_text(estimate->heaviest_job_kib).text);
    if (estimate->uncounted.count)
        text = arena_printf(arena, "%s  (not counting %s)", text,
                            strings_join(arena, &estimate->uncounted, ", "));
    if (estimate->guesses.count)
        text = arena_printf(arena, "%s  (nothing was measured for %s)", text,
                            strings_join(arena, &estimate->guesses, "; nor for "));
    return text;
}

static const char *on_board_text(Arena *arena, const Plan *plan)
{
    const Resources *board = &plan->on_board;
    const char *time = board->expected.ms < 0
                           ? ""
                           : arena_printf(arena, "; a guess, since nothing was measured there: %s",
                                          range_text(arena, &board->expected));
    return arena_printf(arena, "jobs %d, memory %s, swap: %s%s  (%s)", board->jobs,
                        size_text(board->budget_kib).text, swap_plan_text(arena, &board->swap), time,
                        plan->target->is_this_machine ? pc_is_faster(arena, plan)
                                                      : "if the same command were given there");
}

Strings plan_whole_rows(Arena *arena, const Plan *plan)
{
    Strings rows = {0};
    const char *disk = disk_text(arena, plan), *result = result_text(arena, plan);
    FOR_EACH (choice, &plan->remarks.choices)
        PUSH(arena, &rows,
             plan_row(arena, choice->topic, arena_printf(arena, "%s  (%s)", choice->value, choice->reason)));
    if (plan->units.count > 1)
        add_units(arena, plan, &rows);
    add_packages(arena, plan, &rows);
    PUSH(arena, &rows, plan_row(arena, "expected", expected_with_grounds(arena, plan)));
    if (plan->on_board.jobs && !(plan->target->is_this_machine && plan_is_application(plan)))
        PUSH(arena, &rows, plan_row(arena, "on board", on_board_text(arena, plan)));
    if (plan->estimate.roots_kib)
        disk = arena_printf(arena, "%s, for copies of %s", disk, plan->target->system->description);
    if (disk)
        PUSH(arena, &rows, plan_row(arena, "disk", disk));
    if (result)
        PUSH(arena, &rows,
             plan_row(arena, "result",
                      arena_printf(arena, "%s  (%s)", result, plan->goals.items[0]->result.basis)));
    return rows;
}
