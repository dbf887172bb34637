#include "build/records/workdir.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/private_files.h"
#include "build/records/history.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static void put(cJSON *object, const char *name, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    cJSON_AddItemToObject(object, name, value);
}

static bool save(const Workdir *workdir, Error *error)
{
    SCOPED_ARENA(scratch);
    return file_replace(workdir->state_path, json_format(&scratch, workdir->state), error);
}

bool workdir_exists(const char *path)
{
    SCOPED_ARENA(scratch);
    return file_exists(path_join(&scratch, path, WORKDIR_LOCK_NAME));
}

pid_t workdir_builder(const char *path)
{
    SCOPED_ARENA(scratch);
    SCOPED_FD file = open(path_join(&scratch, path, WORKDIR_LOCK_NAME), O_RDONLY | O_CLOEXEC);
    struct flock lock = {.l_type = F_WRLCK};
    if (file < 0 || fcntl(file, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK)
        return 0;
    return lock.l_pid > 0 ? lock.l_pid : -1;
}

static bool check_ownership(Arena *arena, const char *path, Error *error)
{
    Strings names;
    directory_list(arena, path, &names);
    if (strings_contain(&names, WORKDIR_LOCK_NAME) ||
        names.count == (size_t)strings_contain(&names, "lost+found"))
        return true;
    return fail(error, STATUS_USAGE,
                "%s holds files that armbuild did not make; give --workdir an empty or new directory", path);
}

static bool fail_as_in_use(const char *path, pid_t builder, Error *error)
{
    return fail(error, STATUS_USAGE,
                "%s is in use by another armbuild (process %d); wait for it, or give another --workdir", path,
                (int)builder);
}

static bool take_lock(Arena *arena, Workdir *workdir, Error *error)
{
    const char *path = path_join(arena, workdir->path, WORKDIR_LOCK_NAME);
    workdir->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (workdir->lock < 0)
        return fail_errno(error, "cannot write %s", path);
    struct flock lock = {.l_type = F_WRLCK};
    if (fcntl(workdir->lock, F_SETLK, &lock) == 0)
        return true;
    if ((errno != EAGAIN && errno != EACCES) || fcntl(workdir->lock, F_GETLK, &lock) != 0)
        return fail_errno(error, "cannot lock %s", path);
    return fail_as_in_use(workdir->path, lock.l_pid, error);
}

static bool check_state(const char *path, const cJSON *state, const char *recipe, Error *error)
{
    if (cJSON_GetNumberValue(member(state, "format")) > WORKDIR_FORMAT)
        return fail(error, STATUS_USAGE,
                    "%s was made by a newer armbuild; use that one, or give another --workdir", path);
    const char *owner = json_text(state, "recipe");
    if (owner && recipe && !text_equal(owner, recipe))
        return fail(error, STATUS_USAGE, "%s holds a build of %s; give another --workdir for %s", path, owner,
                    recipe);
    return true;
}

static bool load_state(Workdir *workdir, const char *recipe, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *text = file_read(&scratch, workdir->state_path, NULL);
    if (!text && errno != ENOENT)
        return fail_errno(error, "cannot read %s", workdir->state_path);
    cJSON *state = workdir->state = text ? cJSON_Parse(text) : NULL;
    if (!check_state(workdir->path, state, recipe, error))
        return false;
    const char *owner = json_text(state, "recipe");
    if (owner && cJSON_IsNumber(member(state, "runs")) && cJSON_IsObject(member(state, "stages")) &&
        cJSON_IsObject(member(state, "facts")))
        return true;
    /* Missing or damaged: nothing is known to be finished, which is always safe. */
    cJSON_Delete(state);
    state = workdir->state = cJSON_CreateObject();
    json_add_number(state, "format", WORKDIR_FORMAT);
    json_add_text(state, "recipe", recipe);
    json_add_number(state, "runs", 0);
    cJSON_AddObjectToObject(state, "stages");
    cJSON_AddObjectToObject(state, "facts");
    return !recipe || save(workdir, error);
}

/* They may be copied elsewhere, or lie in a directory that stays open. So they are private from the start. */
static void keep_records_private(const char *directory, bool is_for_a_build)
{
    SCOPED_ARENA(scratch);
    if (is_for_a_build) {
        int log =
            open(path_join(&scratch, directory, LOG_NAME), O_WRONLY | O_CREAT | O_CLOEXEC, PRIVATE_FILE_MODE);
        close_descriptor(&log);
    }
    Strings names = STRINGS(&scratch, LOG_NAME, DETACHED_OUTPUT_NAME, HISTORY_NAME, JOURNAL_NAME);
    FOR_EACH (name, &names)
        private_file_keep(path_join(&scratch, directory, *name));
}

bool workdir_open(Arena *arena, const char *path, const char *recipe, Workdir *workdir, Error *error)
{
    *workdir = (Workdir){.path = path, .state_path = path_join(arena, path, WORKDIR_STATE_NAME), .lock = -1};
    if (check_ownership(arena, path, error) && private_directory_make(path, error) &&
        take_lock(arena, workdir, error) && load_state(workdir, recipe, error)) {
        keep_records_private(path, recipe);
        return true;
    }
    workdir_close(workdir);
    return false;
}

bool workdir_would_open(const char *path, const char *recipe, Error *error)
{
    SCOPED_ARENA(scratch);
    if (!check_ownership(&scratch, path, error))
        return false;
    pid_t builder = workdir_builder(path);
    if (builder)
        return fail_as_in_use(path, builder, error);
    SCOPED_JSON *state =
        cJSON_Parse(file_read(&scratch, path_join(&scratch, path, WORKDIR_STATE_NAME), NULL));
    return check_state(path, state, recipe, error);
}

bool workdir_reload(Workdir *workdir, const char *recipe, Error *error)
{
    cJSON_Delete(workdir->state);
    workdir->state = NULL;
    keep_records_private(workdir->path, recipe);
    return load_state(workdir, recipe, error);
}

bool workdir_is_fresh(const Workdir *workdir)
{
    return !member(workdir->state, "stages")->child;
}

void workdir_close(Workdir *workdir)
{
    if (workdir->state)
        keep_records_private(workdir->path, false);
    close_descriptor(&workdir->lock);
    cJSON_Delete(workdir->state);
    *workdir = (Workdir){.lock = -1};
}

const char *workdir_why_stale(Arena *arena, const Workdir *workdir, const char *stage, const Settings *inputs)
{
    const cJSON *recorded = member(member(member(workdir->state, "stages"), stage), "inputs");
    if (!recorded)
        return "not done yet";
    Strings changed = {0};
    FOR_EACH (input, inputs)
        if (!text_equal(json_text(recorded, input->name), digest_text(input->value).hex))
            PUSH(arena, &changed, input->name);
    const cJSON *earlier;
    cJSON_ArrayForEach (earlier, recorded)
        if (!changed.count && earlier->string && !settings_get(inputs, earlier->string))
            PUSH(arena, &changed, arena_strdup(arena, earlier->string));
    return changed.count ? arena_printf(arena, "changed: %s", strings_join(arena, &changed, ", ")) : NULL;
}

bool workdir_begin_stage(Workdir *workdir, const char *stage, Error *error)
{
    cJSON *stages = member(workdir->state, "stages");
    if (!member(stages, stage))
        return true;
    cJSON_DeleteItemFromObjectCaseSensitive(stages, stage);
    return save(workdir, error);
}

bool workdir_finish_stage(Workdir *workdir, const char *stage, const Settings *inputs, Error *error)
{
    double run = cJSON_GetNumberValue(member(workdir->state, "runs")) + 1;
    put(workdir->state, "runs", cJSON_CreateNumber(run));
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "run", run);
    cJSON *digests = cJSON_AddObjectToObject(record, "inputs");
    FOR_EACH (input, inputs)
        json_add_text(digests, input->name, digest_text(input->value).hex);
    put(member(workdir->state, "stages"), stage, record);
    /* What the stage made has to be on the disk before the word that it is. */
    return file_system_sync(workdir->path, error) && save(workdir, error);
}

const char *workdir_stage_stamp(Arena *arena, const Workdir *workdir, const char *stage)
{
    return arena_printf(arena, "%.0f",
                        cJSON_GetNumberValue(member(member(member(workdir->state, "stages"), stage), "run")));
}

const char *workdir_fact(const Workdir *workdir, const char *name)
{
    return json_text(member(workdir->state, "facts"), name);
}

Strings workdir_fact_words(Arena *arena, const Workdir *workdir, const char *name)
{
    const char *fact = workdir_fact(workdir, name);
    return text_split(arena, fact ? fact : "", " ");
}

bool workdir_set_fact(Workdir *workdir, const char *name, const char *value, Error *error)
{
    if (text_equal(workdir_fact(workdir, name), value))
        return true;
    put(member(workdir->state, "facts"), name, cJSON_CreateString(value));
    return save(workdir, error);
}
