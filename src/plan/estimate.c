/* What the units are expected to cost, and how sure that is. */
#include "plan/planner.h"

#include "base/path.h"

#include <sys/param.h>

/*
 * From docs/measurements.md. One build has taken from half to 1.6 times what its table says. The most that
 * two builds of one project differed is 3.4 times, which is what a guess has to allow for.
 */
enum { LEAST_PERCENT = 50, MOST_PERCENT = 160, GUESS_PERCENT = 340 };

/* Another compiler's table is better than none: predictions are scaled by what is seen. */
static bool merge_cost_tables(Arena *arena, const Facts *facts, Unit *unit, Error *error)
{
    /* It is this machine's program, whatever it compiles for. */
    unit->costs.is_32_bit = isa_is_32_bit(host_isa(&facts->host));
    FOR_EACH (tables, &unit->settings.cost_tables) {
        const char *own = settings_get(tables, unit->compiler->name);
        const char *path = path_join(arena, unit->recipe->directory, own ? own : tables->items[0].value);
        const CostTable *table = facts_cost_table(facts, path, error);
        if (!table)
            return false;
        if (!own && !unit->costs.rows.count)
            strings_add_new(arena, &unit->cost_basis.guesses,
                            arena_printf(arena, "%s with %s", unit->name, unit->compiler->name));
        FOR_EACH (row, &table->rows) {
            Cost cost = **row;
            cost.peak_kib = cost_peak_with(table, cost.peak_kib, unit->costs.is_32_bit);
            if (!strings_match(&unit->cost_basis.skipped_jobs, cost.name))
                cost_table_put(arena, &unit->costs, cost);
        }
    }
    return true;
}

const Cost *plan_heaviest_job(const Plan *plan)
{
    const Cost *heaviest = NULL;
    FOR_EACH (unit, &plan->units) {
        const Cost *cost = cost_table_heaviest(&(*unit)->costs);
        if (cost && (!heaviest || cost->peak_kib > heaviest->peak_kib))
            heaviest = cost;
    }
    return heaviest;
}

static bool can_be_estimated(const Plan *plan)
{
    return (plan->goals.items[0]->costs.rows.count || plan->request.application.name) &&
           !plan->request.target;
}

bool plan_estimate(Arena *arena, Plan *plan, Error *error)
{
    Estimate *estimate = &plan->estimate;
    const Target *target = plan->goals.items[0]->target;
    /* The units' roots share their packages. */
    estimate->roots_kib =
        target->tools.disk_kib + target->sysroot.disk_kib + target->bare.disk_kib + target->modules.disk_kib;
    FOR_EACH (unit, &plan->units) {
        if (!merge_cost_tables(arena, plan->facts, *unit, error))
            return false;
        estimate->disk_kib += (*unit)->disk_kib;
        strings_merge(arena, &estimate->guesses, (*unit)->cost_basis.guesses);
        if (unit_is_from_sdist(*unit))
            strings_add_new(arena, &estimate->guesses, "the packages without a recipe");
        else if ((*unit)->label && !(*unit)->costs.rows.count)
            strings_add_new(arena, &estimate->uncounted, (*unit)->name);
    }
    const Cost *heaviest = can_be_estimated(plan) ? plan_heaviest_job(plan) : NULL;
    estimate->heaviest_job_kib = heaviest ? heaviest->peak_kib : -1;
    return true;
}

/* No schedule beats the cores, or the memory multiplied by the time that it is held. */
static int64_t unit_ms(const Unit *unit, const Resources *resources)
{
    if (unit_is_from_sdist(unit))
        return unit->package->guess_ms / resources->jobs;
    double busy_ms = 0, memory_bound_ms = 0, budget_kib = (double)MAX(1, resources->budget_kib);
    FOR_EACH (row, &unit->costs.rows) {
        busy_ms += (double)(*row)->ms;
        memory_bound_ms += (double)(*row)->ms * MIN(1.0, (double)(*row)->peak_kib / budget_kib);
    }
    return (int64_t)(MAX(busy_ms / resources->jobs, memory_bound_ms) * (double)unit->cost_basis.percent /
                     100);
}

int64_t unit_work_ms(const Unit *unit)
{
    return unit_ms(unit, &(Resources){.jobs = 1});
}

static int64_t likely_ms(const Plan *plan, const Resources *resources)
{
    int64_t total_ms = 0;
    FOR_EACH (unit, &plan->units)
        total_ms += unit_ms(*unit, resources);
    return total_ms;
}

int64_t plan_time_of_package(const Plan *plan, const Unit *unit)
{
    SCOPED_ARENA(scratch);
    if (unit_is_from_sdist(unit)) /* most such builds run one compiler at a time */
        return unit->package->guess_ms;
    Units libraries = unit_libraries(&scratch, unit);
    int64_t ms = unit_ms(unit, &plan->here);
    FOR_EACH (library, &libraries)
        ms += unit_ms(*library, &plan->here);
    return unit->costs.rows.count ? ms : -1;
}

static Duration range_around(const Plan *plan, int64_t ms, bool is_guess)
{
    int64_t most_ms = ms * MOST_PERCENT / 100;
    if (is_guess)
        most_ms = most_ms * GUESS_PERCENT / 100;
    return (Duration){ms, ms * LEAST_PERCENT / 100, plan->estimate.uncounted.count ? -1 : most_ms};
}

Duration plan_time_here(const Plan *plan)
{
    if (!can_be_estimated(plan))
        return (Duration){-1, -1, -1};
    return range_around(plan, likely_ms(plan, &plan->here), plan->estimate.guesses.count);
}

Duration plan_time_on_board(const Plan *plan, int slowness)
{
    if (!can_be_estimated(plan) || !slowness || !plan->on_board.jobs)
        return (Duration){-1, -1, -1};
    /* A profile's slowness is no measurement of this build. */
    return range_around(plan, likely_ms(plan, &plan->on_board) * slowness, true);
}
