/* Reads a product's programs and libraries against the system that they are for. */
#include "build/product/checks.h"

#include "base/file.h"
#include "base/path.h"

bool check_elf_files(Build *build, const char *files, const char *package_list, Error *error)
{
    Arena *arena = build->arena;
    Strings arguments = STRINGS(arena, files);
    strings_extend(arena, &arguments, unit_elf_target(arena, build->unit));
    strings_extend(arena, &arguments, STRINGS(arena, package_list));
    return build_python(build, unit_system_python(arena, build->unit), "elf_check", arguments, error);
}

bool check_installed_files(Build *build, const Strings *paths, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *list = path_join(&scratch, build->temporary, "install_manifest.txt");
    if (!build->unit->target->sysroot.path)
        return true;
    return file_write(list, strings_join(&scratch, paths, "\n"), error) &&
           check_elf_files(build, list, NULL, error);
}
