/* How a cross build reaches the target's system, and runs its programs. */
#include "build/build.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "govern/hook/hook.h"

#include <sys/stat.h>
#include <unistd.h>

static bool write_script(const char *path, const char *text, Error *error)
{
    if (!file_write(path, text, error))
        return false;
    if (chmod(path, 0755) != 0)
        return fail_errno(error, "cannot make %s a program", path);
    return true;
}

/* setuptools names the headers by their path on the board, but first looks in the venv's `include`. */
static bool link_headers(Arena *arena, const char *cross, const char *python_name, Error *error)
{
    const char *link = path_join(arena, cross, "include"),
               *headers = path_join(arena, "sysroot/usr/include", python_name);
    if (!directory_exists(path_join(arena, cross, headers)))
        return true;
    return symlink(headers, link) == 0 || fail_errno(error, "cannot make the link %s", link);
}

/* An emulated program cannot load the hook, but those that it starts are this machine's. */
static bool hand_on_the_hook(Arena *arena, const char *cross, const char *python_name, Error *error)
{
    const char *modules = arena_printf(arena, "%s/lib/%s/site-packages", cross, python_name);
    return directory_make(modules, error) &&
           file_write(path_join(arena, modules, "armbuild.pth"),
                      "import os; hook = os.environ.get('" EMULATED_HOOK_VARIABLE "'); "
                      "hook and os.environ.update(" PRELOAD_VARIABLE "=hook)\n",
                      error);
}

bool sysroot_fit_python(const Build *build, Error *error)
{
    Arena *arena = build->arena;
    const char *cross = build->unit->paths.cross;
    const char *python =
        path_join(arena, path_join(arena, cross, "sysroot"), build->unit->target->system->python + 1);
    const char *name = path_base(path_resolve(arena, python));
    return link_headers(arena, cross, name, error) && hand_on_the_hook(arena, cross, name, error);
}

/* Python checks each file against its source's time and size, so all copies of one suite can share them. */
bool bytecode_share(const Build *build, const char *top, Error *error)
{
    const char *link = arena_printf(build->arena, "%s/pycache%s/usr", build->temporary, top);
    if (!build->unit->paths.bytecode || file_exists(link))
        return true;
    return directory_make(path_parent(build->arena, link), error) &&
           (symlink(build->unit->paths.bytecode, link) == 0 ||
            fail_errno(error, "cannot make the link %s", link));
}

/* As a venv, so that sys.executable is the script, and Python can start itself again. */
bool sysroot_link(const Build *build, const char *directory, const char *sysroot, Error *error)
{
    Arena *arena = build->arena;
    const Target *target = build->unit->target;
    const char *link = path_join(arena, directory, "sysroot"), *bin = path_join(arena, directory, "bin");
    const char *python = path_join(arena, bin, "python");
    Strings emulator = STRINGS(arena, target->emulator, "-cpu", target->emulated_cpu, "-L", link);
    Strings interpreter = STRINGS(arena, "-0", python, "-E",
                                  arena_printf(arena, "PYTHONPYCACHEPREFIX=%s/pycache", build->temporary),
                                  path_join(arena, link, target->system->python + 1));
    if (!tree_remove(directory, error) || !directory_make(bin, error))
        return false;
    if (symlink(sysroot, link) != 0)
        return fail_errno(error, "cannot make the link %s", link);
    if (target->sysroot.system && !bytecode_share(build, link, error))
        return false;
    const char *start = arena_printf(arena, "#!/bin/sh\nexec %s", shell_join(arena, &emulator));
    if (!write_script(path_join(arena, bin, "emulate"), arena_printf(arena, "%s \"$@\"\n", start), error))
        return false;
    if (!write_script(python, arena_printf(arena, "%s %s \"$@\"\n", start, shell_join(arena, &interpreter)),
                      error))
        return false;
    return file_write(path_join(arena, directory, "pyvenv.cfg"),
                      arena_printf(arena, "home = %s/usr/bin\ninclude-system-site-packages = true\n", link),
                      error);
}
