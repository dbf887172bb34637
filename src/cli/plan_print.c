/* A plan, for people. */
#include "cli/cli.h"

#include "base/units.h"

enum { MINUTE_MS = 60000 };

static void print_units(FILE *stream, const Plan *plan)
{
    FOR_EACH (each, &plan->units) {
        SCOPED_ARENA(scratch);
        const Unit *unit = *each;
        Units awaited = unit_awaited(&scratch, unit);
        Strings needed = unit_names(&scratch, &awaited);
        const char *purpose = unit_purpose(plan, unit);
        fprintf(stream, "  %-9s %-20s %s%s%s\n", each == plan->units.items ? "builds" : "", unit->name,
                text_equal(purpose, "tool") ? "tool for this machine" : purpose,
                needed.count ? ", after " : "", strings_join(&scratch, &needed, " "));
    }
}

/* In steps as coarse as the estimate is. */
static const char *rough_time(Arena *arena, int64_t ms, bool rounds_up)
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

static void print_packages(FILE *stream, const Plan *plan)
{
    SCOPED_ARENA(scratch);
    static const char *const ways[WAY_COUNT] = {"a ready wheel", "installed already", "by armbuild's recipe",
                                                "from its source", "from its folder"};
    Strings rows = {0}, for_builds = {0};
    FOR_EACH (package, &plan->facts->resolution.packages) {
        int64_t ms;
        bool is_stored = text_equal(package_way(plan, package, &ms), "store");
        const char *title = arena_printf(&scratch, "%s %s", package->name, package->version);
        const char *time = ms > 0 ? arena_printf(&scratch, ", about %s", rough_time(&scratch, ms, true)) : "";
        if (package->is_wanted || package->way != WAY_READY)
            PUSH(&scratch, &rows,
                 arena_printf(&scratch, "%-32s %s%s%s", title,
                              is_stored ? "from the store, if nothing has changed" : ways[package->way], time,
                              package->is_wanted ? "" : "; only for other builds"));
        else
            PUSH(&scratch, &for_builds, title);
    }
    strings_sort(&rows);
    FOR_EACH (row, &rows)
        fprintf(stream, "  %-9s %s\n", row == rows.items ? "packages" : "", *row);
    if (for_builds.count)
        fprintf(stream, "  %-9s their builds use %s\n", "", strings_join(&scratch, &for_builds, ", "));
}

static const char *range_text(Arena *arena, const Duration *time)
{
    const char *least = rough_time(arena, time->least_ms, false);
    if (time->most_ms < 0)
        return arena_printf(arena, "more than %s", least);
    const char *most = rough_time(arena, time->most_ms, true);
    if (time->least_ms < MINUTE_MS)
        return arena_printf(arena, "under %s", most);
    return arena_printf(arena, "%s to %s", least, most);
}

static void print_expected(FILE *stream, const Plan *plan)
{
    SCOPED_ARENA(scratch);
    const Estimate *estimate = &plan->estimate;
    if (plan->here.expected.ms < 0) {
        fprintf(stream, "  %-9s unknown  (nothing was measured for this %s)\n", "expected",
                plan->request.target ? "--target" : "project");
        return;
    }
    fprintf(stream, "  %-9s %s%s for the whole build, at a PC's speed", "expected",
            estimate->guesses.count ? "a guess: " : "", range_text(&scratch, &plan->here.expected));
    if (estimate->heaviest_job_kib >= 0)
        fprintf(stream, "; the heaviest job takes about %s", size_text(estimate->heaviest_job_kib).text);
    if (estimate->uncounted.count)
        fprintf(stream, "  (not counting %s)", strings_join(&scratch, &estimate->uncounted, ", "));
    if (estimate->guesses.count)
        fprintf(stream, "  (nothing was measured for %s)",
                strings_join(&scratch, &estimate->guesses, "; nor for "));
    fputc('\n', stream);
}

