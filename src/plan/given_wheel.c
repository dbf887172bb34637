/* `armbuild verify WHEEL` is a unit that starts at its last stage. */
#include "plan/planner.h"

#include "machine/distro/names.h"

/* A private system has the libraries of the default features, and the wheel may have had others. */
static bool knows_its_packages(const Planner *planner)
{
    const Root *bare = &planner->unit->target->bare;
    const char *theirs = planner->facts->wheel.system, *system, *suite;
    return theirs && system_name_split(planner->arena, theirs, &system, &suite) && bare->system &&
           text_equal(suite, bare->suite);
}

/* Nothing that only a build needs may stand in the way. A private root stays a build's, to be shared. */
static void keep_to_checking(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Target *target = unit->target;
    Prerequisites *needed = &unit->prerequisites;
    unit->settings.requirements = (Requirements){0};
    unit->settings.python_modules = (Strings){0};
    unit->settings.cost_tables.count = 0;
    unit->disk_kib = 0;
    if (target->tools.system)
        return;
    unit->settings.build_packages = (Strings){0};
    needed->packages = STRINGS(arena, ELF_READER_PACKAGE);
    needed->programs = STRINGS(arena, target->emulator ? target->emulator : "readelf",
                               target->sysroot.system ? ROOT_BOOTSTRAP_PROGRAM : NULL);
}

bool plan_given_wheel(Planner *planner)
{
    Unit *unit = planner->unit;
    const WheelFacts *wheel = &planner->facts->wheel;
    unit->build_system = build_system_named(planner->arena, &planner->facts->build_systems, unit->recipe,
                                            unit->recipe->driver, planner->error);
    if (!unit->build_system || !plan_products(planner) || !plan_source(planner))
        return false;
    unit->source.is_debians = true;
    if (!plan_layout(planner) || !plan_features(planner))
        return false;
    unit->features.listed = wheel->features ? wheel->features : "unknown";
    if (!plan_settings(planner) || !plan_prerequisites(planner) || !plan_roots(planner))
        return false;
    keep_to_checking(planner);

    unit->stages[STAGE_SYSTEM] = unit->stages[STAGE_VERIFY] = true;
    unit->products.items[0].kind = PRODUCT_GIVEN_WHEEL;
    if (knows_its_packages(planner))
        planner->target->bare.packages = wheel->run_packages;
    return true;
}
