/* Gets Debian's archives into the cache. A source directory is only looked at. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "source/debian.h"

#define ARCHIVES_FACT "archives"

Strings source_ignored(Arena *arena, const Plan *plan)
{
    Strings ignored = STRINGS(arena, ".git"),
            own = STRINGS(arena, plan->paths.work, plan->paths.out, plan->paths.cache);
    strings_extend(arena, &ignored, plan->recipe->ignored);
    FOR_EACH (directory, &own)
        if (path_below(*directory, plan->source_directory))
            PUSH(arena, &ignored, path_below(*directory, plan->source_directory));
    return ignored;
}

static const char *cached(const Build *build, const char *name)
{
    return arena_printf(build->arena, "%s/sources/%s", build->plan->paths.cache, name);
}

Strings source_archives(const Build *build)
{
    const char *names = workdir_fact(&build->workdir, ARCHIVES_FACT);
    Strings paths = text_split(build->arena, names ? names : "", " ");
    FOR_EACH (path, &paths)
        *path = cached(build, *path);
    return paths;
}

static bool digest_directory(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *directory = build->plan->source_directory;
    Strings ignored = source_ignored(&scratch, build->plan), names;
    Digest digest;
    if (!tree_list(&scratch, directory, &ignored, &names, error) ||
        !tree_digest(directory, &names, &digest, error))
        return false;
    build->source_digest = arena_strdup(build->arena, digest.hex);
    return true;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    const Release *release = build->plan->release;
    if (build->plan->source_directory) {
        if (!build->source_digest && !digest_directory(build, error))
            return false;
        settings_set(build->arena, inputs, "the source", build->source_digest);
        return true;
    }
    Strings parts = STRINGS(build->arena, release->package, release->version, release->suite);
    Strings archives = source_archives(build);
    FOR_EACH (archive, &archives) {
        Digest content = {"missing"};
        Error unreadable;
        digest_file(*archive, &content, &unreadable);
        PUSH(build->arena, &parts, arena_strdup(build->arena, content.hex));
    }
    settings_set(build->arena, inputs, "the source", strings_join(build->arena, &parts, " "));
    return true;
}

static bool list_archives(Build *build, const char *state, Archives *archives, Error *error)
{
    Arena *arena = build->arena;
    const Release *release = build->plan->release;
    const char *mirror = build->plan->mirror;
    if (!mirror) {
        const char *listing = build_capture(arena, build, NULL, debian_mirrors_command(arena, state), NULL);
        mirror = debian_pick_mirror(arena, listing ? listing : "");
    }
    if (!mirror)
        return fail(error, STATUS_UNABLE,
                    "this system's apt names no Debian mirror; give --mirror URL, or --source DIR");
    if (!debian_write_sources(state, mirror, release->suite, error) ||
        !build_step(build, "apt-get update", state,
                    debian_apt(arena, state, STRINGS(arena, "--error-on=any", "update")), error))
        return false;
    Strings request = STRINGS(arena, "source", "--only-source", "--print-uris", release->package);
    const char *listing = build_capture(arena, build, state, debian_apt(arena, state, request), NULL);
    *archives = debian_parse_archives(arena, listing ? listing : "", &release->skipped_files);
    if (!archives->count || !text_starts(archives->items[0].name,
                                         arena_printf(arena, "%s_%s", release->package, release->version)))
        return fail(error, STATUS_UNABLE,
                    "%s has no source of %s %s for %s; give another --mirror, or --source DIR", mirror,
                    release->package, release->version, release->suite);
    return true;
}

static bool download(Build *build, const Archive *archive, Error *error)
{
    const char *path = cached(build, archive->name);
    Digest content;
    Error unreadable;
    if (digest_file(path, &content, &unreadable) && text_equal(content.hex, archive->sha256))
        return true;
    return tree_remove(path, error) &&
           build_step(build, archive->name, build->temporary,
                      debian_download_command(build->arena, archive, path), error) &&
           file_sync(path, error);
}

static bool run(Build *build, Error *error)
{
    if (build->plan->source_directory)
        return true;
    const char *state = path_join(build->arena, build->temporary, "apt");
    Archives archives;
    if (!directory_make(state, error) || !list_archives(build, state, &archives, error))
        return false;
    Strings names = {0};
    FOR_EACH (archive, &archives) {
        if (!download(build, archive, error))
            return false;
        PUSH(build->arena, &names, archive->name);
    }
    return tree_remove(state, error) &&
           workdir_set_fact(&build->workdir, ARCHIVES_FACT, strings_join(build->arena, &names, " "), error);
}

const Stage STAGE_FETCH = {"fetch", inputs, run};
