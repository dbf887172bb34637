#include "build/product/checks.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <unistd.h>

static void enter_bare_root(Build *build, const Root *bare, Strings wheels)
{
    Arena *arena = build->arena;
    const Layout *paths = &build->unit->paths;
    build->sandbox = (Sandbox){
        .root = bare->path,
        .read_only = STRINGS(arena, paths->out, build->unit->target->modules.path),
        .shared = STRINGS(arena, build->temporary, build->run_directory, paths->recipe, paths->shared,
                          paths->bytecode),
    };
    FOR_EACH (file, &paths->model_files)
        PUSH(arena, &build->sandbox.read_only, file->name);
    FOR_EACH (wheel, &wheels)
        PUSH(arena, &build->sandbox.shared, path_parent(arena, *wheel));
}

static bool install_natively(Build *build, const Root *bare, const char *venv, Strings wheels, Error *error)
{
    Arena *arena = build->arena;
    const char *directory = build->temporary;
    if (bare->path)
        enter_bare_root(build, bare, wheels);
    else
        tell_detail(&build->listener, "checking on this system, which also has the build's -dev packages");
    Strings pip = STRINGS(arena, path_join(arena, venv, "bin/python"), "-m", "pip",
                          "--disable-pip-version-check", "install", "--no-cache-dir", "--no-compile");
    strings_extend(arena, &pip, wheels);
    /* First the wheel alone, so that a copy on the system cannot stand in for it; then what it asks for. */
    Strings alone = strings_of(arena, pip.items);
    strings_extend(arena, &alone, STRINGS(arena, "--ignore-installed", "--no-deps"));
    if (bare->path && !build->dependencies.count)
        PUSH(arena, &pip, "--no-index"); /* the install line has to be enough */
    if (build->dependencies.count)
        strings_extend(arena, &pip, STRINGS(arena, "--find-links", build->unit->paths.out));
    if (!build_python(build, build->unit->target->python, "make_venv", STRINGS(arena, venv), error))
        return false;
    if (!build_step(build, "pip install", directory, alone, error))
        return false;
    return build_step(build, "pip dependencies", directory, pip, error);
}

/* By the target's own pip. */
static bool install_emulated(Build *build, const Root *bare, const char *venv, Strings wheels, Error *error)
{
    Arena *arena = build->arena;
    if (!sysroot_link(build, venv, bare->path, error))
        return false;
    build->sandbox.read_only = STRINGS(arena, bare->path, build->unit->target->modules.path);
    Strings argv = python_command(arena, path_join(arena, venv, "bin/python"),
                                  build->unit->paths.python_package, "install_emulated");
    strings_extend(arena, &argv, wheels);
    if (build->dependencies.count)
        strings_extend(arena, &argv, STRINGS(arena, "--", build->unit->paths.out));
    strings_extend(arena, &argv, build->dependencies);
    return build_step(build, "pip install", build->temporary, argv, error);
}

static bool install_and_run(Build *build, Strings wheels, const Steps *steps, off_t *log_start, Error *error)
{
    Arena *arena = build->arena;
    const Unit *unit = build->unit;
    const char *venv = path_join(arena, build->temporary, "venv");
    if (!directory_make(unit->paths.out, error))
        return false;
    Root bare = root_with(arena, unit->target->bare, &build->run_packages, unit->paths.cache);
    if (!build_ensure_root(build, &bare, error))
        return false;
    if (!(unit->target->emulator ? install_emulated : install_natively)(build, &bare, venv, wheels, error))
        return false;
    build->environment = build_environment(build, path_join(arena, venv, "bin"));
    *log_start = lseek(build->log, 0, SEEK_END);
    if (!build_steps(build, build->temporary, steps, error))
        return false;
    return tree_remove(venv, error);
}

bool try_wheels(Build *build, Strings wheels, const Steps *steps, off_t *log_start, Error *error)
{
    Sandbox sandbox = build->sandbox;
    Strings environment = build->environment;
    bool has_passed = install_and_run(build, wheels, steps, log_start, error);
    build->sandbox = sandbox;
    build->environment = environment;
    return has_passed;
}

bool try_wheel(Build *build, const Steps *steps, off_t *log_start, Error *error)
{
    const char *own = wheel_in(build->arena, build->unit->paths.package);
    return try_wheels(build, STRINGS(build->arena, own, base_wheel(build)), steps, log_start, error);
}
