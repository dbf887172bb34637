/* A source package from a system's archive. */
#include "build/source/origin.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "base/url.h"
#include "fetch/unpack.h"
#include "machine/distro/source_package.h"

#define ARCHIVES_FACT "archives"

static const char *cached(const Build *build, const char *name)
{
    return arena_printf(build->arena, "%s/sources/%s", build->unit->paths.cache, name);
}

static Strings archive_names(const Build *build)
{
    return workdir_fact_words(build->arena, &build->workdir, ARCHIVES_FACT);
}

static const char *identify(Build *build, Error *error)
{
    (void)error;
    const Release *release = build->unit->source.release;
    Strings parts = STRINGS(build->arena, release->package, release->version, release->suite),
            names = archive_names(build);
    FOR_EACH (name, &names)
        PUSH(build->arena, &parts, arena_strdup(build->arena, digest_file_if_any(cached(build, *name)).hex));
    if (names.count && debian_is_packaging(names.items[0]))
        PUSH(build->arena, &parts, "without the upstream archive"); /* so that it is fetched */
    return strings_join(build->arena, &parts, " ");
}

/* What apt last said of the package: with it, a whole cache needs no network. */
static const char *listing_path(const Build *build)
{
    const Release *release = build->unit->source.release;
    return cached(build, arena_printf(build->arena, "%s_%s_%s.uris", release->package, release->version,
                                      release->suite));
}

/* Not in the user's directory: apt leaves out of its list the archives that it finds where it runs. */
static char *capture_on_host(const Build *build, Strings argv)
{
    Command command = {.argv = argv, .directory = build->temporary, .errors = build->log};
    return process_capture(build->arena, command, NULL);
}

static const char *or_own_source(const Build *build)
{
    const Situation situation = situation_of(build->run->plan, build->unit);
    return or_other_source(build->arena, &situation, "DIR");
}

static bool ask_mirror(Build *build, const char *mirror, const char *state, Archives *archives, Error *error)
{
    Arena *arena = build->arena;
    const Release *release = build->unit->source.release;
    const char *keyrings = build_keyrings(build, build->unit->source.system, error);
    if (!keyrings)
        return false;
    if (!debian_write_sources(state, keyrings, mirror, release->suite, release->component, error))
        return false;
    if (!build_step_on_host(build, "apt-get update", state, debian_update_command(arena, state), error))
        return false;
    const char *listing = capture_on_host(build, debian_archives_command(arena, state, release->package));
    *archives = debian_parse_archives(arena, listing ? listing : "", &release->skipped_files);
    if (!archives->count || !text_starts(archives->items[0].name,
                                         arena_printf(arena, "%s_%s", release->package, release->version)))
        return fail(error, STATUS_UNABLE, "%s has no source of %s %s for %s; give another --mirror%s",
                    url_public(arena, mirror), release->package, release->version, release->suite,
                    or_own_source(build));
    return file_replace(listing_path(build), listing, error);
}

/* NULL without mmdebstrap. */
static const char *usual_mirror(const Build *build, const char *state)
{
    Arena *arena = build->arena;
    char *printed = capture_on_host(
        build, STRINGS(arena, "sh", path_join(arena, build->unit->paths.shared, "usual-mirror.sh"),
                       build->unit->source.release->suite, path_join(arena, state, "root")));
    return printed ? text_trim(printed) : NULL;
}

/* A source of this machine's that only looks like a mirror fails the check of its signature. */
static bool ask_apt(Build *build, const char *state, Archives *archives, Error *error)
{
    const Source *source = &build->unit->source;
    if (source->mirror)
        return ask_mirror(build, source->mirror, state, archives, error);
    if (source->own_mirror && ask_mirror(build, source->own_mirror, state, archives, error))
        return true;
    if (source->own_mirror && error->status == STATUS_STOPPED)
        return false;
    const char *usual = usual_mirror(build, state);
    if (usual)
        return ask_mirror(build, usual, state, archives, error);
    if (source->own_mirror)
        return false;
    return fail(error, STATUS_UNABLE,
                ROOT_BOOTSTRAP_PROGRAM " names no %s mirror (see %s); give --mirror URL%s",
                source->system->description, build->log_path, or_own_source(build));
}

static bool is_cached(const Build *build, const Archive *archive)
{
    return text_equal(digest_file_if_any(cached(build, archive->name)).hex, archive->sha256);
}

static bool download_one(Build *build, const Archive *archive, Error *error)
{
    const char *path = cached(build, archive->name);
    if (!tree_remove(path, error))
        return false;
    if (!build_step_on_host(build, archive->name, build->temporary,
                            debian_download_command(build->arena, archive, path), error))
        return false;
    return file_sync(path, error);
}

static bool download_all(Build *build, Archives *archives, Error *error)
{
    const char *state = path_join(build->arena, build->temporary, "apt");
    if (!directory_make(state, error) || !directory_make(cached(build, ""), error))
        return false;
    if (!ask_apt(build, state, archives, error))
        return false;
    FOR_EACH (archive, archives)
        if (!is_cached(build, archive) && !download_one(build, archive, error))
            return false;
    return tree_remove(state, error);
}

static bool fetch(Build *build, Error *error)
{
    const char *listing = file_read(build->arena, listing_path(build), NULL);
    Archives archives = debian_parse_archives(build->arena, listing ? listing : "",
                                              &build->unit->source.release->skipped_files);
    bool is_whole = archives.count && !debian_is_packaging(archives.items[0].name);
    FOR_EACH (archive, &archives)
        is_whole = is_whole && is_cached(build, archive);
    if (!is_whole && !download_all(build, &archives, error))
        return false;
    Strings names = {0};
    FOR_EACH (archive, &archives)
        PUSH(build->arena, &names, archive->name);
    return workdir_set_fact(&build->workdir, ARCHIVES_FACT, strings_join(build->arena, &names, " "), error);
}

static bool extract_one(Build *build, const char *name, const char *directory, Error *error)
{
    const char *folder = debian_archive_folder(build->arena, name);
    const char *place = *folder ? path_join(build->arena, directory, folder) : directory;
    if (!tree_remove(place, error))
        return false;
    if (!debian_is_packaging(name))
        return unpack_source(cached(build, name), place, &build->listener, error);
    if (!unpack(cached(build, name), directory, &build->listener, error))
        return false;
    return build_step(build, "Debian's patches", directory, debian_patch_command(build->arena), error);
}

static bool extract(Build *build, const char *directory, Error *error)
{
    Strings names = archive_names(build);
    FOR_EACH (name, &names)
        if (!extract_one(build, *name, directory, error))
            return false;
    return true;
}

static void describe(const Build *build, cJSON *source)
{
    const Release *release = build->unit->source.release;
    json_add_text(source, "package", release->package);
    json_add_text(source, "suite", release->suite);
    cJSON *digests = cJSON_AddObjectToObject(source, "archives");
    Strings names = archive_names(build);
    FOR_EACH (name, &names)
        json_add_text(digests, *name, digest_file_if_any(cached(build, *name)).hex);
}

const Origin ORIGIN_PACKAGE = {
    .kind = "debian", .identify = identify, .fetch = fetch, .unpack = extract, .describe = describe};
