#include "plan/planner.h"

static bool agrees(int wanted, bool fact)
{
    return wanted < 0 || wanted == fact;
}

static bool is_unset_or(const char *wanted, const char *fact)
{
    return !wanted || text_equal(wanted, fact);
}

static bool is_empty_or_has(const Strings *wanted, const char *fact)
{
    return !wanted->count || strings_contain(wanted, fact);
}

static bool holds_for_target(const Planner *planner, const Condition *condition)
{
    const Facts *facts = planner->facts;
    const Target *target = planner->unit->target;
    const Strings *cpu = target->profile ? &target->profile->cpu_features : &facts->host.cpu.features;
    bool is_directory = target->sysroot.path && !target->sysroot.system;
    if (!is_empty_or_has(&condition->isas, target->isa))
        return false;
    if (!is_empty_or_has(&condition->jetpacks, facts->host.software.jetpack))
        return false;
    if (!is_empty_or_has(&condition->suites, target->suite))
        return false;
    if (!agrees(condition->gpu, target->profile && target->profile->gpu))
        return false;
    if (!agrees(condition->private_system, target->tools.system))
        return false;
    if (condition->cpu_has && !strings_contain(cpu, condition->cpu_has))
        return false;
    if (condition->cpu_lacks && strings_contain(cpu, condition->cpu_lacks))
        return false;
    if (condition->sysroot_lacks &&
        (!is_directory || strings_contain(&facts->sysroot.libraries, condition->sysroot_lacks)))
        return false;
    return is_unset_or(condition->float_abi, target->float_abi) && agrees(condition->cross, target->is_cross);
}

static bool holds_for_source(const Source *source, const Condition *condition)
{
    if (!is_unset_or(condition->tree, source->is_debians ? "debian" : "upstream"))
        return false;
    if (!agrees(condition->other_suite, source->is_on_other_suite))
        return false;
    return version_within(source->version ? source->version : "0", condition->versions);
}

static bool holds_for_features(const Strings *enabled, const Condition *condition)
{
    FOR_EACH (feature, &condition->with)
        if (!strings_contain(enabled, *feature))
            return false;
    FOR_EACH (feature, &condition->without)
        if (strings_contain(enabled, *feature))
            return false;
    return true;
}

static bool has_switch(const FeatureSwitches *switches, const char *name)
{
    FOR_EACH (each, switches)
        if (text_equal(each->name, name))
            return true;
    return false;
}

bool feature_is_named(const Request *request, const Target *target, const char *name)
{
    return has_switch(&request->features, name) ||
           (target->profile && has_switch(&target->profile->features, name));
}

static bool holds_for_user(const Planner *planner, const Condition *condition)
{
    FOR_EACH (feature, &condition->undecided)
        if (feature_is_named(&planner->plan->request, planner->unit->target, *feature))
            return false;
    return agrees(condition->helpers, planner->request.helpers);
}

static bool holds_for_base(const Planner *planner, const Condition *condition)
{
    const Base *base = &planner->unit->base;
    const Strings *features = base->unit ? &base->unit->features.enabled : &planner->facts->base.features;
    FOR_EACH (feature, &condition->base_with)
        if (!strings_contain(features, *feature))
            return false;
    return true;
}

static bool is_used_by_a_package(const Planner *planner)
{
    const char *id = planner->unit->name;
    FOR_EACH (package, &planner->facts->resolution.packages)
        if (strings_contain(&package->needs, id) || strings_contain(&package->built_with, id))
            return true;
    return false;
}

/* A C++ program or another package may use any part of the result. */
static bool serves_only_models(const Planner *planner)
{
    return planner->request.models.count && !planner->plan->request.with &&
           !unit_product(planner->unit, PRODUCT_ARCHIVE) && !is_used_by_a_package(planner);
}

bool plan_holds(const Planner *planner, const Condition *condition)
{
    const Unit *unit = planner->unit;
    if (!holds_for_target(planner, condition) || !holds_for_source(&unit->source, condition))
        return false;
    if (!holds_for_features(&unit->features.enabled, condition))
        return false;
    if (!holds_for_user(planner, condition) || !holds_for_base(planner, condition))
        return false;
    if (!is_unset_or(condition->compiler, unit->compiler ? unit->compiler->name : NULL))
        return false;
    if (!agrees(condition->only_models, serves_only_models(planner)))
        return false;
    bool makes_wheel = unit_product(unit, PRODUCT_WHEEL);
    if (!agrees(condition->wheel, makes_wheel) ||
        !agrees(condition->bundled, makes_wheel && plan_bundles(planner)))
        return false;
    return agrees(condition->own_libraries, unit_has_libraries(unit));
}
