#include "build/store/store.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/private_files.h"
#include "base/tree.h"
#include "base/units.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>

#define LABEL "entry.json"
#define FILES "files"
/* Only whoever has the lock uses it, so what is found there was left by a crash. */
#define DRAFT ".draft"

/* Held for the seconds of a copy. -1, with errno, if there is no store. */
static int lock(const char *store)
{
    int directory = open(store, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0 || flock(directory, LOCK_EX) == 0)
        return directory;
    close_descriptor(&directory);
    return -1;
}

static cJSON *read_label(Arena *arena, const char *folder)
{
    return cJSON_Parse(file_read(arena, path_join(arena, folder, LABEL), NULL));
}

static bool is_whole(const char *folder)
{
    SCOPED_ARENA(scratch);
    SCOPED_JSON *label = read_label(&scratch, folder);
    Digest digest;
    /* A later armbuild's is not ours to judge. */
    if (json_number(label, "format") > STORE_FORMAT)
        return true;
    return tree_fingerprint(path_join(&scratch, folder, FILES), NULL, &digest, &(Error){0}) &&
           text_equal(json_text(label, "digest"), digest.hex);
}

static void note_use(Arena *arena, const char *folder)
{
    struct timespec now; /* the kernel's own time for files is too coarse to order them */
    clock_gettime(CLOCK_REALTIME, &now);
    utimensat(AT_FDCWD, path_join(arena, folder, LABEL), (struct timespec[]){now, now}, 0);
}

bool store_take(const char *store, const char *key, const char *directory, StoreAnswer *answer, Error *error)
{
    SCOPED_ARENA(scratch);
    SCOPED_FD locked = lock(store);
    const char *folder = path_join(&scratch, store, key);
    *answer = STORE_LACKS_IT;
    if (locked < 0 || !file_exists(folder))
        return true;
    if (!is_whole(folder)) {
        *answer = STORE_HAD_IT_DAMAGED;
        tree_remove(folder, &(Error){0}); /* the store may be read-only */
        return true;
    }
    *answer = STORE_HAS_IT;
    note_use(&scratch, folder);
    return tree_empty(directory, error) && tree_copy(path_join(&scratch, folder, FILES), directory, error);
}

static int latest_first(const void *a, const void *b)
{
    int64_t first = ((const StoreEntry *)a)->used_unix_ms, second = ((const StoreEntry *)b)->used_unix_ms;
    return (first < second) - (first > second);
}

static const char *kept_text(Arena *arena, const cJSON *label, const char *name)
{
    return json_text(label, name) ? text_printable(arena, json_text(label, name), NAME_MAX) : NULL;
}

StoreEntries store_list(Arena *arena, const char *store)
{
    StoreEntries entries = {0};
    Strings keys = {0};
    directory_list(arena, store, &keys);
    FOR_EACH (key, &keys) {
        if (strlen(*key) != sizeof(Digest) - 1)
            continue;
        const char *folder = path_join(arena, store, *key);
        SCOPED_JSON *label = read_label(arena, folder);
        struct stat status = {0};
        stat(path_join(arena, folder, LABEL), &status);
        PUSH(arena, &entries,
             (StoreEntry){*key, kept_text(arena, label, "name"), kept_text(arena, label, "version"),
                          kept_text(arena, label, "target"), MAX(0, json_number(label, "bytes")),
                          time_as_ms(status.st_mtim)});
    }
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(StoreEntry), latest_first);
    return entries;
}

/* One that is half removed is damaged, and so is never used. */
static bool trim(const char *store, int64_t limit_bytes, bool checks_each, Error *error)
{
    SCOPED_ARENA(scratch);
    StoreEntries entries = store_list(&scratch, store);
    int64_t bytes = 0;
    FOR_EACH (entry, &entries) {
        const char *folder = path_join(&scratch, store, entry->key);
        bool is_damaged = checks_each && !is_whole(folder);
        bytes += is_damaged ? 0 : entry->bytes;
        if ((is_damaged || bytes > limit_bytes) && !tree_remove(folder, error))
            return false;
    }
    return tree_remove(path_join(&scratch, store, DRAFT), error);
}

static int64_t bytes_in(Arena *arena, const char *directory)
{
    Strings names = {0};
    int64_t bytes = 0;
    tree_list(arena, directory, NULL, &names, &(Error){0});
    FOR_EACH (name, &names) {
        struct stat status;
        if (lstat(path_join(arena, directory, *name), &status) == 0 && S_ISREG(status.st_mode))
            bytes += status.st_size;
    }
    return bytes;
}

static bool write_draft(Arena *arena, const char *draft, const StoreEntry *entry, const char *directory,
                        int64_t bytes, Error *error)
{
    Digest digest;
    if (!tree_fingerprint(directory, NULL, &digest, error) ||
        !tree_copy(directory, path_join(arena, draft, FILES), error))
        return false;
    SCOPED_JSON *label = cJSON_CreateObject();
    json_add_number(label, "format", STORE_FORMAT);
    json_add_text(label, "name", entry->name);
    json_add_text(label, "version", entry->version);
    json_add_text(label, "target", entry->target);
    json_add_number(label, "bytes", bytes);
    json_add_text(label, "digest", digest.hex);
    return file_write(path_join(arena, draft, LABEL), json_format(arena, label), error) &&
           file_system_sync(draft, error);
}

bool store_put(const char *store, const StoreEntry *entry, const char *directory, int64_t limit_kib,
               Error *error)
{
    SCOPED_ARENA(scratch);
    const char *folder = path_join(&scratch, store, entry->key), *draft = path_join(&scratch, store, DRAFT);
    int64_t bytes = bytes_in(&scratch, directory);
    if (bytes > limit_kib * 1024)
        return true;
    if (!private_directory_make(store, error))
        return false;
    SCOPED_FD locked = lock(store);
    if (locked < 0)
        return fail_errno(error, "cannot lock %s", store);
    if (!is_whole(folder)) {
        if (!tree_remove(folder, error) || !trim(store, limit_kib * 1024 - bytes, false, error))
            return false;
        if (!write_draft(&scratch, draft, entry, directory, bytes, error)) {
            tree_remove(draft, &(Error){0});
            return false;
        }
        if (rename(draft, folder) != 0)
            return fail_errno(error, "cannot make %s", folder);
    }
    note_use(&scratch, folder);
    return true;
}

bool store_prune(const char *store, int64_t limit_kib, Error *error)
{
    SCOPED_FD locked = lock(store);
    if (locked < 0)
        return errno == ENOENT || fail_errno(error, "cannot lock %s", store);
    return trim(store, limit_kib * 1024, true, error);
}

const char *store_target(Arena *arena, const char *isa, const char *system)
{
    return arena_printf(arena, "%s %s", isa, system);
}
