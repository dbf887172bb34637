#include "base/path.h"

#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_join(Arena *arena, const char *directory, const char *name)
{
    if (name[0] == '/')
        return name;
    if (!name[0] || text_equal(name, "."))
        return directory;
    return arena_printf(arena, "%s%s%s", directory, text_ends(directory, "/") ? "" : "/", name);
}

const char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *path, const char *directory)
{
    const char *rest = text_after(path, directory);
    if (!rest || !*rest || text_ends(directory, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}

const char *path_resolve(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_strdup(arena, resolved);
    const char *parent = path_parent(arena, path);
    if (text_equal(parent, path))
        return path;
    parent = path_resolve(arena, parent);
    const char *base = path_base(path);
    return text_equal(base, "..") ? path_parent(arena, parent) : path_join(arena, parent, base);
}
