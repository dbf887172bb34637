/* The wheels that follow the project's, and those that are compiled alone against one that is installed. */
#include "plan/planner.h"

#include <string.h>

static const char *matching_version(Arena *arena, const Settings *versions, const char *theirs)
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
    if (unit->target->is_cross || unit->target->tools.system)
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
    if (!unit->base.unit && !take_installed_base(planner))
        return false;
    if (request->version || !on->versions.count || (request->source && *request->source == '/'))
        return true;
    request->version = matching_version(planner->arena, &on->versions, unit->base.version);
    if (!request->version)
        return fail(planner->error, STATUS_UNABLE,
                    "the recipe does not know which %s goes with %s %s; build it alone, with --version",
                    unit->name, on->module, unit->base.version);
    return true;
}

/* A wheel that builds on nothing is only built beside the project's. */
static bool can_go_with(const Recipe *recipe, const Unit *project)
{
    if (recipe->builds_on.recipe)
        return text_equal(recipe->builds_on.recipe, project->name);
    return recipe->makes_wheel && !text_equal(recipe->name, project->name);
}

static bool plan_companion(Planner *planner, const Recipe *recipe, Role role)
{
    Unit *project = planner->unit;
    Planner companion = planner_within(planner, recipe, recipe->name, role);
    Unit *unit = companion.unit;
    if (recipe->builds_on.recipe)
        unit->base = (Base){project->source.version ? project->source.version : "0", project};
    PUSH(planner->arena, &unit->needs, project);
    if (!plan_unit(&companion))
        return false;
    plan_choose(
        planner, "with",
        arena_printf(planner->arena, "%s %s", unit->name, unit->source.version ? unit->source.version : ""),
        role == ROLE_COMPANION ? "--with; it is built once the wheel has passed"
                               : "the board can get no such wheel; it goes among the dependencies");
    return true;
}

static bool plan_each(Planner *planner, const Strings *names, Role role, Strings *seen)
{
    const char *asker = role == ROLE_COMPANION ? "--with" : "sends-along";
    FOR_EACH (name, names) {
        const Recipe *recipe = facts_recipe(planner->facts, *name, planner->error);
        if (!recipe)
            return fail_in(planner->error, "%s", asker);
        if (!can_go_with(recipe, planner->unit))
            return fail(planner->error, STATUS_USAGE, "%s: the recipe %s does not build on %s", asker,
                        recipe->name, planner->unit->name);
        if (strings_contain(seen, recipe->name))
            continue;
        PUSH(planner->arena, seen, recipe->name);
        if (!plan_companion(planner, recipe, role))
            return false;
    }
    return true;
}

bool plan_companions(Planner *planner)
{
    const char *with = planner->request.with;
    Strings names = text_split(planner->arena, with ? with : "", ", "), seen = {0};
    if (!plan_each(planner, &names, ROLE_COMPANION, &seen))
        return false;
    if (!plan_gathers_dependencies(planner->graph->plan))
        return true;
    return plan_each(planner, &planner->unit->settings.dependencies, ROLE_DEPENDENCY, &seen);
}

bool plan_gathers_dependencies(const Plan *plan)
{
    return plan->request.board || (plan->project->target->bare.system && !plan->request.given_wheel);
}
