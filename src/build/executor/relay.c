/*
 * Carries a work directory to another machine. A checkpoint's label says whose it is:
 *
 *     {"format": 1, "recipe": "pytorch", "isa": "aarch64", "machine": "aarch64", "workdir": "/path",
 *      "journal_bytes": 1234, "outside": {"/usr/include/stdio.h": "<SHA-256>"}}
 *
 * `outside` has each header from outside the work directory that a compile has read. On a new runner those
 * have new times, so the restored files are dated after them, and only their content counts.
 */
#include "build/executor/parts.h"

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "base/private_files.h"
#include "base/tree.h"
#include "base/units.h"
#include "build/driver/driver.h"
#include "build/ninja/logs.h"
#include "build/ninja/rewind.h"
#include "build/records/checkpoint.h"
#include "fetch/unpack.h"

#include <stdio.h>

/* Ninja's, of every unit, with `top` for the work directory. */
static Strings log_directories(Arena *arena, const Build *build, const char *top)
{
    Strings directories = {0};
    FOR_EACH (unit, &build->run->plan->units) {
        const char *inner = path_below((*unit)->paths.build, build->unit->paths.work);
        if (driver_of(*unit)->ninja_logs)
            PUSH(arena, &directories,
                 arena_printf(arena, "%s/%s/%s", top, inner, driver_of(*unit)->ninja_logs));
    }
    return directories;
}

static Settings identity(Arena *arena, const Build *build)
{
    Settings fields = {0};
    settings_set(arena, &fields, "recipe", build->unit->recipe->name);
    settings_set(arena, &fields, "isa", build->unit->target->isa);
    settings_set(arena, &fields, "machine", host_isa(&build->run->plan->facts->host));
    settings_set(arena, &fields, "workdir", build->unit->paths.work);
    return fields;
}

static const char *make_label(Arena *arena, const Build *build)
{
    const Layout *paths = &build->unit->paths;
    SCOPED_JSON *label = cJSON_CreateObject();
    json_add_number(label, "format", CHECKPOINT_FORMAT);
    Settings fields = identity(arena, build);
    FOR_EACH (field, &fields)
        json_add_text(label, field->name, field->value);
    json_add_number(label, "journal_bytes", file_size(work_path(build, JOURNAL_NAME)));
    cJSON *outside = cJSON_AddObjectToObject(label, "outside");
    /* A private root never changes, and its files keep their packages' times. */
    Strings read = {0}, logs = build->unit->target->tools.path ? (Strings){0}
                                                               : log_directories(arena, build, paths->work);
    FOR_EACH (directory, &logs)
        strings_extend(arena, &read, deps_log_paths(arena, *directory));
    FOR_EACH (path, &read)
        if (**path == '/' && !path_below(*path, paths->work))
            json_add_text(outside, *path, digest_file_if_any(*path).hex);
    return json_format(arena, label);
}

bool relay_save(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *path = build->run->plan->request.checkpoint, *work = build->unit->paths.work;
    int64_t started_ms = monotonic_ms();
    Strings skipped = STRINGS(&scratch, RUN_DIRECTORY, "tmp", DETACHED_OUTPUT_NAME, "lost+found",
                              WORKDIR_LOCK_NAME),
            names;
    /* Its links would also tell the names of all that lies around the user's source. */
    if (driver_of(build->unit)->scratch)
        PUSH(
            &scratch, &skipped,
            path_join(&scratch, path_below(build->unit->paths.build, work), driver_of(build->unit)->scratch));
    if (!tree_list(&scratch, work, &skipped, &names, error))
        return false;
    if (!checkpoint_write(path, make_label(&scratch, build), work, &names, &build->listener, error))
        return false;
    tell_text(&build->listener, EVENT_NOTE, "saved the checkpoint %s (%s) in %s", path,
              size_text(file_size(path) / 1024).text, duration_text(monotonic_ms() - started_ms).text);
    return true;
}

