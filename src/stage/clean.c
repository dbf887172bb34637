#include "stage/stage.h"

#include "base/path.h"
#include "base/tree.h"

#include <stdlib.h>
#include <unistd.h>

static bool undo_swap(const BuildRequest *request, Error *error)
{
    char directory[] = "/tmp/armbuild-XXXXXX";
    if (!mkdtemp(directory))
        return fail_errno(error, "cannot make a directory in /tmp");
    Swap swap = {
        .program = request->installation->program,
        .run_directory = directory,
        .cgroup = &(Cgroup){.swap_limit_kib = -1},
        .listener = request->listener,
    };
    swap_begin(&swap, 0, 0);
    bool undone = swap_end(&swap);
    return tree_remove(directory, error) &&
           (undone || fail(error, STATUS_UNABLE, "armbuild's swap could not be removed"));
}

static bool remove_workdir(const BuildRequest *request, Error *error)
{
    /* The state goes first and the lock last, so that a cut leaves a work directory with nothing finished. */
    static const char *const own[] = {WORKDIR_STATE_NAME,
                                      "state.json.new",
                                      JOURNAL_NAME,
                                      LOG_NAME,
                                      HISTORY_NAME,
                                      DETACHED_OUTPUT_NAME,
                                      "source",
                                      "source.list",
                                      "source.list.new",
                                      "build",
                                      "cross",
                                      "base",
                                      "libraries",
                                      PARTS_NAME,
                                      "package",
                                      "recipe",
                                      "shared",
                                      "run",
                                      "tmp",
                                      WORKDIR_LOCK_NAME};
    SCOPED_ARENA(arena);
    const char *path = request->plan->paths.work;
    if (!workdir_exists(path)) {
        tell_text(&request->listener, EVENT_NOTE, "there is no work directory at %s", path);
        return true;
    }
    Workdir workdir;
    if (!workdir_open(&arena, path, NULL, &workdir, error))
        return false;
    bool removed = true;
    for (size_t i = 0; removed && i < COUNT(own); i++)
        removed = tree_remove(path_join(&arena, path, own[i]), error);
    workdir_close(&workdir);
    if (removed)
        tell_text(&request->listener, EVENT_NOTE,
                  rmdir(path) == 0 ? "removed %s" : "removed armbuild's own files from %s", path);
    return removed;
}

bool build_clean(const BuildRequest *request, bool keep_work, Error *error)
{
    return undo_swap(request, error) && (keep_work || remove_workdir(request, error));
}
