/* Which files go along with the script of --check. script_files.py decides, since it takes Python's parser.
 */
#ifndef BUILD_HANDOVER_SCRIPT_FILES_H
#define BUILD_HANDOVER_SCRIPT_FILES_H

#include "config/request.h"

typedef struct {
    Settings files;        /* each one's name in the script's folder, and its path here; the script too */
    const char *listed;    /* for people; NULL if the script goes alone */
    Strings left_to_wheel; /* modules beside the script that would stand in for the wheel's */
    Strings warnings;
} ScriptFiles;

/* `package` is armbuild's own Python. Before the build there are no `wheels`. */
bool script_files_find(Arena *arena, const char *package, const Request *request, Strings wheels,
                       ScriptFiles *found, Error *error);

#endif
