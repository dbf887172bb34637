/* From a request to its goals. */
#include "plan/planner.h"

#include "base/path.h"

static StageId end_of(const Request *request)
{
    StageId end = STAGE_COUNT;
    for (StageId stage = 0; stage < STAGE_COUNT; stage++)
        if (text_equal(request->until, stage_name(stage)))
            end = stage + 1;
    return request->target && end > STAGE_PACKAGE ? STAGE_PACKAGE : end;
}

/* It takes the options, and its work directory holds those of all the others. */
static Goal first_goal(Arena *arena, const Plan *plan)
{
    const Recipe *recipe = plan->facts->recipe;
    Goal goal = {
        .recipe = recipe,
        .name = recipe->name,
        .suffix = "",
        .kind = product_of_recipe(recipe),
        .target = plan->target,
        .options = plan->request,
        .source = &plan->facts->source,
        .misfits = plan->facts->source.misfits,
        .end = end_of(&plan->request),
    };
    if (!goal.options.out)
        goal.options.out = path_join(arena, goal.options.current_directory, "armbuild-out");
    return goal;
}

static bool plan_further_goals(Planner *first)
{
    Plan *plan = first->plan;
    Strings names = request_further_goals(first->arena, &plan->request);
    first->remarks = plan->remarks;
    FOR_EACH (name, &names) {
        const Unit *unit = plan_wheel_beside(first, *name, "--with", first->unit->paths.out, "--with");
        if (!unit)
            return false;
        PUSH(first->arena, &plan->goals, unit);
    }
    plan->remarks.choices = first->remarks.choices;
    return true;
}

bool plan_graph(Arena *arena, const Request *request, const Facts *facts, Plan *plan, Error *error)
{
    *plan = (Plan){.request = *request, .facts = facts};
    Planner planner = {.arena = arena, .facts = facts, .plan = plan, .error = error, .request = *request};
    plan->target = plan_target(&planner);
    if (!plan->target)
        return false;
    plan->remarks = planner.remarks;
    const Goal goal = first_goal(arena, plan);
    if (!plan_goal(&planner, &goal))
        return false;
    PUSH(arena, &plan->goals, planner.unit);
    plan->paths = &planner.unit->paths;
    return request->application.name ? plan_packages(&planner) : plan_further_goals(&planner);
}

bool plan_make(Arena *arena, const Request *request, const Facts *facts, Plan *plan, Error *error)
{
    return plan_graph(arena, request, facts, plan, error) && plan_fit(arena, plan, error);
}

bool plan_is_application(const Plan *plan)
{
    return plan->request.application.name;
}

bool plan_has_goal(const Plan *plan, const Unit *unit)
{
    FOR_EACH (goal, &plan->goals)
        if (text_equal((*goal)->name, unit->name))
            return true;
    return false;
}

bool plan_gathers_dependencies(const Plan *plan)
{
    if (plan->request.application.name)
        return false;
    return plan->request.board || (plan->target->bare.system && !plan->request.given_wheel);
}

bool plan_installs_into_its_python(const Plan *plan)
{
    const Application *application = &plan->request.application;
    return application->installs && !plan->request.board &&
           (!application->venv || path_below(plan->target->python, application->venv));
}
