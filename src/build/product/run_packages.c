/* The recipe names the Python modules that a product needs; the libraries are read from the files themselves.
 */
#include "build/product/checks.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "machine/distro/names.h"

#include <limits.h>

/* Only the system's own loader knows where it finds a library; a sysroot's files have to be read. */
static bool list_library_packages(Build *build, const char *path, const char *list, Error *error)
{
    const Unit *unit = build->unit;
    if (unit->target->sysroot.path)
        return check_elf_files(build, path, list, error);
    return build_python(build, unit->target->python, "wheel_needs",
                        STRINGS(build->arena, path, list, unit->paths.base), error);
}

Strings packages_in_manifest(Arena *arena, const char *packed)
{
    const char *path = arena_printf(arena, "%s.json", packed);
    SCOPED_JSON *manifest = cJSON_Parse(file_read(arena, path, NULL));
    return json_strings(arena, manifest, "run_packages");
}

/* A system without dpkg cannot say whose even the C library is. A base has loaded its own. */
static bool goes_without_saying(const Build *build, const char *library)
{
    Arena *arena = build->arena;
    const char *base = build->unit->paths.base;
    Strings everywhere =
        STRINGS(arena, "ld-linux*", "lib[cm].so.*", "libmvec.so.*", "libdl.so.*", "librt.so.*",
                "libpthread.so.*", "libutil.so.*", "libgcc_s.so.*", "libstdc++.so.*");
    return strings_match(&everywhere, library) ||
           (base && file_exists(arena_printf(arena, "%s/lib/%s", base, library)));
}

static void take_list(Build *build, const char *path, const char *list)
{
    Arena *arena = build->arena;
    Strings lines = text_split(arena, list, "\n"), unpackaged = {0};
    FOR_EACH (line, &lines) {
        const char *library = text_after(*line, "library ");
        if (!library)
            strings_add_new(arena, &build->run_packages, *line);
        else if (!goes_without_saying(build, library))
            PUSH(arena, &unpackaged, text_printable(arena, library, PATH_MAX));
    }
    strings_merge(arena, &build->run_libraries, unpackaged);
    if (unpackaged.count)
        tell_text(&build->listener, EVENT_WARNING,
                  "%s needs %s, which it does not hold and no known package has. Wherever it is installed, "
                  "put a copy where the loader looks, as in /usr/local/lib, and run ldconfig",
                  path_base(path), strings_join(arena, &unpackaged, ", "));
}

bool find_run_packages(Build *build, const Strings *files, bool is_for_python, Error *error)
{
    Arena *arena = build->arena;
    Strings *packages = &build->run_packages;
    const char *list = path_join(arena, build->temporary, "packages");
    FOR_EACH (path, files) {
        if (!list_library_packages(build, *path, list, error))
            return false;
        const char *found = file_read(arena, list, NULL);
        if (!found)
            return fail_errno(error, "cannot read %s", list);
        take_list(build, *path, found);
    }
    /* A base has read its own wheel, in the system that has its libraries. */
    if (base_wheel(build))
        strings_merge(arena, packages,
                      packages_in_manifest(arena, wheel_in(arena, build->unit->base.unit->paths.package)));
    if (is_for_python)
        strings_add_new(arena, packages, PYTHON_VENV_PACKAGE);
    FOR_EACH (package, &build->unit->settings.run_packages)
        if (is_for_python || !package_is_for_python(*package))
            strings_add_new(arena, packages, *package);
    return true;
}
