/* Somebody's own tree, which is only ever read. */
#include "build/source/origin.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "fetch/git_link.h"

static bool list(Arena *arena, const Build *build, Strings *names, Error *error)
{
    const Unit *unit = build->unit;
    const Layout *paths = build->run->plan->paths;
    const char *checkpoint = build->run->plan->request.checkpoint;
    Strings ignored = STRINGS(arena, ".git");
    Strings own = STRINGS(arena, unit->paths.work, unit->paths.out, unit->paths.cache, checkpoint,
                          checkpoint ? arena_printf(arena, "%s.new", checkpoint) : NULL);
    strings_extend(arena, &own,
                   STRINGS(arena, paths->work, paths->out, build->run->plan->request.application.venv));
    strings_extend(arena, &ignored, unit->recipe->ignored);
    strings_extend(arena, &ignored, tree_names_of(arena, unit->source.location, &own));
    return tree_list(arena, unit->source.location, &ignored, names, error);
}

static const char *identify(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const Source *source = &build->unit->source;
    if (!build->source_digest) {
        Strings names;
        Digest digest;
        if (!list(&scratch, build, &names, error) || !tree_digest(source->location, &names, &digest, error))
            return NULL;
        build->source_digest = arena_strdup(build->arena, digest.hex);
    }
    if (!source->git.state)
        return build->source_digest;
    return arena_printf(build->arena, "%s %s", build->source_digest, source->git.state);
}

static bool copy(Build *build, const char *directory, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *location = build->unit->source.location;
    Strings names;
    if (!list(&scratch, build, &names, error))
        return false;
    if (!tree_sync(location, directory, &names, error))
        return false;
    return tree_copy_times(location, directory, &names, error);
}

/* Makes `stand_in` hold links to all that `original` holds, but for `inner`, which is a directory of its own.
 */
static bool link_neighbours(const char *original, const char *stand_in, const char *inner, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings names;
    if (!directory_make(stand_in, error))
        return false;
    directory_list(&scratch, stand_in, &names);
    FOR_EACH (name, &names) {
        const char *path = path_join(&scratch, stand_in, *name);
        bool stays = text_equal(*name, inner) && text_equal(path_resolve(&scratch, path), path);
        if (!stays && !tree_remove(path, error))
            return false;
    }
    Strings skipped = STRINGS(&scratch, inner, ".git");
    return tree_link_children(original, original, stand_in, &skipped, error);
}

/* From the top down, so that nothing is ever reached through a link of an earlier run's. */
static bool link_surroundings(const char *original, const char *copy, int levels, Error *error)
{
    SCOPED_ARENA(scratch);
    if (!levels)
        return true;
    const char *above = path_parent(&scratch, original), *stand_in = path_parent(&scratch, copy);
    if (!link_surroundings(above, stand_in, levels - 1, error))
        return false;
    return link_neighbours(above, stand_in, path_base(copy), error);
}

static bool surround(Build *build, Error *error)
{
    const Source *source = &build->unit->source;
    const char *copy = build->unit->paths.source;
    if (!link_surroundings(source->location, copy, source->reach, error))
        return false;
    return git_link(&source->git, source->location, copy, error);
}

static void describe(const Build *build, cJSON *source)
{
    json_add_text(source, "directory", build->unit->source.location);
    json_add_text(source, "sha256", build->source_digest);
}

const Origin ORIGIN_DIRECTORY = {.kind = "directory",
                                 .identify = identify,
                                 .unpack = copy,
                                 .describe = describe,
                                 .list = list,
                                 .surround = surround};