static bool check_owner(Arena *arena, const Build *build, const cJSON *label, Error *error)
{
    const char *path = build->run->plan->request.checkpoint;
    if (json_number(label, "format") > CHECKPOINT_FORMAT)
        return fail(error, STATUS_USAGE, "the checkpoint %s was made by a newer armbuild; use that one",
                    path);
    Settings fields = identity(arena, build);
    FOR_EACH (field, &fields) {
        const char *theirs = json_text(label, field->name);
        if (!text_equal(theirs, field->value))
            return fail(error, STATUS_USAGE, "the checkpoint %s is another build's: its %s is %s, not %s; %s",
                        path, field->name, theirs ? theirs : "unknown",
                        field->value ? field->value : "unknown",
                        text_equal(field->name, "workdir")
                            ? "the compiler's commands hold that path, so give it as --workdir"
                            : "give another --checkpoint");
    }
    return true;
}

static const char *changed_outside_file(const cJSON *label)
{
    const cJSON *file;
    cJSON_ArrayForEach (file, cJSON_GetObjectItem(label, "outside"))
        if (!text_equal(cJSON_GetStringValue(file), digest_file_if_any(file->string).hex))
            return file->string;
    return NULL;
}

static bool move_in(Arena *arena, const char *from, const char *to, const char *name, Error *error)
{
    const char *path = path_join(arena, from, name);
    if (file_exists(path) && rename(path, path_join(arena, to, name)) != 0)
        return fail_errno(error, "cannot move %s", path);
    return true;
}

/* The state goes first and comes last, so a cut in between leaves a directory with nothing finished. */
static bool replace_contents(Arena *arena, Build *build, const char *draft, Error *error)
{
    const char *work = build->unit->paths.work;
    Strings names;
    directory_list(arena, draft, &names);
    if (!tree_remove(build->workdir.state_path, error) || !file_system_sync(work, error))
        return false;
    FOR_EACH (name, &names) {
        if (text_equal(*name, WORKDIR_STATE_NAME) || text_equal(*name, CHECKPOINT_LABEL_NAME))
            continue;
        if (!tree_remove(path_join(arena, work, *name), error) || !move_in(arena, draft, work, *name, error))
            return false;
    }
    if (!file_system_sync(work, error))
        return false;
    if (!move_in(arena, draft, work, WORKDIR_STATE_NAME, error))
        return false;
    return workdir_reload(&build->workdir, build->unit->recipe->name, error);
}

bool relay_restore(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *path = build->run->plan->request.checkpoint, *text;
    int64_t started_ms = monotonic_ms();
    if (!file_exists(path))
        return true;
    if (!checkpoint_read_label(&scratch, path, &text, error))
        return false;
    SCOPED_JSON *label = cJSON_Parse(text);
    if (!check_owner(&scratch, build, label, error))
        return false;
    private_file_keep(path);
    if (!workdir_is_fresh(&build->workdir) &&
        file_size(work_path(build, JOURNAL_NAME)) >= json_number(label, "journal_bytes")) {
        tell_text(&build->listener, EVENT_NOTE,
                  "the work directory is as far on as the checkpoint, and is kept");
        return true;
    }
    const char *draft = path_join(&scratch, build->temporary, "checkpoint");
    Strings logs = log_directories(&scratch, build, draft);
    const char *changed = changed_outside_file(label);
    if (changed)
        tell_text(&build->listener, EVENT_WARNING, "%s differs on this machine, so all is compiled again",
                  changed);
    /* Without its record of what each object was made from, Ninja compiles them all. */
    if (!tree_empty(build->temporary, error) ||
        !unpack_with_permissions(path, draft, &build->listener, error))
        return false;
    FOR_EACH (directory, &logs)
        if (changed && !tree_remove(path_join(&scratch, *directory, ".ninja_deps"), error))
            return false;
    if (!mtimes_renew(draft, &logs, error) || !replace_contents(&scratch, build, draft, error))
        return false;
    if (changed && !workdir_begin_stage(&build->workdir, stage_name(STAGE_COMPILE), error))
        return false;
    tell_text(&build->listener, EVENT_NOTE, "restored the checkpoint %s in %s", path,
              duration_text(monotonic_ms() - started_ms).text);
    return true;
}
