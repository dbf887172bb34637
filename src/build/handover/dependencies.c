#include "build/handover/handover.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/product/checks.h"

#define GATHERED_FACT "dependencies of"

static const char *published(const Build *build)
{
    return path_join(build->arena, build->unit->paths.out, DEPENDENCIES_DIRECTORY);
}

static Strings built_wheels(const Handover *handover)
{
    Strings wheels = {0};
    strings_extend(handover->build->arena, &wheels, handover->wheels);
    strings_extend(handover->build->arena, &wheels, handover->sent_along);
    return wheels;
}

/* Only a private root of the board's own suite has the board's Python and glibc. */
static Strings python_option(const Build *build)
{
    const Unit *unit = build->unit;
    if (text_equal(unit->paths.python, unit->paths.native_python) || unit->target->tools.system)
        return (Strings){0};
    return STRINGS(build->arena, arena_printf(build->arena, "--python=%s", unit->paths.python));
}

static const char *gathered_for(const Handover *handover)
{
    Arena *arena = handover->build->arena;
    Strings parts = {0}, wheels = built_wheels(handover);
    strings_extend(arena, &parts, handover->packages);
    strings_extend(arena, &parts, python_option(handover->build));
    FOR_EACH (wheel, &wheels)
        PUSH(arena, &parts, arena_strdup(arena, digest_file_if_any(*wheel).hex));
    return arena_strdup(arena, digest_strings(parts).hex);
}

bool dependencies_are_current(const Handover *handover)
{
    const Build *build = handover->build;
    const char *own = work_path(build, DEPENDENCIES_DIRECTORY);
    Strings names;
    if (!directory_list(build->arena, own, &names))
        return false;
    FOR_EACH (name, &names)
        if (file_size(path_join(build->arena, published(build), *name)) !=
            file_size(path_join(build->arena, own, *name)))
            return false;
    return text_equal(workdir_fact(&build->workdir, GATHERED_FACT), gathered_for(handover));
}

/* From the system in which the wheels were checked, so they are the versions that have been run. */
static bool run_script(const Handover *handover, const char *directory, const char *report, Error *error)
{
    Build *build = handover->build;
    Arena *arena = build->arena;
    const Target *target = build->unit->target;
    Root bare = root_with(arena, target->bare, &handover->packages, build->unit->paths.cache);
    if (!build_ensure_root(build, &bare, error))
        return false;
    Strings arguments =
        STRINGS(arena, arena_printf(arena, "--earlier=%s", published(build)), directory, report,
                target->machine, bare.path ? bare.path : "", strings_join(arena, &handover->packages, ","));
    strings_extend(arena, &arguments, built_wheels(handover));
    strings_extend(arena, &arguments, python_option(build));
    if (bare.path)
        PUSH(arena, &build->sandbox.read_only, bare.path);
    return build_python(build, build->unit->paths.native_python, "dependency_wheels", arguments, error);
}

bool dependencies_gather(const Handover *handover, Error *error)
{
    Build *build = handover->build;
    Arena *arena = build->arena;
    const char *own = work_path(build, DEPENDENCIES_DIRECTORY);
    const char *report = path_join(arena, build->temporary, "not-found");
    if (!workdir_set_fact(&build->workdir, GATHERED_FACT, "", error) || !tree_empty(own, error))
        return false;
    if (!run_script(handover, own, report, error))
        return false;
    FOR_EACH (wheel, &handover->sent_along)
        if (!file_copy(*wheel, path_join(arena, own, path_base(*wheel)), error))
            return false;
    if (!tree_copy(own, published(build), error) || !file_system_sync(published(build), error) ||
        !file_system_sync(own, error))
        return false;
    Strings missing = file_read_lines(arena, report);
    if (missing.count)
        tell_text(&build->listener, EVENT_WARNING,
                  "no wheel for this board was found of %s. The board can have that from apt; or build it: "
                  "NumPy with --with numpy, and any other with `armbuild build wheel`. If the network was "
                  "down, give the same command again",
                  strings_join(arena, &missing, ", "));
    /* pip says the same of an index that lacks a wheel as of one that is down, so the next run asks again. */
    return missing.count || workdir_set_fact(&build->workdir, GATHERED_FACT, gathered_for(handover), error);
}
