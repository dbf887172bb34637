/* The work directory's copies of --model. A private root sees no others, and they go to the board. */
#include "build/build.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

static bool remove_departed(Arena *arena, const Layout *paths, Error *error)
{
    const char *folder = path_join(arena, paths->work, MODELS_DIRECTORY);
    Strings names = {0};
    directory_list(arena, folder, &names);
    FOR_EACH (name, &names) {
        const char *copy = path_join(arena, folder, *name);
        if (!strings_contain(&paths->models, copy) && !tree_remove(copy, error))
            return false;
    }
    return true;
}

bool models_copy(const Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const Layout *paths = &build->unit->paths;
    for (size_t i = 0; i < paths->models.count; i++) {
        const char *given = build->run->plan->request.models.items[i], *copy = paths->models.items[i];
        if (file_exists(copy) && text_equal(digest_file_if_any(given).hex, digest_file_if_any(copy).hex))
            continue;
        if (!directory_make(path_parent(&scratch, copy), error) || !file_copy(given, copy, error))
            return false;
    }
    return !paths->models.count || remove_departed(&scratch, paths, error);
}

Strings models_digests(Arena *arena, const Unit *unit)
{
    Strings digests = {0};
    FOR_EACH (copy, &unit->paths.models)
        PUSH(arena, &digests, arena_strdup(arena, digest_file_if_any(*copy).hex));
    return digests;
}

void input_models(const Build *build, Settings *inputs)
{
    Strings digests = models_digests(build->arena, build->unit);
    if (digests.count)
        settings_set(build->arena, inputs, "the model", strings_join(build->arena, &digests, " "));
}
