/* The wheel that a recipe such as torchvision is compiled against: one of this plan, or one that is
 * installed. */
#include "plan/planner.h"

#include <string.h>

const char *base_matching_version(Arena *arena, const Settings *versions, const char *theirs)
{
    const char *exact = settings_get(versions, theirs), *last_dot = strrchr(theirs, '.');
    if (exact || !last_dot)
        return exact;
    return settings_get(versions, arena_copy(arena, theirs, (size_t)(last_dot - theirs)));
}

static bool take_installed_base(Planner *planner)
{
    Unit *unit = planner->unit;
    const BuildsOn *on = &unit->recipe->builds_on;
    const ModuleFacts *installed = &planner->facts->base;
    if (!target_is_host(unit->target))
        return fail(
            planner->error, STATUS_USAGE,
            "for another system, %s needs the %s that is built for it; give `armbuild build %s --with %s`",
            unit->name, on->module, on->recipe, unit->name);
    if (!installed->version)
        return fail(planner->error, STATUS_UNABLE,
                    "%s has no %s; give a --python that has, or `armbuild build %s --with %s`",
                    unit->target->python, on->module, on->recipe, unit->name);
    unit->base.version = installed->version;
    plan_choose(planner, "base", arena_printf(planner->arena, "%s %s", on->module, installed->version),
                arena_printf(planner->arena, "installed in %s", installed->directory));
    return true;
}

/* It has to be of the version that goes with its base. */
bool plan_base(Planner *planner)
{
    Unit *unit = planner->unit;
    Request *request = &planner->request;
    const BuildsOn *on = &unit->recipe->builds_on;
    if (!on->recipe)
        return true;
    const Unit *built = plan_find(planner->plan, on->recipe);
    if (built) {
        unit->base = (Base){built->source.version ? built->source.version : "0", built};
        PUSH(planner->arena, &unit->needs, (Need){NEED_LINKS, built});
    } else if (!take_installed_base(planner)) {
        return false;
    }
    if (request->version || !on->versions.count || (request->source && *request->source == '/'))
        return true;
    request->version = base_matching_version(planner->arena, &on->versions, unit->base.version);
    if (!request->version)
        return fail(planner->error, STATUS_UNABLE,
                    "the recipe does not know which %s goes with %s %s; build it alone, with --version",
                    unit->name, on->module, unit->base.version);
    return true;
}
