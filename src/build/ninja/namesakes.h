/* A new header may hide one of its name further down the search path, and no object depends on it yet. */
#ifndef BUILD_NINJA_NAMESAKES_H
#define BUILD_NINJA_NAMESAKES_H

#include "govern/journal/jobs.h"

/* Adds the absolute folders where those jobs' flags have a compiler look for headers. */
bool search_folders_add(Arena *arena, const JobTable *jobs, Strings *folders, Error *error);
/* The files in `folders` that an #include of one of `read` could find, and that are not themselves read. */
Strings namesakes_find(Arena *arena, const Strings *folders, const Strings *read);

#endif
