/* Only what has passed its checks reaches --out. */
#include "build/product/checks.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "build/driver/driver.h"
#include "build/source/origin.h"
#include "machine/distro/names.h"

#include <sys/stat.h>

enum { MANIFEST_FORMAT = 1 };

static const char *sums_path(const Build *build)
{
    return path_join(build->arena, build->unit->paths.out, "SHA256SUMS");
}

static const char *published_as(const Build *build, const char *packaged, const char *ending)
{
    return arena_printf(build->arena, "%s/%s%s", build->unit->paths.out, path_base(packaged), ending);
}

Strings published_files(const Build *build, const Strings *packed)
{
    Strings files = {0};
    FOR_EACH (path, packed) {
        PUSH(build->arena, &files, published_as(build, *path, ""));
        PUSH(build->arena, &files, published_as(build, *path, ".json"));
    }
    if (files.count)
        PUSH(build->arena, &files, sums_path(build));
    return files;
}

static void add_source(const Build *build, cJSON *source)
{
    Strings patches = applied_patches(build);
    json_add_text(source, "kind", origin_of(build)->kind);
    json_add_text(source, "version", build->unit->source.version);
    json_add_strings(source, "patches", &patches);
    origin_of(build)->describe(build, source);
}

static const char *install_line(const Build *build)
{
    const char *line = packages_install_line(build->arena, build->unit->target->system,
                                             &build->run->plan->facts->package_names, &build->run_packages);
    return arena_printf(build->arena, "sudo %s", line);
}

static const char *make_manifest(const Build *build, const Publication *publication, const char *path,
                                 Digest content)
{
    const Unit *unit = build->unit;
    const Target *target = unit->target;
    Strings lowered = jobs_at_low_optimisation(build), features = applied_features(build);
    SCOPED_JSON *manifest = cJSON_CreateObject();
    json_add_number(manifest, "format", MANIFEST_FORMAT);
    json_add_text(manifest, "armbuild", build->run->installation->version);
    json_add_text(manifest, "recipe", unit->recipe->name);
    json_add_text(manifest, publication->noun, path_base(path));
    json_add_text(manifest, "sha256", content.hex);
    json_add_text(manifest, "profile", target->profile ? target->profile->name : NULL);
    json_add_text(manifest, "isa", target->isa);
    json_add_text(manifest, "system", target->name);
    json_add_text(manifest, "compiler", driver_of(unit)->compiler_used(build));
    json_add_text(manifest, "preset", unit->features.preset ? unit->features.preset->name : NULL);
    json_add_strings(manifest, "features", &features);
    json_add_strings(manifest, "mended_advisories", &unit->mended);
    json_add_settings(manifest, "variables", &unit->settings.variables);
    json_add_settings(manifest, "environment", &unit->settings.environment);
    json_add_strings(manifest, "compiled_at_o1", &lowered);
    json_add_strings(manifest, "run_packages", &build->run_packages);
    json_add_strings(manifest, "run_libraries", &build->run_libraries);
    json_add_text(manifest, "install", install_line(build));
    json_add_text(manifest, "verified_on",
                  publication->was_tried_afresh ? "a fresh system with only run_packages"
                                                : "the build's own system");
    json_add_text(manifest, "emulated_cpu", target->emulated_cpu);
    add_source(build, cJSON_AddObjectToObject(manifest, "source"));
    return json_format(build->arena, manifest);
}

/* Other builds may share the directory, so their lines stay. */
static void note_sum(Arena *arena, Strings *lines, const char *path, Digest content)
{
    const char *ending = arena_printf(arena, "  %s", path_base(path));
    Strings updated = {0};
    FOR_EACH (line, lines)
        if (!text_ends(*line, ending))
            PUSH(arena, &updated, *line);
    PUSH(arena, &updated, arena_printf(arena, "%s%s", content.hex, ending));
    *lines = updated;
}

static bool copy_unless_there(const Build *build, const char *from, Digest content, Error *error)
{
    const char *path = published_as(build, from, ""), *draft = published_as(build, from, ".new");
    return text_equal(digest_file_if_any(path).hex, content.hex) ||
           (directory_make(build->unit->paths.out, error) && file_copy(from, draft, error) &&
            file_publish(draft, path, error));
}

