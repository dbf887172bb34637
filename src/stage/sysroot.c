/* The target's system in a cross build, and the emulator that runs its programs. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <sys/stat.h>
#include <unistd.h>

RootSpec sysroot_spec(const Build *build, Strings packages)
{
    const Target *target = &build->plan->cross;
    return (RootSpec){target->suite, build->plan->mirror, packages, target->architecture};
}

const char *sysroot_path(const Build *build, RootSpec spec)
{
    return spec.suite ? root_path(build->arena, build->plan->paths.cache, spec)
                      : build->plan->cross.directory;
}

/* The headers and libraries, and the Python modules that the packaging runs on. g++ brings libstdc++. */
RootSpec build_sysroot(const Build *build)
{
    const Plan *plan = build->plan;
    Strings packages = STRINGS(build->arena, "g++", plan->makes_wheel ? "python3" : NULL);
    FOR_EACH (package, &plan->settings.build_packages)
        if (text_starts(*package, "python3-") ? plan->makes_wheel : text_ends(*package, "-dev"))
            PUSH(build->arena, &packages, *package);
    RootSpec spec = sysroot_spec(build, packages);
    if (plan->cross.borrows_armhf)
        spec.architecture = "armv6hf";
    return spec;
}

static bool write_script(const char *path, const char *text, Error *error)
{
    return file_write(path, text, error) &&
           (chmod(path, 0755) == 0 || fail_errno(error, "cannot make %s a program", path));
}

/* As a venv, so that sys.executable is the script, and Python can start itself again. */
bool sysroot_furnish(const Build *build, const char *directory, const char *sysroot, Error *error)
{
    Arena *arena = build->arena;
    const Target *target = &build->plan->cross;
    const char *link = path_join(arena, directory, "sysroot"), *bin = path_join(arena, directory, "bin");
    const char *python = path_join(arena, bin, "python");
    Strings emulator = STRINGS(arena, target->emulator, "-cpu", target->emulated_cpu, "-L", link);
    Strings interpreter = STRINGS(arena, "-0", python, "-E",
                                  arena_printf(arena, "PYTHONPYCACHEPREFIX=%s/pycache", build->temporary),
                                  path_join(arena, link, "usr/bin/python3"));
    if (!tree_remove(directory, error) || !directory_make(bin, error))
        return false;
    if (symlink(sysroot, link) != 0)
        return fail_errno(error, "cannot make the link %s", link);
    return write_script(path_join(arena, bin, "emulate"),
                        arena_printf(arena, "#!/bin/sh\nexec %s \"$@\"\n", shell_join(arena, &emulator)),
                        error) &&
           write_script(python,
                        arena_printf(arena, "#!/bin/sh\nexec %s %s \"$@\"\n", shell_join(arena, &emulator),
                                     shell_join(arena, &interpreter)),
                        error) &&
           file_write(path_join(arena, directory, "pyvenv.cfg"),
                      arena_printf(arena, "home = %s/usr/bin\ninclude-system-site-packages = true\n", link),
                      error);
}
