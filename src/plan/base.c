/* A recipe that is compiled against another's wheel has to be of the version that goes with it. */
#include "plan/parts.h"

#include <string.h>

static const char *matching_version(Arena *arena, const Settings *versions, const char *theirs)
{
    const char *exact = settings_get(versions, theirs), *last_dot = strrchr(theirs, '.');
    return exact || !last_dot
               ? exact
               : settings_get(versions, arena_copy(arena, theirs, (size_t)(last_dot - theirs)));
}

bool plan_base(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Recipe *recipe = plan->recipe;
    const BuildsOn *on = &recipe->builds_on;
    const Base *base = &plan->request.base;
    if (!on->recipe || plan->request.given_wheel)
        return true;
    if (!base->package && (plan->is_cross || plan->root_suite))
        return fail(
            planner->error, STATUS_USAGE,
            "for another system, %s needs the %s that is built for it; give `armbuild build %s --with %s`",
            recipe->name, on->module, on->recipe, recipe->name);
    if (!base->version)
        return fail(planner->error, STATUS_UNABLE,
                    "%s has no %s; give a --python that has, or `armbuild build %s --with %s`", plan->python,
                    on->module, on->recipe, recipe->name);
    plan_choose(arena, plan, "base", arena_printf(arena, "%s %s", on->module, base->version),
                base->package ? "--with" : arena_printf(arena, "installed in %s", base->installed));
    if (plan->request.version || !on->versions.count ||
        (plan->request.source && *plan->request.source == '/'))
        return true;
    plan->request.version = matching_version(arena, &on->versions, base->version);
    return plan->request.version ||
           fail(planner->error, STATUS_UNABLE,
                "the recipe does not know which %s goes with %s %s; build it alone, with --version",
                recipe->name, on->module, base->version);
}