static bool write_sums(const Build *build, const Strings *lines, Error *error)
{
    return file_replace(sums_path(build),
                        arena_printf(build->arena, "%s\n", strings_join(build->arena, lines, "\n")), error);
}

bool publish_as_they_are(const Build *build, const Strings *wheels, Error *error)
{
    Arena *arena = build->arena;
    Strings sums = file_read_lines(arena, sums_path(build));
    FOR_EACH (wheel, wheels)
        for (const char *const *ending = WORDS("", ".json"); *ending; ending++) {
            const char *file = arena_printf(arena, "%s%s", *wheel, *ending);
            Digest content;
            if (**ending && !file_exists(file)) /* a ready wheel has no manifest */
                continue;
            if (!digest_file(file, &content, error) || !copy_unless_there(build, file, content, error))
                return false;
            note_sum(arena, &sums, file, content);
        }
    return !wheels->count || write_sums(build, &sums, error);
}

static bool publish_one(Build *build, const Publication *publication, const char *packed, Error *error)
{
    Arena *arena = build->arena;
    const char *path = published_as(build, packed, "");
    const char *manifest_path = published_as(build, packed, ".json");
    Digest content;
    if (!digest_file(packed, &content, error))
        return false;
    const char *own_manifest = arena_printf(arena, "%s.json", packed);
    if (!build->is_reused &&
        !file_write(own_manifest, make_manifest(build, publication, path, content), error))
        return false;
    /* Boards with other names may have had the same spec. */
    SCOPED_JSON *json = cJSON_Parse(file_read(arena, own_manifest, NULL));
    const Profile *profile = build->unit->target->profile;
    if (!json_text(json, "install"))
        return fail(error, STATUS_FAILED, "cannot read %s", own_manifest);
    cJSON_ReplaceItemInObject(json, "profile",
                              profile ? cJSON_CreateString(profile->name) : cJSON_CreateNull());
    const char *manifest = json_format(arena, json);
    if (!copy_unless_there(build, packed, content, error))
        return false;
    if (!file_replace(manifest_path, manifest, error))
        return false;
    struct stat new_file; /* one from the store has the mode of another day's umask */
    if (build->is_reused && stat(manifest_path, &new_file) == 0)
        chmod(path, new_file.st_mode & ACCESSPERMS);
    Strings sums = file_read_lines(arena, sums_path(build));
    note_sum(arena, &sums, path, content);
    note_sum(arena, &sums, manifest_path, digest_text(manifest));
    if (!write_sums(build, &sums, error))
        return false;
    tell_detail(&build->listener, "the %s passed its checks", publication->noun);
    return true;
}

bool publish_files(Build *build, const Publication *publication, const Strings *packed, Error *error)
{
    if (!packed->count)
        return fail(error, STATUS_FAILED, "the %s has gone from %s", publication->noun,
                    build->unit->paths.package);
    FOR_EACH (path, packed)
        if (!publish_one(build, publication, *path, error))
            return false;
    return true;
}

static bool is_listed(Arena *arena, const Strings *sums, const char *path, Digest content)
{
    return strings_contain(sums, arena_printf(arena, "%s  %s", content.hex, path_base(path)));
}

/* SHA256SUMS is shared with other builds, so it counts only by whether it is right about these files. */
void input_published(const Build *build, Settings *inputs, const char *name, const Strings *packed)
{
    Arena *arena = build->arena;
    Strings files = published_files(build, packed), sums = file_read_lines(arena, sums_path(build));
    FOR_EACH (path, &files) {
        bool is_sums = text_equal(*path, sums_path(build)), is_manifest = text_ends(*path, ".json");
        Digest content = digest_file_if_any(*path);
        if (is_sums ? file_exists(*path) : is_listed(arena, &sums, *path, content))
            *path = arena_printf(arena, "%s is there: %s", *path,
                                 is_sums || is_manifest ? "missing" : content.hex);
    }
    FOR_EACH (path, packed)
        PUSH(arena, &files, file_exists(arena_printf(arena, "%s.json", *path)) ? "with its manifest" : "");
    settings_set(arena, inputs, name, strings_join(arena, &files, "\n"));
}
