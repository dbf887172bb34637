/* Whether somebody else's wheel or package would spare the build. */
#include "plan/planner.h"

static bool is_own_source(const Request *request)
{
    return request->source && !text_equal(request->source, "debian") &&
           !text_equal(request->source, "upstream");
}

static bool has_supplier(const Unit *unit, const char *supplier)
{
    FOR_EACH (wheel, &unit->ready_wheels)
        if (text_equal(wheel->supplier, supplier))
            return true;
    return false;
}

bool plan_ready_wheels(Planner *planner)
{
    Unit *unit = planner->unit;
    const char *products = planner->request.products;
    if (is_own_source(&planner->request) || (products && !text_equal(products, "wheel")))
        return true;
    FOR_EACH (wheel, &planner->unit->recipe->ready_wheels) {
        if (has_supplier(unit, wheel->supplier) || !plan_holds(planner, &wheel->when))
            continue;
        ReadyWheel named = *wheel;
        if (!plan_expand(planner, &named.name))
            return false;
        PUSH(planner->arena, &unit->ready_wheels, named);
    }
    return true;
}

/* The other goals, and the optional features that are on because somebody chose them. */
static Strings wishes(Arena *arena, const Plan *plan, const Unit *unit)
{
    const Request *request = &plan->request;
    bool has_preset = unit->features.preset && !text_equal(unit->features.preset->name, USUAL_PRESET);
    Strings wished = {0};
    FOR_EACH (feature, &unit->recipe->features) {
        if (feature->by_default || !strings_contain(&unit->features.enabled, feature->name))
            continue;
        if (has_preset || feature_is_named(request, unit->target, feature->name))
            PUSH(arena, &wished, feature->name);
    }
    FOR_EACH (goal, &plan->goals)
        if (*goal != unit)
            PUSH(arena, &wished, (*goal)->name);
    return wished;
}

/* NULL if it suits them. Nobody has built it for a Python that its source does not allow. */
static const char *unmet_need(Arena *arena, const Unit *unit, const ReadyWheel *wheel, const Settings *tools)
{
    Requirements needs = {0};
    FOR_EACH (need, &wheel->requirements)
        PUSH(arena, &needs, *need);
    FOR_EACH (need, &unit->settings.requirements)
        if (text_equal(need->tool, "python"))
            PUSH(arena, &needs, (Requirement){need->tool, need->versions, NULL});
    Requirements unmet = requirements_unmet(arena, &needs, tools);
    return unmet.count ? requirement_complaint(arena, unmet.items, tools) : NULL;
}

static const char *described(Arena *arena, const Recipe *recipe, const char *name)
{
    const char *description =
        node_text(node_get(node_get(&recipe->document, "features"), name), "description");
    return description ? arena_printf(arena, "%s (%s)", name, description) : name;
}

/* NULL if there are none. */
static const char *those_among(Arena *arena, const Unit *unit, const Strings *names, const Strings *others)
{
    Strings common = {0};
    FOR_EACH (name, names)
        if (strings_contain(others, *name))
            PUSH(arena, &common, described(arena, unit->recipe, *name));
    return common.count ? strings_join(arena, &common, ", ") : NULL;
}

static bool is_for_musl(const Target *target)
{
    return target->has_musl || (target->profile && target->profile->has_musl);
}

static const char *verdict(Arena *arena, const Plan *plan, const Unit *unit, const ReadyWheel *wheel,
                           const Settings *tools)
{
    if (wheel->flaw)
        return arena_printf(arena, "would not do: %s", wheel->flaw);
    FOR_EACH (each, &wheel->requirements)
        if (text_equal(each->tool, "glibc") && is_for_musl(unit->target))
            return "would not do: it needs glibc, and this system has musl";
    const char *need = unmet_need(arena, unit, wheel, tools);
    if (need)
        return arena_printf(arena, "would not do: it %s", need);
    Strings wished = wishes(arena, plan, unit);
    const char *missed = those_among(arena, unit, &wished, &wheel->has_not);
    if (missed)
        return arena_printf(arena, "would not do: it lacks %s", missed);
    Strings doubtful = strings_without(arena, &wished, &wheel->has);
    if (doubtful.count)
        return arena_printf(arena, "might do, but is not known to have %s",
                            strings_join(arena, &doubtful, ", "));
    if (plan->request.variables.count)
        return "might do, but was not built with your --set";
    const char *lesser = those_among(arena, unit, &unit->features.enabled, &wheel->has_not);
    if (lesser)
        return arena_printf(arena, "would do, and needs no build, unless you need %s", lesser);
    return "would do, and needs no build";
}

void plan_weigh_ready_wheels(Arena *arena, const Plan *plan, const Unit *unit, const Settings *tools,
                             Remarks *remarks)
{
    const Target *target = unit->target;
    const Settings unknown = {0};
    /* This machine's tools say nothing of another system. */
    if (!target_is_host(target)) {
        const SystemSuite *suite = target->suite ? system_suite(target->system, target->suite) : NULL;
        tools = suite ? &suite->tools : &unknown;
    }
    FOR_EACH (wheel, &unit->ready_wheels)
        PUSH(arena, &remarks->advice,
             arena_printf(arena, "%s %s", wheel->name, verdict(arena, plan, unit, wheel, tools)));
}
