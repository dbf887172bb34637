/* The rules that change nothing in the build: warnings, checks, and what to expect of it. */
#include "plan/planner.h"

static bool add_checks(const Planner *planner, const Steps *checks)
{
    /* They run before there is a work directory, with its copy of the recipe. */
    Unit early = *planner->unit;
    early.paths.recipe = early.recipe->directory;
    Planner expander = *planner;
    expander.unit = &early;
    return plan_expand_steps(&expander, checks, &planner->unit->checks);
}

static bool apply(Planner *planner, const Rule *rule)
{
    Arena *arena = planner->arena;
    CostBasis *basis = &planner->unit->cost_basis;
    strings_extend(arena, &basis->skipped_jobs, rule->skipped_jobs);
    basis->percent = basis->percent * rule->cost_percent / 100;
    if (rule->result.wheel_kib)
        planner->unit->result = rule->result;
    const char *reason = rule->reason;
    bool is_unmended = rule->advisory && !strings_contain(&planner->unit->mended, rule->advisory);
    if ((rule->warns || rule->is_guess || is_unmended) && !plan_expand(planner, &reason))
        return false;
    if (rule->warns)
        PUSH(arena, &planner->remarks.warnings, reason);
    if (is_unmended)
        PUSH(arena, &planner->remarks.warnings,
             arena_printf(arena, "%s is not mended: %s", rule->advisory, reason));
    if (rule->is_guess)
        strings_add_new(arena, &basis->guesses, reason);
    return add_checks(planner, &rule->checks);
}

bool plan_remarks(Planner *planner)
{
    planner->unit->cost_basis.percent = 100;
    FOR_EACH (rule, &planner->unit->recipe->rules)
        if (plan_holds(planner, &rule->when) && !apply(planner, rule))
            return false;
    return true;
}
