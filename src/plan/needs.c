/* A unit's edges. What it needs is a goal in turn, shared by all that need it. */
#include "plan/planner.h"

/* Of a private system, only its file can tell before it has been made. Of a directory, nothing is known. */
static bool system_has(const Planner *planner, const Setting *package_and_oldest)
{
    const Target *target = planner->target;
    if (target_is_host(target))
        return facts_has_package(planner->facts, package_and_oldest);
    const char *version = system_package_version(target->system, target->suite, package_and_oldest->name);
    return target->bare.system && version && version_compare(version, package_and_oldest->value) >= 0;
}

static bool is_installed(const Planner *planner, const Recipe *library)
{
    FOR_EACH (package, &library->instead_of)
        if (!system_has(planner, package))
            return false;
    return library->instead_of.count > 0;
}

static void add_need(Planner *planner, NeedKind kind, const Unit *needed)
{
    PUSH(planner->arena, &planner->unit->needs, (Need){kind, needed});
    if (kind == NEED_LINKS)
        strings_merge(planner->arena, &planner->unit->replaced, needed->replaced);
}

static const Unit *plan_library(Planner *planner, const Recipe *recipe, NeedKind kind, const Unit *after)
{
    Goal goal =
        goal_within(planner, recipe, PRODUCT_LIBRARY, kind == NEED_RUNS ? "-native" : planner->goal->suffix);
    goal.end = planner->goal->end > STAGE_PREPARE ? STAGE_COUNT : 0;
    goal.after = after;
    if (kind == NEED_RUNS) {
        goal.target = planner->target->builder;
        goal.options.toolchain = goal.options.helpers = NULL;
    }
    return unit_for(&goal);
}

/* Leaves in `after` what the next library is built with. */
static bool need_library(Planner *planner, const char *name, NeedKind kind, const Unit **after)
{
    const Recipe *own = planner->unit->recipe;
    const Recipe *recipe =
        text_equal(name, own->name) ? own : facts_recipe(planner->facts, name, planner->error);
    if (!recipe)
        return fail_in(planner->error, "%s: needs", own->document.file);
    if (kind == NEED_LINKS && is_installed(planner, recipe))
        return true;
    if (kind == NEED_LINKS)
        FOR_EACH (package, &recipe->instead_of)
            strings_add_new(planner->arena, &planner->unit->replaced, package->name);
    kind = recipe->shares_source ? NEED_RUNS : kind;
    const Unit *needed = plan_library(planner, recipe, kind, *after);
    if (!needed)
        return fail_in(planner->error, "the library %s", recipe->name);
    add_need(planner, kind, needed);
    if (own->chains_libraries)
        *after = needed;
    return true;
}

bool plan_build_needs(Planner *planner)
{
    Arena *arena = planner->arena;
    const Unit *unit = planner->unit, *for_tools = planner->goal->after, *for_libraries = NULL;
    Additions wanted = {0};
    bool has_other_suites = false; /* the recipe has an answer to a suite that its source was not made for */
    FOR_EACH (rule, &unit->recipe->rules) {
        if (!plan_holds(planner, &rule->when))
            continue;
        has_other_suites |= rule->when.other_suite == 1 && rule->additions.libraries.count;
        plan_add(arena, &wanted, &rule->additions);
    }
    plan_add(arena, &wanted, &unit->settings);
    if (planner->goal->after)
        add_need(planner, NEED_LINKS, planner->goal->after);
    FOR_EACH (name, &wanted.tools)
        if (!need_library(planner, *name, NEED_RUNS, &for_tools))
            return false;
    FOR_EACH (name, &wanted.libraries)
        if (!need_library(planner, *name, NEED_LINKS, &for_libraries))
            return false;
    Units linked = unit_linked_libraries(arena, unit);
    Strings names = unit_names(arena, &linked);
    if (names.count)
        plan_choose(planner, "libraries", strings_join(arena, &names, " "),
                    "they are built first, and linked statically");
    if (unit->source.is_on_other_suite && !has_other_suites)
        plan_refuse_other_suite(planner);
    return true;
}

const Unit *plan_wheel_beside(Planner *planner, const char *name, const char *key, const char *out,
                              const char *reason)
{
    const Recipe *recipe = facts_recipe(planner->facts, name, planner->error);
    if (!recipe) {
        error_add_context(planner->error, "%s", key);
        return NULL;
    }
    const char *base = recipe->builds_on.recipe;
    if (text_equal(recipe->name, planner->unit->name) || (base && !plan_find(planner->plan, base))) {
        error_set(planner->error, STATUS_USAGE, "%s: the recipe %s does not build on %s", key, recipe->name,
                  planner->unit->name);
        return NULL;
    }
    Goal goal = goal_within(planner, recipe, PRODUCT_WHEEL, "");
    goal.end = planner->goal->end == STAGE_COUNT ? STAGE_COUNT : 0;
    goal.options.out = out;
    goal.options.bundle = planner->request.bundle;
    const Unit *unit = unit_for(&goal);
    if (unit)
        plan_choose(planner, "with",
                    arena_printf(planner->arena, "%s %s", unit->name,
                                 unit->source.version ? unit->source.version : ""),
                    reason);
    return unit;
}

bool plan_run_time_needs(Planner *planner)
{
    Arena *arena = planner->arena;
    Strings goals = request_further_goals(arena, &planner->plan->request);
    Strings names = strings_without(arena, &planner->unit->settings.dependencies, &goals);
    if (!plan_gathers_dependencies(planner->plan))
        return true;
    const char *out = arena_printf(arena, "%s/" SENT_ALONG_DIRECTORY, planner->unit->paths.work);
    FOR_EACH (name, &names) {
        const Unit *needed =
            plan_wheel_beside(planner, *name, "sends-along", out,
                              "the board can get no such wheel; it goes among the dependencies");
        if (!needed)
            return false;
        add_need(planner, NEED_IMPORTS, needed);
    }
    return true;
}
