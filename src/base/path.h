/* File names. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* An absolute `name` stands for itself. */
const char *path_join(Arena *arena, const char *directory, const char *name);
const char *path_parent(Arena *arena, const char *path);
const char *path_base(const char *path);
/* The part of `path` below `directory`: "" for the directory itself, NULL if it is elsewhere. */
const char *path_below(const char *path, const char *directory);
/* Absolute and free of links, also when its last parts do not exist yet. */
const char *path_resolve(Arena *arena, const char *path);

#endif