static void print_on_board(FILE *stream, const Plan *plan)
{
    SCOPED_ARENA(scratch);
    const Resources *board = &plan->on_board;
    fprintf(stream, "  %-9s jobs %d, memory %s, swap %s of zram and a file of %s", "on board", board->jobs,
            size_text(board->budget_kib).text, size_text(board->swap.zram_kib).text,
            size_text(board->swap.file_kib).text);
    if (board->expected.ms >= 0)
        fprintf(stream, "; a guess, since nothing was measured there: %s",
                range_text(&scratch, &board->expected));
    if (plan->target->is_this_machine)
        fprintf(stream,
                "  (a PC is faster: run `armbuild probe --save board.yaml` here, and `armbuild build %s "
                "--profile board.yaml` there)\n",
                plan->goals.items[0]->name);
    else
        fputs("  (if the same command were given there)\n", stream);
}

static void print_disk(FILE *stream, const Plan *plan)
{
    SCOPED_ARENA(scratch);
    const Estimate *estimate = &plan->estimate;
    Strings parts = {0};
    if (estimate->disk_kib)
        PUSH(&scratch, &parts,
             arena_printf(&scratch, "%s in the work directory", size_text(estimate->disk_kib).text));
    if (estimate->roots_kib)
        PUSH(&scratch, &parts,
             arena_printf(&scratch, "%s in the cache, for copies of %s", size_text(estimate->roots_kib).text,
                          plan->target->system->description));
    if (parts.count)
        fprintf(stream, "  %-9s %s\n", "disk", strings_join(&scratch, &parts, ", and "));
}

static void print_main_choices(FILE *stream, const Plan *plan)
{
    SCOPED_ARENA(scratch);
    Strings usual = STRINGS(&scratch, "board", "system", "source", "version", "base", "with", "skipped",
                            "sends", "memory");
    Strings with_reason = STRINGS(&scratch, "model", "weights", "prefix", "rust");
    const SwapPlan *swap = &plan->here.swap;
    if (swap->zram_kib || swap->file_kib)
        PUSH(&scratch, &usual, "swap");
    FOR_EACH (choice, &plan->remarks.choices) {
        bool is_the_users = text_starts(choice->reason, "--") && !text_equal(choice->topic, "swap");
        if (strings_contain(&with_reason, choice->topic))
            fprintf(stream, "  %-9s %s  (%s)\n", choice->topic, choice->value, choice->reason);
        else if (is_the_users || strings_contain(&usual, choice->topic))
            fprintf(stream, "  %-9s %s\n", choice->topic, choice->value);
    }
}

static void print_every_choice(FILE *stream, const Plan *plan)
{
    FOR_EACH (choice, &plan->remarks.choices)
        fprintf(stream, "  %-9s %s  (%s)\n", choice->topic, choice->value, choice->reason);
    if (plan->units.count > 1)
        print_units(stream, plan);
}

void plan_print(FILE *stream, const Plan *plan, bool is_verbose)
{
    const Unit *first = plan->goals.items[0];
    const Strings *earliest = &plan->facts->resolution.warnings;
    const char *application = plan->request.application.name;
    FOR_EACH (warning, earliest)
        fprintf(stream, "warning: %s\n", *warning);
    fprintf(stream, "%s: %s\n", application ? application : first->name, first->recipe->description);
    (is_verbose ? print_every_choice : print_main_choices)(stream, plan);
    if (application)
        print_packages(stream, plan);
    print_expected(stream, plan);
    if (plan->on_board.jobs && (plan->target->is_this_machine ? !application : is_verbose))
        print_on_board(stream, plan);
    print_disk(stream, plan);
    const ResultSize *result = &first->result;
    if (result->wheel_kib)
        fprintf(stream, "  %-9s a wheel of about %s, whose import takes about %s of memory  (%s)\n", "result",
                size_text(result->wheel_kib).text, size_text(result->import_kib).text, result->basis);
    FOR_EACH (warning, &plan->remarks.warnings)
        if (!strings_contain(earliest, *warning))
            fprintf(stream, "warning: %s\n", *warning);
}
