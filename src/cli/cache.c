/* armbuild cache */
#include "cli/cli.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/tree.h"
#include "base/units.h"
#include "build/store/store.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>

#include <sys/file.h>
#include <sys/param.h>

static void list_results(const Cli *cli, const char *store, cJSON *object)
{
    StoreEntries entries = store_list(cli->arena, store);
    cJSON *results = cJSON_AddArrayToObject(object, "results");
    FOR_EACH (entry, &entries) {
        cJSON *result = json_append_object(results);
        json_add_text(result, "key", entry->key);
        json_add_text(result, "name", entry->name);
        json_add_text(result, "version", entry->version);
        json_add_text(result, "target", entry->target);
        json_add_number(result, "bytes", entry->bytes);
        json_add_number(result, "used_unix_ms", entry->used_unix_ms);
        if (!cli->options.json)
            printf("  %-16s %-8s %-24s %9s  used %s ago\n", entry->name ? entry->name : "(damaged)",
                   entry->version ? entry->version : "", entry->target ? entry->target : "",
                   size_text(howmany(entry->bytes, 1024)).text,
                   duration_text(MAX(0, unix_ms() - entry->used_unix_ms)).text);
    }
}

/* In one call of du, so that a file which several roots share counts once. */
static void list_folders(const Cli *cli, const char *cache, cJSON *object)
{
    Arena *arena = cli->arena;
    Strings names = {0}, argv = STRINGS(arena, "du", "-sk", "--");
    cJSON *folders = cJSON_AddObjectToObject(object, "folder_bytes");
    directory_list(arena, cache, &names);
    strings_extend(arena, &argv, names);
    const char *printed =
        names.count ? process_capture(arena, (Command){.argv = argv, .directory = cache}, &(int){0}) : NULL;
    Strings lines = text_split(arena, printed ? printed : "", "\n");
    FOR_EACH (line, &lines) {
        char *name;
        int64_t kib = strtoll(*line, &name, 10);
        json_add_size(folders, text_trim(name), kib);
        if (!cli->options.json)
            printf("  %-16s %9s\n", text_printable(arena, text_trim(name), NAME_MAX), size_text(kib).text);
    }
}

static void list(const Cli *cli, const char *cache, const char *store)
{
    SCOPED_JSON *object = cJSON_CreateObject();
    json_add_text(object, "directory", cache);
    json_add_size(object, "store_limit_bytes", cli->options.request.store_kib);
    if (!cli->options.json)
        printf("results in the store, which keeps up to %s:\n",
               size_text(cli->options.request.store_kib).text);
    list_results(cli, store, object);
    if (!cli->options.json)
        printf("all of %s:\n", cache);
    list_folders(cli, cache, object);
    if (cli->options.json)
        json_print(object);
}

/* Each is renamed first, since a root that is half removed would be trusted. */
static bool remove_all(Arena *arena, const char *cache, Error *error)
{
    SCOPED_FD directory = open(cache, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const char *gone = path_join(arena, cache, ".removed");
    Strings names = {0};
    if (directory >= 0 && flock(directory, LOCK_EX | LOCK_NB) != 0)
        return fail(error, STATUS_USAGE, "a build is using %s; wait for it, or give `armbuild stop`", cache);
    if (!tree_remove(gone, error))
        return false;
    directory_list(arena, cache, &names);
    FOR_EACH (name, &names) {
        if (rename(path_join(arena, cache, *name), gone) != 0)
            return fail_errno(error, "cannot remove %s/%s", cache, *name);
        if (!tree_remove(gone, error))
            return false;
    }
    return true;
}

static bool prune(const Cli *cli, const char *cache, const char *store, const char *size, Error *error)
{
    int64_t limit_kib = cli->options.request.store_kib;
    if (text_equal(size, "all"))
        return remove_all(cli->arena, cache, error);
    if (size && !cli_store_size(size, &limit_kib, error))
        return fail_in(error, "cache prune takes a size, or 'all'");
    return store_prune(store, limit_kib, error);
}

bool command_cache(const Cli *cli, Error *error)
{
    Arena *arena = cli->arena;
    const Strings *words = &cli->arguments, known = STRINGS(arena, "list", "prune", "dir");
    const char *cache = cli->options.request.cache_home, *store = path_join(arena, cache, STORE_NAME);
    const char *action = words->count ? words->items[0] : "list",
               *size = words->count > 1 ? words->items[1] : NULL;
    if (!strings_contain(&known, action))
        return fail(error, STATUS_USAGE, "cache has no action '%s'%s", action,
                    text_suggest(arena, action, &known));
    if (text_equal(action, "prune") && !prune(cli, cache, store, size, error))
        return false;
    if (size && !text_equal(action, "prune"))
        return fail(error, STATUS_USAGE, "unexpected '%s'; only prune takes a size", size);
    if (text_equal(action, "dir") && !cli->options.json)
        puts(cache);
    else
        list(cli, cache, store);
    return true;
}
