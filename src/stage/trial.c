/* Installs the wheel where nothing of the build can be seen, and runs the recipe's checks on it. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <unistd.h>

static bool enter_bare_system(Build *build, const char *directory, const Strings *packages, Error *error)
{
    const Plan *plan = build->plan;
    if (!plan->root_suite) {
        tell_text(&build->listener, EVENT_NOTE,
                  "checking on this system, which also has the build's -dev packages");
        return true;
    }
    RootSpec spec = {plan->root_suite, plan->mirror, *packages, NULL};
    build->sandbox = (Sandbox){
        .root = root_path(build->arena, plan->paths.cache, spec),
        .shared = STRINGS(build->arena, directory, build->run_directory, plan->paths.package,
                          plan->paths.recipe, plan->paths.shared,
                          base_wheel(build) ? path_parent(build->arena, base_wheel(build)) : NULL),
    };
    return build_ensure_root(build, spec, error);
}

static bool install(Build *build, const char *directory, const char *venv, Strings wheels, Error *error)
{
    Arena *arena = build->arena;

    Strings pip = STRINGS(arena, path_join(arena, venv, "bin/python"), "-m", "pip",
                          "--disable-pip-version-check", "install", "--no-cache-dir", "--no-compile");
    strings_extend(arena, &pip, wheels);
    /* First the wheel alone, so that a copy on the system cannot stand in for it; then what it asks for. */
    Strings alone = strings_of(arena, pip.items);
    strings_extend(arena, &alone, STRINGS(arena, "--ignore-installed", "--no-deps"));
    if (build->plan->root_suite)
        PUSH(arena, &pip, "--no-index"); /* the install line has to be enough */
    return build_step(build, "venv", directory,
                      STRINGS(arena, build->plan->python,
                              path_join(arena, build->plan->paths.shared, "make_venv.py"), venv),
                      error) &&
           build_step(build, "pip install", directory, alone, error) &&
           build_step(build, "pip dependencies", directory, pip, error);
}

/* By the target's own pip, in a sysroot that has only the install line's packages. */
static bool install_emulated(Build *build, const char *directory, const char *venv, const Strings *packages,
                             Strings wheels, Error *error)
{
    Arena *arena = build->arena;
    RootSpec spec = sysroot_spec(build, *packages);
    const char *sysroot = sysroot_path(build, spec);
    if ((spec.suite && !build_ensure_root(build, spec, error)) ||
        !sysroot_furnish(build, venv, sysroot, error))
        return false;
    build->sandbox.read_only = STRINGS(arena, sysroot);
    Strings argv = STRINGS(arena, path_join(arena, venv, "bin/python"),
                           path_join(arena, build->plan->paths.shared, "install_emulated.py"));
    strings_extend(arena, &argv, wheels);
    return build_step(build, "pip install", directory, argv, error);
}

bool try_wheel(Build *build, const Strings *run_packages, Error *error)
{
    Arena *arena = build->arena;
    const Plan *plan = build->plan;
    const char *directory = build->temporary, *venv = path_join(arena, directory, "venv");
    Strings wheels = STRINGS(arena, wheel_in(arena, plan->paths.package), base_wheel(build));
    if (plan->is_cross ? !install_emulated(build, directory, venv, run_packages, wheels, error)
                       : !enter_bare_system(build, directory, run_packages, error) ||
                             !install(build, directory, venv, wheels, error))
        return false;
    build->environment = build_environment(build, path_join(arena, venv, "bin"));
    off_t log_start = lseek(build->log, 0, SEEK_END);
    if (!build_steps(build, directory, &plan->verify, error))
        return false;
    size_t length = 0;
    const char *log = plan->request.given_wheel ? file_read(arena, build->log_path, &length) : NULL;
    if (log && log_start >= 0 && (size_t)log_start < length)
        tell_text(&build->listener, EVENT_NOTE, "%s", log + log_start);
    return tree_remove(venv, error);
}
