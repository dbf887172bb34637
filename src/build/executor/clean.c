#include "build/executor/parts.h"

#include "base/path.h"
#include "base/tree.h"
#include "build/records/scratch.h"
#include "build/source/copy.h"
#include "govern/governor/orphans.h"
#include "govern/protocol/wire.h"

#include <stdlib.h>
#include <unistd.h>

static bool undo_swap(const Installation *installation, Listener listener, Error *error)
{
    char directory[] = "/tmp/armbuild-XXXXXX";
    if (!mkdtemp(directory))
        return fail_errno(error, "cannot make a directory in /tmp");
    Swap swap = {
        .program = installation->program,
        .run_directory = directory,
        .cgroup = &(Cgroup){.swap_limit_kib = -1},
        .listener = listener,
    };
    swap_begin(&swap, 0, 0);
    bool undone = swap_end(&swap);
    if (!tree_remove(directory, error))
        return false;
    return undone ? true : fail(error, STATUS_UNABLE, "armbuild's swap could not be removed");
}

static bool remove_workdir(const char *path, Listener listener, Error *error)
{
    /* The state goes first and the lock last, so that a cut leaves a work directory with nothing finished. */
    static const char *const own[] = {WORKDIR_STATE_NAME,
                                      "state.json.new",
                                      JOURNAL_NAME,
                                      LOG_NAME,
                                      HISTORY_NAME,
                                      DETACHED_OUTPUT_NAME,
                                      "source",
                                      SOURCE_INDEX_NAME,
                                      (SOURCE_INDEX_NAME ".new"),
                                      INSTALLED_NAME,
                                      (INSTALLED_NAME ".new"),
                                      AROUND_DIRECTORY,
                                      SOURCE_LIST_NAME,
                                      (SOURCE_LIST_NAME ".new"),
                                      "build",
                                      "cross",
                                      "shims",
                                      MARKS_DIRECTORY,
                                      "ccache",
                                      "base",
                                      LAID_DIRECTORY,
                                      "libraries",
                                      SENT_ALONG_DIRECTORY,
                                      DEPENDENCIES_DIRECTORY,
                                      MODEL_NAME,
                                      MODELS_DIRECTORY,
                                      UNITS_DIRECTORY,
                                      "package",
                                      "recipe",
                                      "shared",
                                      RUN_DIRECTORY,
                                      "tmp",
                                      WORKDIR_LOCK_NAME};
    SCOPED_ARENA(arena);
    if (!workdir_exists(path)) {
        tell_text(&listener, EVENT_NOTE, "there is no work directory at %s", path);
        return true;
    }
    Workdir workdir;
    if (!workdir_open(&arena, path, NULL, &workdir, error))
        return false;
    bool removed = orphans_end(path_join(&arena, path, RUN_DIRECTORY), error) && scratch_remove(path, error);
    for (size_t i = 0; removed && i < COUNT(own); i++)
        removed = tree_remove(path_join(&arena, path, own[i]), error);
    workdir_close(&workdir);
    if (removed)
        tell_text(&listener, EVENT_NOTE,
                  rmdir(path) == 0 ? "removed %s" : "removed armbuild's own files from %s", path);
    return removed;
}

bool executor_clean(const Installation *installation, const char *workdir, Listener listener, Error *error)
{
    if (!undo_swap(installation, listener, error))
        return false;
    return workdir ? remove_workdir(workdir, listener, error) : true;
}
