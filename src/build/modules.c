/* Wheels, laid out once for an application's builds and checks, and for a board. See lay_wheels.py. */
#include "build/build.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/product/checks.h"
#include "machine/distro/names.h"

const char *laid_path(const Build *build, const char *name)
{
    return arena_printf(build->arena, "%s/" LAID_DIRECTORY "/%s", build->run->plan->paths->work, name);
}

Wheel wheel_at(Arena *arena, const char *path)
{
    return (Wheel){path, path ? arena_strdup(arena, digest_file_if_any(path).hex) : NULL};
}

Wheel package_wheel(const Build *build, const Package *package)
{
    const Unit *unit = plan_find(build->run->plan, package->id);
    if (!unit)
        return (Wheel){package->path, package->sha256};
    return wheel_at(build->arena, wheel_in(build->arena, unit->paths.package));
}

/* What lies in its own work directory is seen already, and no hard link leads from one mount to another. */
static void show(const Build *build, Strings *shown, const char *directory)
{
    Strings all = {0};
    strings_extend(build->arena, &all, *shown);
    if (!path_below(directory, build->unit->paths.work))
        strings_add_new(build->arena, &all, directory);
    *shown = all;
}

bool wheels_lay(Build *build, const Wheels *wheels, const char *python, const char *purpose,
                const char *place, Error *error)
{
    Arena *arena = build->arena;
    const char *laid = laid_path(build, "");
    Strings arguments = STRINGS(arena, laid, python, purpose, place, build->unit->paths.python);
    if (!directory_make(laid, error))
        return false;
    Sandbox sandbox = build->sandbox;
    show(build, &build->sandbox.shared, laid);
    FOR_EACH (wheel, wheels) {
        PUSH(arena, &arguments, arena_printf(arena, "%s=%s", wheel->digest, wheel->path));
        show(build, &build->sandbox.read_only, path_parent(arena, wheel->path));
    }
    bool has_worked = build_python(build, build->unit->paths.native_python, "lay_wheels", arguments, error);
    build->sandbox = sandbox;
    return has_worked;
}

Strings libraries_of_wheel(Arena *arena, const char *wheel)
{
    Strings all = packages_in_manifest(arena, wheel), libraries = {0};
    FOR_EACH (package, &all)
        if (!package_is_for_python(*package))
            PUSH(arena, &libraries, *package);
    return libraries;
}

static Wheels module_wheels(const Build *build)
{
    Wheels wheels = {0};
    FOR_EACH (id, &build->unit->package->built_with) {
        Wheel wheel = package_wheel(build, resolution_find(&build->run->plan->facts->resolution, *id));
        if (wheel.path)
            PUSH(build->arena, &wheels, wheel);
    }
    return wheels;
}

const char *modules_digest(const Build *build)
{
    Wheels wheels = module_wheels(build);
    Strings digests = STRINGS(build->arena, build->run->python_package.hex);
    FOR_EACH (wheel, &wheels)
        PUSH(build->arena, &digests, wheel->digest);
    return arena_strdup(build->arena, digest_strings(digests).hex);
}

bool modules_lay(Build *build, Error *error)
{
    const Wheels wheels = module_wheels(build);
    Strings libraries = {0};
    FOR_EACH (wheel, &wheels)
        strings_merge(build->arena, &libraries, libraries_of_wheel(build->arena, wheel->path));
    if (growth_add(build, growth_lacking(build, &libraries), (Strings){0}))
        return fail(error, STATUS_UNABLE, "the build's modules need further packages");
    return tree_empty(build->unit->paths.modules, error) &&
           wheels_lay(build, &wheels, build->run->plan->facts->resolution.python, "modules",
                      build->unit->paths.modules, error);
}
