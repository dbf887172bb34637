#include "config/installation.h"

#include "base/path.h"

Strings python_command(Arena *arena, const char *python, const char *package, const char *command)
{
    return STRINGS(arena, python, path_join(arena, package, PYTHON_ENTRY), command);
}
