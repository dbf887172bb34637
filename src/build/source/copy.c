#include "build/source/copy.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stop.h"
#include "base/tree.h"
#include "build/records/digests.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define INDEX_TITLE "armbuild source index, format 1"
#define NS_PER_S INT64_C(1000000000)

typedef struct {
    const char *name, *description;
    TreeEntry original;
    bool is_new, is_changed;
    bool needs_new_time;
} Item;

typedef struct {
    Arena *arena;
    Build *build;
    const char *from, *to;
    Strings earlier_names;
    Map earlier; /* descriptions */
    LIST(Item) items;
    Map by_name;
} Copier;

static void read_index(Copier *copier)
{
    Arena *arena = copier->arena;
    Strings strings = file_read_strings(arena, work_path(copier->build, SOURCE_INDEX_NAME));
    if (!strings.count || !text_equal(strings.items[0], INDEX_TITLE)) {
        copier->earlier_names = file_read_strings(arena, work_path(copier->build, SOURCE_LIST_NAME));
        FOR_EACH (name, &copier->earlier_names)
            map_put(arena, &copier->earlier, *name, "");
        return;
    }
    for (size_t i = 1; i + 1 < strings.count; i += 2) {
        PUSH(arena, &copier->earlier_names, strings.items[i]);
        map_put(arena, &copier->earlier, strings.items[i], (void *)strings.items[i + 1]);
    }
}

static bool write_index(const Copier *copier, bool has_copied, Error *error)
{
    SCOPED_ARENA(scratch);
    Buffer index = {0};
    buffer_add(&scratch, &index, INDEX_TITLE, sizeof INDEX_TITLE);
    FOR_EACH (item, &copier->items) {
        const char *description = item->is_changed && !has_copied ? "" : item->description;
        buffer_add(&scratch, &index, item->name, strlen(item->name) + 1);
        buffer_add(&scratch, &index, description, strlen(description) + 1);
    }
    if (!file_replace_bytes(work_path(copier->build, SOURCE_INDEX_NAME), index.bytes, index.length, error))
        return false;
    return tree_remove(work_path(copier->build, SOURCE_LIST_NAME), error);
}

static bool find_changes(Copier *copier, const Strings *names, Error *error)
{
    FOR_EACH (name, names) {
        SCOPED_ARENA(scratch);
        Item item = {.name = *name};
        if (!stop_check(error))
            return false;
        if (!tree_entry(copier->arena, path_join(&scratch, copier->from, *name), &item.original, error))
            return false;
        item.description = tree_entry_text(copier->arena, &item.original);
        const char *earlier = map_get(&copier->earlier, *name);
        struct stat copy;
        bool is_there = lstat(path_join(&scratch, copier->to, *name), &copy) == 0 &&
                        (copy.st_mode & S_IFMT) == (item.original.mode & S_IFMT);
        item.is_new = !earlier;
        item.is_changed = !is_there || !text_equal(earlier, item.description);
        PUSH(copier->arena, &copier->items, item);
    }
    FOR_EACH (item, &copier->items)
        map_put(copier->arena, &copier->by_name, item->name, item);
    return true;
}

/* Only the source's own files: some projects generate others there. */
static void remove_departed(const Copier *copier)
{
    for (size_t i = copier->earlier_names.count; i > 0; i--) {
        SCOPED_ARENA(scratch);
        const char *name = copier->earlier_names.items[i - 1];
        if (!map_get(&copier->by_name, name))
            remove(path_join(&scratch, copier->to, name));
    }
}

/* A build system goes by the time of what a link leads to, which says nothing of the link. */
static bool show_if_new(const Copier *copier, const Item *link, Error *error)
{
    SCOPED_ARENA(scratch);
    if (link->is_new || tree_entry_is_at(&link->original, path_join(&scratch, copier->to, link->name)))
        return true;
    const char *top = path_resolve(&scratch, copier->from);
    const char *name = path_below(path_resolve(&scratch, path_join(&scratch, top, link->name)), top);
    Item *target = name ? map_get(&copier->by_name, name) : NULL;
    const char *objects = copier->build->unit->paths.build;
    if (target && S_ISREG(target->original.mode)) {
        target->needs_new_time = true;
        return true;
    }
    if (directory_exists(objects))
        tell_text(&copier->build->listener, EVENT_NOTE,
                  "the link %s leads somewhere new, so all is compiled again", link->name);
    return tree_remove(objects, error);
}

