#include "build/ninja/outside_headers.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/ninja/logs.h"
#include "build/ninja/namesakes.h"
#include "build/records/digests.h"

#include <sys/stat.h>

#define NOTE_NAME "outside-headers"
#define DEPS_NAME ".ninja_deps"

/* A change to the system's shows in the versions of its packages. */
static bool is_watched(const char *path, const Strings *watched)
{
    FOR_EACH (folder, watched)
        if (path_below(path, *folder))
            return true;
    return path_below(path, "/usr") && !path_below(path, "/usr/local");
}

static Strings unwatched(Arena *arena, const OutsideHeaders *outside, const Strings *paths)
{
    Strings left = {0};
    FOR_EACH (path, paths) {
        SCOPED_ARENA(scratch);
        if (**path == '/' && !is_watched(path_resolve(&scratch, *path), &outside->watched))
            PUSH(arena, &left, *path);
    }
    return left;
}

static Strings outside_namesakes(Arena *arena, const OutsideHeaders *outside, const Strings *read)
{
    Strings folders = unwatched(arena, outside, &outside->searched);
    Strings namesakes = namesakes_find(arena, &folders, read);
    return unwatched(arena, outside, &namesakes);
}

bool outside_headers_note(const OutsideHeaders *outside, Error *error)
{
    SCOPED_ARENA(arena);
    Strings read = deps_log_paths(&arena, outside->logs), noted = unwatched(&arena, outside, &read);
    strings_extend(&arena, &noted, outside_namesakes(&arena, outside, &read));
    Settings digests = {0};
    FOR_EACH (path, &noted)
        PUSH(&arena, &digests, (Setting){*path, arena_strdup(&arena, digest_file_if_any(*path).hex)});
    return !read.count || digests_write(path_join(&arena, outside->logs, NOTE_NAME), &digests, error);
}

typedef struct {
    int64_t written_ns, placed_ns;
} Times;

static int64_t in_ns(struct timespec time)
{
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static Times times_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (Times){INT64_MAX, INT64_MAX}; /* Ninja notices a file that has gone */
    return (Times){in_ns(status.st_mtim), in_ns(status.st_ctim)};
}

static const char *first_replaced(const Settings *digests, int64_t noted_ns)
{
    FOR_EACH (header, digests)
        if (times_of(header->name).written_ns <= noted_ns &&
            !text_equal(header->value, digest_file_if_any(header->name).hex))
            return header->name;
    return NULL;
}

static const char *first_newcomer(Arena *arena, const OutsideHeaders *outside, const Settings *digests,
                                  int64_t noted_ns)
{
    Strings read = deps_log_paths(arena, outside->logs), namesakes = outside_namesakes(arena, outside, &read);
    /* A killed run has read headers that the note does not know, and those may have old namesakes. */
    bool is_note_behind = times_of(path_join(arena, outside->logs, DEPS_NAME)).written_ns > noted_ns;
    FOR_EACH (path, &namesakes)
        if (!settings_get(digests, *path) && (!is_note_behind || times_of(*path).placed_ns > noted_ns))
            return *path;
    return NULL;
}

bool outside_headers_check(Arena *arena, const OutsideHeaders *outside, const char **changed, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *note = path_join(&scratch, outside->logs, NOTE_NAME);
    Settings digests;
    *changed = NULL;
    if (!digests_read(&scratch, note, &digests))
        return true;
    int64_t noted_ns = times_of(note).written_ns;
    const char *header = first_replaced(&digests, noted_ns);
    if (!header)
        header = first_newcomer(&scratch, outside, &digests, noted_ns);
    if (!header)
        return true;
    *changed = arena_strdup(arena, header);
    /* Without its record of what each object was made from, Ninja compiles them all. */
    return tree_remove(path_join(&scratch, outside->logs, DEPS_NAME), error) &&
           file_system_sync(outside->logs, error) && tree_remove(note, error);
}
