/* A wheel for another system carries the libraries that it needs, so that pip alone can install it. */
#include "plan/planner.h"

#include "machine/distro/names.h"

/* This machine has the libraries that it has just built against. */
bool plan_bundles(const Planner *planner)
{
    const char *asked = planner->request.bundle;
    if (planner->request.manylinux)
        return false;
    bool is_for_elsewhere = planner->unit->target->tools.system || planner->plan->request.board;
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
    Units linked = unit_linked_libraries(arena, unit);
    FOR_EACH (library, &linked)
        PUSH(arena, &words,
             arena_printf(arena, "--linked=%s=%s/" LICENCES_DIRECTORY "/%s", (*library)->name,
                          paths->libraries, (*library)->name));
    return words;
}

static bool add_manylinux_step(Planner *planner, Deliverable *wheel)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const char *policy = planner->request.manylinux;
    if (!target_is_host(unit->target))
        return fail(planner->error, STATUS_USAGE,
                    "auditwheel cannot repair a wheel for another machine or system; leave --manylinux out");
    if (!planner->request.python)
        return fail(planner->error, STATUS_USAGE,
                    "--manylinux needs auditwheel, which comes from pip; give a venv's --python");
    if (text_equal(planner->request.bundle, "on"))
        return fail(planner->error, STATUS_USAGE,
                    "--manylinux bundles the libraries too; leave --bundle out");
    Strings step =
        python_command(arena, unit->paths.native_python, unit->paths.python_package, "repair_wheel");
    strings_extend(arena, &step, STRINGS(arena, policy, unit->paths.package));
    PUSH(arena, &wheel->package, step);
    strings_add_new(arena, &unit->settings.python_modules, "auditwheel");
    strings_add_new(arena, &unit->settings.build_packages, "patchelf");
    plan_choose(planner, "tag", policy, "--manylinux; auditwheel bundles the libraries");
    return true;
}

bool plan_bundle(Planner *planner, Deliverable *wheel)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    Strings packages = STRINGS(arena, "patchelf", ELF_READER_PACKAGE, package_with_module(arena, "wheel"));
    /* The checks and the packing use them too. */
    strings_merge(arena, &unit->prerequisites.in_root, packages);
    if (planner->request.manylinux)
        return add_manylinux_step(planner, wheel);
    if (!plan_bundles(planner))
        return true;
    PUSH(arena, &wheel->package, bundling_step(arena, unit));
    if (!unit->target->tools.system)
        strings_merge(arena, &unit->prerequisites.packages, packages);
    plan_choose(planner, "bundle", "the shared libraries go into the wheel",
                text_equal(planner->request.bundle, "on")
                    ? "--bundle on"
                    : "it is for another system; --bundle off leaves them to the board");
    return true;
}
