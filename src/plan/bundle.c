/* A wheel for another system carries the libraries that it needs, so that pip alone can install it. */
#include "plan/planner.h"

#include "base/path.h"
#include "machine/distro/names.h"

Strings bundle_packages(Arena *arena)
{
    return STRINGS(arena, "patchelf", ELF_READER_PACKAGE, package_with_module(arena, "wheel"));
}

/* This machine has the libraries that it has just built against. */
bool plan_bundles(const Planner *planner)
{
    const char *asked = planner->request.bundle;
    if (!unit_product(planner->unit, PRODUCT_WHEEL) || planner->request.manylinux)
        return false;
    bool is_for_elsewhere = planner->unit->target->tools.system || planner->graph->plan->request.board;
    return text_equal(asked, "on") || (!text_equal(asked, "off") && is_for_elsewhere);
}

static Strings bundling_step(Arena *arena, const Unit *unit)
{
    const Layout *paths = &unit->paths;
    Strings words =
        python_command(arena, unit_system_python(arena, unit), paths->python_package, "bundle_libraries");
    PUSH(arena, &words, paths->package);
    strings_extend(arena, &words, unit_elf_target(arena, unit));
    if (paths->base)
        PUSH(arena, &words, arena_printf(arena, "--base=%s", paths->base));
    Units linked = linked_libraries(arena, unit);
    FOR_EACH (library, &linked)
        PUSH(arena, &words,
             arena_printf(arena, "--linked=%s=%s", (*library)->name, (*library)->paths.source));
    return words;
}

bool plan_bundle(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    Deliverable *wheel = (Deliverable *)unit_product(unit, PRODUCT_WHEEL);
    bool is_asked = text_equal(planner->request.bundle, "on");
    if (is_asked && !wheel)
        return fail(planner->error, STATUS_USAGE, "--bundle puts libraries into a wheel, and none is made");
    if (is_asked && planner->request.manylinux)
        return fail(planner->error, STATUS_USAGE,
                    "--manylinux bundles the libraries too; leave --bundle out");
    if (!plan_bundles(planner))
        return true;
    PUSH(arena, &wheel->package, bundling_step(arena, unit));
    if (!unit->target->tools.system)
        strings_merge(arena, &unit->prerequisites.packages, bundle_packages(arena));
    plan_choose(planner, "bundle", "the shared libraries go into the wheel",
                is_asked ? "--bundle on" : "it is for another system; --bundle off leaves them to the board");
    return true;
}
