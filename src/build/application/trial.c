/* The packages together, on this machine. */
#include "build/application/application.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <string.h>

/* Beside a laid wheel: with what it has been imported. */
static const char *record_of(const Ensemble *ensemble, const Member *member)
{
    const Build *build = ensemble->handover.build;
    return laid_path(build, arena_printf(build->arena, "%s.tried", member->wheel.digest));
}

static const char *circumstances(const Ensemble *ensemble, const Member *member)
{
    const Build *build = ensemble->handover.build;
    const Target *target = build->unit->target;
    return arena_printf(build->arena, "%s %s %s %s", member_closure(ensemble, member).hex,
                        build->run->python_package.hex, build->unit->features.listed,
                        target->emulated_cpu ? target->emulated_cpu : target->python);
}

static bool is_untried(const Ensemble *ensemble, const Member *member)
{
    Arena *arena = ensemble->handover.build->arena;
    return member->is_usable && member->wheel.path &&
           !text_equal(file_read(arena, record_of(ensemble, member), NULL), circumstances(ensemble, member));
}

bool trial_is_due(const Ensemble *ensemble)
{
    FOR_EACH (member, &ensemble->members)
        if (is_untried(ensemble, member))
            return true;
    return false;
}

static bool enter_venv(const Ensemble *ensemble, const char *venv, Error *error)
{
    Build *build = ensemble->handover.build;
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    const Wheels wheels = ensemble_wheels(ensemble);
    Root bare = root_with(arena, unit->target->bare, &ensemble->handover.packages, unit->paths.cache);
    if (!build_ensure_root(build, &bare, error))
        return false;
    if (unit->target->emulator) {
        build->sandbox.read_only = STRINGS(arena, bare.path);
        if (!sysroot_link(build, venv, bare.path, error))
            return false;
    } else {
        build->sandbox =
            (Sandbox){.root = bare.path, .shared = STRINGS(arena, unit->paths.work, unit->paths.bytecode)};
        if (!build_python(build, unit->target->python, "make_venv", STRINGS(arena, venv, "--without-pip"),
                          error))
            return false;
    }
    if (!wheels_lay(build, &wheels, build->run->plan->facts->resolution.python, "venv", venv, error))
        return false;
    build->environment = build_environment(build, path_join(arena, venv, "bin"));
    return true;
}

static bool run_in_venv(const Ensemble *ensemble, const char *command, Strings arguments, Error *error)
{
    Build *build = ensemble->handover.build;
    const char *venv = path_join(build->arena, build->temporary, "venv");
    Sandbox sandbox = build->sandbox;
    Strings environment = build->environment;
    bool has_run =
        enter_venv(ensemble, venv, error) &&
        build_python(build, path_join(build->arena, venv, "bin/python"), command, arguments, error);
    build->sandbox = sandbox;
    build->environment = environment;
    return has_run && tree_remove(venv, error);
}

bool trial_import(Ensemble *ensemble, Error *error)
{
    Build *build = ensemble->handover.build;
    Arena *arena = build->arena;
    bool is_emulated = build->unit->target->emulator;
    const char *report = path_join(arena, build->temporary, "imported");
    Strings arguments = STRINGS(arena, report);
    FOR_EACH (member, &ensemble->members)
        if (is_untried(ensemble, member))
            PUSH(arena, &arguments, member_to_try(arena, member, !build->unit->target->is_this_machine));
    if (!run_in_venv(ensemble, "try_packages", arguments, error))
        return false;
    Strings lines = file_read_lines(arena, report);
    if (lines.count + 1 != arguments.count)
        return fail(error, STATUS_FAILED, "the packages could not be tried; see %s", build->log_path);
    ensemble_take_verdicts(ensemble, &lines, is_emulated ? "under emulation" : "on this machine");
    FOR_EACH (member, &ensemble->members)
        if (is_untried(ensemble, member) &&
            !file_write(record_of(ensemble, member), circumstances(ensemble, member), error))
            return false;
    return true;
}

bool trial_run_script(Ensemble *ensemble, Error *error)
{
    Build *build = ensemble->handover.build;
    Strings arguments;
    return script_prepare_here(&ensemble->handover, &arguments, error) &&
           run_in_venv(ensemble, "measure_script", arguments, error) && script_judge_here(build, error);
}

void trial_tidy(const Ensemble *ensemble)
{
    const Build *build = ensemble->handover.build;
    Arena *arena = build->arena;
    Strings kept = STRINGS(arena, board_pip(ensemble).digest), names = {0};
    FOR_EACH (member, &ensemble->members)
        strings_extend(arena, &kept, STRINGS(arena, member->wheel.digest));
    FOR_EACH (package, &build->run->plan->facts->resolution.packages)
        if (!package->is_wanted)
            strings_extend(arena, &kept, STRINGS(arena, package_wheel(build, package).digest));
    directory_list(arena, laid_path(build, ""), &names);
    FOR_EACH (name, &names)
        if (!strings_contain(&kept, arena_copy(arena, *name, strcspn(*name, "."))))
            tree_remove(laid_path(build, *name), &(Error){0});
}
