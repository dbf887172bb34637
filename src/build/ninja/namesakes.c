#include "build/ninja/namesakes.h"

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"

#include <string.h>

/* CMake puts double quotes around a path that needs any. */
static const char *path_at(Arena *arena, const char *text)
{
    text += strspn(text, " ");
    bool is_quoted = *text == '"';
    return arena_copy(arena, text + is_quoted, strcspn(text + is_quoted, is_quoted ? "\"" : " "));
}

bool search_folders_add(Arena *arena, const JobTable *jobs, Strings *folders, Error *error)
{
    Map seen = {0};
    FOR_EACH (entry, &jobs->entries) {
        SCOPED_ARENA(scratch);
        Job job;
        if (!job_table_read(&scratch, jobs, *entry, &job, error))
            return false;
        for (const char *const *flag = WORDS(" -I", " -isystem", " -iquote"); *flag; flag++)
            for (const char *at = strstr(job.command, *flag); at; at = strstr(at + 1, *flag)) {
                const char *folder = path_at(&scratch, at + strlen(*flag));
                if (*folder != '/' || map_get(&seen, folder))
                    continue;
                folder = arena_strdup(arena, folder);
                map_put(arena, &seen, folder, &seen);
                PUSH(arena, folders, folder);
            }
    }
    return true;
}

static Map set_of(Arena *arena, const Strings *names)
{
    Map set = {0};
    FOR_EACH (name, names)
        map_put(arena, &set, *name, arena);
    return set;
}

/* Any end of a header's path may be what its #include said. A folder may be huge, so it is not walked. */
static void add_those_in(Arena *arena, const char *folder, const Strings *read, Strings *paths)
{
    SCOPED_ARENA(listing);
    Strings names = {0};
    directory_list(&listing, folder, &names);
    Map tops = set_of(&listing, &names);
    FOR_EACH (header, read) {
        SCOPED_ARENA(scratch);
        for (const char *end = strchr(*header, '/'); end && names.count; end = strchr(end + 1, '/')) {
            if (!map_get(&tops, arena_copy(&scratch, end + 1, strcspn(end + 1, "/"))))
                continue;
            const char *path = path_join(&scratch, folder, end + 1);
            if (!text_equal(path, *header) && file_exists(path))
                PUSH(arena, paths, arena_strdup(arena, path));
        }
    }
}

Strings namesakes_find(Arena *arena, const Strings *folders, const Strings *read)
{
    SCOPED_ARENA(scratch);
    Strings paths = {0}, unread = {0};
    FOR_EACH (folder, folders)
        add_those_in(&scratch, *folder, read, &paths);
    Map known = set_of(&scratch, read);
    FOR_EACH (path, &paths)
        if (!map_get(&known, *path))
            strings_add_new(arena, &unread, arena_strdup(arena, *path));
    return unread;
}
