/* Reads a product's programs and libraries against the system that they are for. */
#include "build/product/checks.h"

bool check_elf_files(Build *build, const char *files, const char *package_list, Error *error)
{
    Arena *arena = build->arena;
    Strings arguments = STRINGS(arena, files);
    strings_extend(arena, &arguments, unit_elf_target(arena, build->unit));
    strings_extend(arena, &arguments, STRINGS(arena, package_list));
    return build_python(build, unit_system_python(arena, build->unit), "elf_check", arguments, error);
}
