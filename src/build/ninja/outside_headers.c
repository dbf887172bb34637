#include "build/ninja/outside_headers.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/ninja/logs.h"
#include "build/records/digests.h"

#include <sys/stat.h>

#define NOTE_NAME "outside-headers"

/* A change to the system's shows in the versions of its packages. */
static bool is_watched(const char *path, const Strings *watched)
{
    FOR_EACH (folder, watched)
        if (path_below(path, *folder))
            return true;
    return path_below(path, "/usr") && !path_below(path, "/usr/local");
}

bool outside_headers_note(const char *logs, const Strings *watched, Error *error)
{
    SCOPED_ARENA(arena);
    Strings read = deps_log_paths(&arena, logs);
    Settings digests = {0};
    FOR_EACH (path, &read) {
        SCOPED_ARENA(scratch);
        if (**path == '/' && !is_watched(path_resolve(&scratch, *path), watched))
            PUSH(&arena, &digests, (Setting){*path, arena_strdup(&arena, digest_file_if_any(*path).hex)});
    }
    const char *note = path_join(&arena, logs, NOTE_NAME);
    return digests.count ? digests_write(note, &digests, error) : tree_remove(note, error);
}

static int64_t changed_ns(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec
                                    : INT64_MAX; /* Ninja notices a file that has gone */
}

bool outside_headers_check(Arena *arena, const char *logs, const char **changed, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *note = path_join(&scratch, logs, NOTE_NAME);
    Settings digests;
    int64_t noted_ns = changed_ns(note);
    *changed = NULL;
    digests_read(&scratch, note, &digests);
    FOR_EACH (header, &digests) {
        if (changed_ns(header->name) > noted_ns ||
            text_equal(header->value, digest_file_if_any(header->name).hex))
            continue;
        *changed = arena_strdup(arena, header->name);
        /* Without its record of what each object was made from, Ninja compiles them all. */
        return tree_remove(path_join(&scratch, logs, ".ninja_deps"), error) &&
               file_system_sync(logs, error) && tree_remove(note, error);
    }
    return true;
}
