/* From a goal to its unit. */
#include "plan/planner.h"

void plan_choose(Planner *planner, const char *topic, const char *value, const char *reason)
{
    PUSH(planner->arena, &planner->remarks.choices, (Choice){topic, value, reason});
}

static const char *of_unit(Arena *arena, const Unit *unit, const char *remark)
{
    return unit->label ? arena_printf(arena, "%s: %s", unit->label, remark) : remark;
}

void remarks_add_obstacle(Arena *arena, Remarks *remarks, const Unit *unit, const char *obstacle)
{
    strings_add_new(arena, &remarks->obstacles, of_unit(arena, unit, obstacle));
}

static void pass_remarks_on(const Planner *planner)
{
    Arena *arena = planner->arena;
    Remarks *all = &planner->plan->remarks;
    FOR_EACH (warning, &planner->remarks.warnings)
        PUSH(arena, &all->warnings, of_unit(arena, planner->unit, *warning));
    FOR_EACH (obstacle, &planner->remarks.obstacles)
        remarks_add_obstacle(arena, all, planner->unit, *obstacle);
    /* The other units' choices follow from these. */
    if (!planner->goal->asker)
        FOR_EACH (choice, &planner->remarks.choices)
            PUSH(arena, &all->choices, *choice);
}

static bool choose_driver(Planner *planner)
{
    Unit *unit = planner->unit;
    const char *name = unit->recipe->driver;
    FOR_EACH (rule, &unit->recipe->rules)
        if (rule->driver && plan_holds(planner, &rule->when)) {
            name = rule->driver;
            plan_choose(planner, "driver", name, rule->reason);
        }
    unit->build_system = build_system_named(planner->arena, &planner->facts->build_systems, unit->recipe,
                                            name, planner->error);
    if (!unit->build_system)
        return false;
    if (unit->only && !unit->build_system->has_targets)
        return fail(planner->error, STATUS_USAGE, "%s builds all or nothing; leave --target out",
                    unit->build_system->title);
    return true;
}

static bool follow_recipe(Planner *planner)
{
    static bool (*const steps[])(Planner *) = {plan_products,           plan_base,        plan_source,
                                               choose_driver,           plan_layout,      plan_features,
                                               plan_submodules,         plan_build_needs, plan_settings,
                                               plan_prerequisites,      plan_modules,     plan_roots,
                                               plan_check_project_file, plan_remarks,     plan_ready_wheels};
    for (StageId stage = 0; stage < planner->goal->end; stage++)
        planner->unit->stages[stage] = true;
    for (size_t i = 0; i < COUNT(steps); i++)
        if (!steps[i](planner))
            return false;
    return true;
}

bool plan_goal(Planner *planner, const Goal *goal)
{
    Arena *arena = planner->arena;
    const Request *options = &goal->options;
    *planner = (Planner){
        .arena = arena,
        .facts = planner->facts,
        .goal = goal,
        .plan = planner->plan,
        .error = planner->error,
        .unit = arena_alloc(arena, sizeof(Unit)),
        .target = arena_alloc(arena, sizeof(Target)),
        .request = *options,
        .mirror = options->mirror,
    };
    *planner->target = *goal->target;
    *planner->unit = (Unit){
        .name = goal->name,
        .label = goal->asker ? goal->name : NULL,
        .package = goal->package,
        .recipe = goal->recipe,
        .target = planner->target,
        .given = {options->variables, options->version},
        .only = options->target,
        .disk_kib = goal->recipe->disk_kib,
    };
    if (!(options->command.count      ? plan_command
          : options->application.name ? plan_application
          : options->given_wheel      ? plan_given_wheel
                                      : follow_recipe)(planner))
        return false;
    PUSH(arena, &planner->plan->units, planner->unit);
    if (!plan_run_time_needs(planner))
        return false;
    pass_remarks_on(planner);
    return true;
}

/* The target is the first goal's. The source and the settings are not. */
Goal goal_named(const Planner *asker, const Recipe *recipe, ProductKind kind, const char *name,
                const Unit *leader)
{
    Arena *arena = asker->arena;
    const Planner *first = asker;
    while (first->goal->asker)
        first = first->goal->asker;
    Request options = {
        .mirror = first->mirror,
        .python = asker->request.python,
        .toolchain = asker->request.toolchain,
        .helpers = asker->request.helpers,
        .workdir = arena_printf(arena, "%s/" UNITS_DIRECTORY "/%s", first->unit->paths.work, name),
        .cache_home = asker->request.cache_home,
    };
    FOR_EACH (own, &recipe->features)
        if (leader && recipe_feature(leader->recipe, own->name))
            PUSH(arena, &options.features,
                 (FeatureSwitch){own->name, strings_contain(&leader->features.enabled, own->name)});
    return (Goal){.recipe = recipe,
                  .name = name,
                  .suffix = "",
                  .kind = kind,
                  .target = asker->goal->target,
                  .options = options,
                  .leader = leader,
                  .source = &asker->facts->source,
                  .asker = asker};
}

Goal goal_within(const Planner *asker, const Recipe *recipe, ProductKind kind, const char *suffix)
{
    Goal goal = goal_named(asker, recipe, kind, arena_printf(asker->arena, "%s%s", recipe->name, suffix),
                           asker->goal->leader ? asker->goal->leader : asker->unit);
    goal.suffix = suffix;
    return goal;
}

const Unit *plan_find(const Plan *plan, const char *name)
{
    FOR_EACH (unit, &plan->units)
        if (text_equal((*unit)->name, name))
            return *unit;
    return NULL;
}

static bool check_no_loop(const Goal *goal)
{
    const char *chain = goal->name;
    for (const Planner *asker = goal->asker; asker; asker = asker->goal->asker) {
        chain = arena_printf(asker->arena, "%s -> %s", asker->unit->name, chain);
        if (text_equal(asker->unit->name, goal->name))
            return fail(asker->error, STATUS_USAGE, "`needs` runs in a loop: %s", chain);
    }
    return true;
}

const Unit *unit_for(const Goal *goal)
{
    Planner planner = *goal->asker;
    const Unit *unit = plan_find(planner.plan, goal->name);
    if (unit && unit->products.items[0].kind == goal->kind)
        return unit;
    return check_no_loop(goal) && plan_goal(&planner, goal) ? planner.unit : NULL;
}
