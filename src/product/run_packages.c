/* The recipe names the Python modules that a product needs; the libraries are read from the files themselves.
 */
#include "product/checks.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "distro/names.h"

/* Only the system's own loader knows where it finds a library; a sysroot's files have to be read. */
static bool list_library_packages(Build *build, const char *path, const char *list, Error *error)
{
    const Unit *unit = build->unit;
    if (unit->target->sysroot.path)
        return check_elf_files(build, path, list, error);
    return run_shared_script(build, unit->target->python, "wheel_needs.py",
                             STRINGS(build->arena, path, list, unit->paths.base), error);
}

Strings packages_in_manifest(const Build *build, const char *packed)
{
    Arena *arena = build->arena;
    const char *path = arena_printf(arena, "%s/%s.json", build->unit->paths.out, path_base(packed));
    SCOPED_JSON *manifest = cJSON_Parse(file_read(arena, path, NULL));
    return json_strings(arena, manifest, "run_packages");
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
        strings_merge(arena, packages, text_split(arena, found, "\n"));
    }
    /* The project has read its own wheel, in the system that has its libraries. */
    if (base_wheel(build))
        strings_merge(arena, packages, packages_in_manifest(build, base_wheel(build)));
    if (is_for_python)
        strings_add_new(arena, packages, PYTHON_VENV_PACKAGE);
    FOR_EACH (package, &build->unit->settings.run_packages)
        if (is_for_python || !package_is_for_python(*package))
            strings_add_new(arena, packages, *package);
    return true;
}
