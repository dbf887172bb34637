/* The work directory's copies of --model. A private root sees no others, and they go to the board. */
#include "build/build.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

static bool is_copied(const Layout *paths)
{
    FOR_EACH (file, &paths->model_files)
        if (!file_exists(file->name) ||
            !text_equal(digest_file_if_any(file->value).hex, digest_file_if_any(file->name).hex))
            return false;
    return true;
}

static bool has_departed(Arena *arena, const Layout *paths, const char *folder)
{
    Strings names = {0};
    tree_list(arena, folder, NULL, &names, &(Error){0});
    FOR_EACH (name, &names) {
        const char *copy = path_join(arena, folder, *name);
        if (!directory_exists(copy) && !settings_get(&paths->model_files, copy))
            return true;
    }
    return false;
}

bool models_copy(const Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const Layout *paths = &build->unit->paths;
    const char *folder = path_join(&scratch, paths->work, MODELS_DIRECTORY);
    if (!paths->models.count || (is_copied(paths) && !has_departed(&scratch, paths, folder)))
        return true;
    if (!tree_remove(folder, error))
        return false;
    FOR_EACH (file, &paths->model_files)
        if (!directory_make(path_parent(&scratch, file->name), error) ||
            !file_copy(file->value, file->name, error))
            return false;
    return true;
}

Strings models_digests(Arena *arena, const Unit *unit)
{
    Strings digests = {0};
    FOR_EACH (file, &unit->paths.model_files)
        PUSH(arena, &digests, arena_strdup(arena, digest_file_if_any(file->name).hex));
    return digests;
}

void input_models(const Build *build, Settings *inputs)
{
    Strings digests = models_digests(build->arena, build->unit);
    if (digests.count)
        settings_set(build->arena, inputs, "the model", strings_join(build->arena, &digests, " "));
}