static bool copy_one(const Copier *copier, Item *item, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *from = path_join(&scratch, copier->from, item->name),
               *to = path_join(&scratch, copier->to, item->name);
    bool is_same = tree_entry_is_at(&item->original, to);
    item->needs_new_time |= S_ISREG(item->original.mode) && !is_same;
    if (!is_same && !tree_entry_copy(&item->original, from, to, error))
        return false;
    return tree_entry_set_mode(&item->original, to, error);
}

/* A new header may hide one of its name further down the search path, and nothing depends on it yet. */
static void show_hidden_files(Copier *copier)
{
    Map new_names = {0};
    if (!copier->earlier_names.count)
        return;
    FOR_EACH (item, &copier->items)
        if (item->is_new && !S_ISDIR(item->original.mode))
            map_put(copier->arena, &new_names, path_base(item->name), item);
    FOR_EACH (item, &copier->items)
        if (S_ISREG(item->original.mode) && map_get(&new_names, path_base(item->name)))
            item->needs_new_time = true;
}

static int by_original_time(const void *a, const void *b)
{
    int64_t first = (*(Item *const *)a)->original.mtime_ns, second = (*(Item *const *)b)->original.mtime_ns;
    return (first > second) - (first < second);
}

/* All later than anything that was built, and in their own order: a committed file may be made from another.
 */
static bool set_times(const Copier *copier, Error *error)
{
    LIST(Item *) renewed = {0};
    FOR_EACH (item, &copier->items)
        if (item->needs_new_time)
            PUSH(copier->arena, &renewed, item);
    if (!renewed.count)
        return true;
    qsort((void *)renewed.items, renewed.count, sizeof(Item *), by_original_time);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    int64_t ns = now.tv_sec * NS_PER_S + now.tv_nsec;
    FOR_EACH (item, &renewed) {
        SCOPED_ARENA(scratch);
        ns += item > renewed.items && by_original_time(item - 1, item) != 0;
        const struct timespec time = {(time_t)(ns / NS_PER_S), (long)(ns % NS_PER_S)};
        const char *path = path_join(&scratch, copier->to, (*item)->name);
        if (utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, AT_SYMLINK_NOFOLLOW) != 0)
            return fail_errno(error, "cannot set the time of %s", path);
    }
    return true;
}

/* Links come last, once what they lead to has its new time, so that a cut in between loses nothing. */
static bool copy_changes(Copier *copier, Error *error)
{
    show_hidden_files(copier);
    FOR_EACH (item, &copier->items) {
        if (!item->is_changed)
            continue;
        if (!stop_check(error))
            return false;
        if (!(S_ISLNK(item->original.mode) ? show_if_new(copier, item, error)
                                           : copy_one(copier, item, error)))
            return false;
    }
    if (!set_times(copier, error))
        return false;
    FOR_EACH (item, &copier->items)
        if (item->is_changed && S_ISLNK(item->original.mode) && !copy_one(copier, item, error))
            return false;
    return true;
}

bool source_copy_refresh(Build *build, const char *from, const Strings *names, Error *error)
{
    SCOPED_ARENA(arena);
    Copier copier = {.arena = &arena, .build = build, .from = from, .to = build->unit->paths.source};
    read_index(&copier);
    if (!find_changes(&copier, names, error))
        return false;
    remove_departed(&copier);
    if (!directory_make(copier.to, error))
        return false;
    /* After a cut, what was about to change is compared by its content. */
    if (!write_index(&copier, false, error))
        return false;
    if (!copy_changes(&copier, error))
        return false;
    if (!file_system_sync(copier.to, error))
        return false;
    return write_index(&copier, true, error);
}

const char *source_copy_first_edit(const Build *build)
{
    SCOPED_ARENA(arena);
    Strings index = file_read_strings(&arena, work_path(build, SOURCE_INDEX_NAME));
    for (size_t i = 1; i + 1 < index.count; i += 2) {
        SCOPED_ARENA(scratch);
        const char *path = path_join(&scratch, build->unit->paths.source, index.items[i]);
        /* After the permissions, which a build may change. */
        if (!text_equal(strchr(index.items[i + 1], ' '), strchr(digests_describe(&scratch, path), ' ')))
            return arena_strdup(build->arena, index.items[i]);
    }
    return NULL;
}
