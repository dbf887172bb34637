/* The plan without --verbose: what a person has to know, or has chosen. */
#include "cli/plan_words.h"

#include "base/units.h"
#include "cli/terminal.h"

#include <stdlib.h>

/* What a row has after its topic, less the room for "and 99 more". */
enum { ONE_ROW = 54, THREE_ROWS = 170, WORTH_A_MENTION_MS = 60000 };

static void add(Arena *arena, PlanRows *rows, const char *topic, const char *text, bool is_needed)
{
    if (text)
        PUSH(arena, rows, (PlanRow){plan_row(arena, topic, text), is_needed});
}

/* NULL if there are none. */
static const char *some_of(Arena *arena, const Strings *names, size_t columns)
{
    const char *shown = terminal_fit(arena, names, columns);
    size_t others = names->count - text_split(arena, shown, ",").count;
    return !names->count ? NULL : others ? arena_printf(arena, "%s and %zu more", shown, others) : shown;
}

static void add_choices(Arena *arena, const Plan *plan, PlanRows *rows)
{
    Strings needed = STRINGS(arena, "board", "system", "source", "version", "base", "sends");
    Strings with_reason = STRINGS(arena, "model", "weights", "prefix", "rust");
    Strings elsewhere = STRINGS(arena, "with", "memory", "swap");
    FOR_EACH (choice, &plan->remarks.choices) {
        if (strings_contain(&with_reason, choice->topic))
            add(arena, rows, choice->topic, arena_printf(arena, "%s  (%s)", choice->value, choice->reason),
                true);
        else if (strings_contain(&needed, choice->topic))
            add(arena, rows, choice->topic, choice->value, true);
        else if (text_starts(choice->reason, "--") && !strings_contain(&elsewhere, choice->topic))
            add(arena, rows, choice->topic, choice->value, false);
    }
}

static void add_other_units(Arena *arena, const Plan *plan, PlanRows *rows)
{
    Strings wheels = {0}, libraries = {0};
    FOR_EACH (choice, &plan->remarks.choices)
        if (text_equal(choice->topic, "with"))
            PUSH(arena, &wheels, choice->value);
    FOR_EACH (unit, &plan->units) {
        const char *purpose = unit_purpose(plan, *unit);
        if (!(*unit)->package && (text_equal(purpose, "library") || text_equal(purpose, "tool")))
            PUSH(arena, &libraries, (*unit)->name);
    }
    add(arena, rows, "with", wheels.count ? strings_join(arena, &wheels, ", ") : NULL, true);
    add(arena, rows, "libraries", some_of(arena, &libraries, ONE_ROW), false);
}

typedef struct {
    const char *title;
    int64_t ms;
} Work;

static int longest_first(const void *a, const void *b)
{
    const Work *one = a, *other = b;
    return (one->ms < other->ms) - (one->ms > other->ms);
}

static void add_packages(Arena *arena, const Plan *plan, PlanRows *rows)
{
    LIST(Work) works = {0};
    Strings built = {0}, stored = {0}, ready = {0}, installed = {0};
    FOR_EACH (package, &plan->facts->resolution.packages) {
        Work work = {arena_printf(arena, "%s %s", package->name, package->version), 0};
        if (text_equal(package_way(plan, package, &work.ms), "store"))
            PUSH(arena, &stored, package->name);
        else if (package->way != WAY_READY && package->way != WAY_INSTALLED)
            PUSH(arena, &works, work);
        else if (package->is_wanted)
            PUSH(arena, package->way == WAY_READY ? &ready : &installed, package->name);
    }
    if (works.count)
        qsort(works.items, works.count, sizeof *works.items, longest_first);
    FOR_EACH (work, &works)
        PUSH(arena, &built,
             work->ms < WORTH_A_MENTION_MS
                 ? work->title
                 : arena_printf(arena, "%s (%s)", work->title, rough_time(arena, work->ms, true)));
    if (plan->facts->resolution.packages.count)
        add(arena, rows, "builds", built.count ? some_of(arena, &built, THREE_ROWS) : "nothing", true);
    add(arena, rows, "reuses", some_of(arena, &stored, ONE_ROW), true);
    add(arena, rows, "ready", some_of(arena, &ready, ONE_ROW), true);
    add(arena, rows, "installed", some_of(arena, &installed, ONE_ROW), false);
}

static void add_costs(Arena *arena, const Plan *plan, PlanRows *rows)
{
    const Duration *on_board = &plan->on_board.expected;
    const char *memory = arena_printf(arena, "up to %s", size_text(plan->here.budget_kib).text);
    add(arena, rows, "expected", expected_text(arena, plan), true);
    if (plan->on_board.jobs && plan->target->is_this_machine && on_board->ms >= 0)
        add(arena, rows, "on board",
            arena_printf(arena, "a guess: %s%s%s", range_text(arena, on_board),
                         plan_is_application(plan) ? "" : "; ",
                         plan_is_application(plan) ? "" : pc_is_faster(arena, plan)),
            true);
    if (plan->estimate.heaviest_job_kib >= 0)
        memory = arena_printf(arena, "%s; the heaviest job takes about %s", memory,
                              size_text(plan->estimate.heaviest_job_kib).text);
    add(arena, rows, "memory", memory, true);
    FOR_EACH (choice, &plan->remarks.choices)
        if (text_equal(choice->topic, "swap") && (plan->here.swap.zram_kib || plan->here.swap.file_kib))
            add(arena, rows, "swap", choice->value, true);
    add(arena, rows, "disk", disk_text(arena, plan), true);
    add(arena, rows, "result", result_text(arena, plan), false);
}

PlanRows plan_short_rows(Arena *arena, const Plan *plan)
{
    PlanRows rows = {0};
    add_choices(arena, plan, &rows);
    add_packages(arena, plan, &rows);
    add_other_units(arena, plan, &rows);
    add_costs(arena, plan, &rows);
    return rows;
}
