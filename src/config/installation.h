/* armbuild's own files. */
#ifndef CONFIG_INSTALLATION_H
#define CONFIG_INSTALLATION_H

#include "config/catalog.h"

typedef struct {
    const char *program, *launcher, *hook;
    const char *shared_scripts, *python_package;
    const char *version;
    Catalog catalog;
} Installation;

#define PYTHON_ENTRY "run.py"
/* The start of a command of armbuild's own Python, whose files or their copies are in `package`. */
Strings python_command(Arena *arena, const char *python, const char *package, const char *command);

#endif
