/* Only what has passed its checks reaches --out. */
#include "stage/origin.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "governor/rescue.h"

#include <string.h>

enum { MANIFEST_FORMAT = 1 };

static const char *sums_path(const Build *build)
{
    return path_join(build->arena, build->plan->paths.out, "SHA256SUMS");
}

static const char *published_as(const Build *build, const char *packaged, const char *ending)
{
    return arena_printf(build->arena, "%s/%s%s", build->plan->paths.out, path_base(packaged), ending);
}

Strings published_files(const Build *build)
{
    Strings packaged = packaged_files(build->arena, build->plan->paths.package), files = {0};
    FOR_EACH (path, &packaged) {
        PUSH(build->arena, &files, published_as(build, *path, ""));
        PUSH(build->arena, &files, published_as(build, *path, ".json"));
    }
    if (files.count)
        PUSH(build->arena, &files, sums_path(build));
    return files;
}

Strings jobs_at_low_optimisation(const Build *build)
{
    Strings names = {0};
    FOR_EACH (job, &build->journal.jobs)
        if ((*job)->done.rescues & RESCUE_LOW_OPTIMISATION)
            PUSH(build->arena, &names, (*job)->name);
    return names;
}

static void add_source(const Build *build, cJSON *source)
{
    Strings patches = applied_patches(build);
    json_add_text(source, "kind", origin_of(build)->kind);
    json_add_text(source, "version", build->plan->version);
    json_add_strings(source, "patches", &patches);
    origin_of(build)->describe(build, source);
}

static const char *verified_on(const Plan *plan, bool is_wheel)
{
    bool is_fresh = is_wheel && (plan->is_cross ? plan->cross.suite : plan->root_suite);
    return is_fresh ? "a fresh system with only run_packages" : "the build's own system";
}

static const char *make_manifest(const Build *build, const char *path, Digest content,
                                 const char *install_line, const Strings *run_packages)
{
    const Plan *plan = build->plan;
    Strings lowered = jobs_at_low_optimisation(build);
    bool is_wheel = text_ends(path, ".whl");
    SCOPED_JSON *manifest = cJSON_CreateObject();
    json_add_number(manifest, "format", MANIFEST_FORMAT);
    json_add_text(manifest, "armbuild", build->request->installation->version);
    json_add_text(manifest, "recipe", plan->recipe->name);
    json_add_text(manifest, is_wheel ? "wheel" : "archive", path_base(path));
    json_add_text(manifest, "sha256", content.hex);
    json_add_text(manifest, "profile", plan->profile ? plan->profile->name : NULL);
    json_add_text(manifest, "isa", plan->isa);
    json_add_text(manifest, "system", plan->system);
    json_add_text(manifest, "compiler", configured_compiler(build));
    json_add_text(manifest, "preset", plan->preset ? plan->preset->name : NULL);
    json_add_strings(manifest, "features", &plan->features);
    json_add_settings(manifest, "variables", &plan->settings.variables);
    json_add_settings(manifest, "environment", &plan->settings.environment);
    json_add_strings(manifest, "compiled_at_o1", &lowered);
    json_add_strings(manifest, "run_packages", run_packages);
    json_add_text(manifest, "install", install_line);
    json_add_text(manifest, "verified_on", verified_on(plan, is_wheel));
    json_add_text(manifest, "emulated_cpu", plan->cross.emulated_cpu);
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

static void tell_how_to_install(const Build *build, const char *path, const char *install_line)
{
    const char *quoted = shell_quote(build->arena, path);
    if (!text_ends(path, ".whl"))
        tell_text(&build->listener, EVENT_NOTE,
                  "the archive passed its checks. To install it:\n    %s\n    tar -xf %s", install_line,
                  quoted);
    else
        tell_text(&build->listener, EVENT_NOTE,
                  "the wheel passed its checks. To install it:\n    %s\n    %spip install %s", install_line,
                  build->plan->paths.base ? "" : "python3 -m venv --system-site-packages venv && venv/bin/",
                  quoted);
}

bool publish(Build *build, const Strings *run_packages, Error *error)
{
    Arena *arena = build->arena;
    Strings packaged = packaged_files(arena, build->plan->paths.package),
            sums = file_read_lines(arena, sums_path(build));
    if (!packaged.count)
        return fail(error, STATUS_FAILED, "the wheel has gone from %s", build->plan->paths.package);
    const char *install_line =
        arena_printf(arena, "sudo apt-get install %s", shell_join(arena, run_packages));
    FOR_EACH (source, &packaged) {
        const char *path = published_as(build, *source, ""), *draft = published_as(build, *source, ".new");
        const char *manifest_path = published_as(build, *source, ".json");
        Digest content;
        if (!file_copy(*source, draft, error) || !file_publish(draft, path, error) ||
            !digest_file(path, &content, error))
            return false;
        const char *manifest = make_manifest(build, path, content, install_line, run_packages);
        note_sum(arena, &sums, path, content);
        note_sum(arena, &sums, manifest_path, digest_text(manifest));
        if (!file_replace(manifest_path, manifest, error) ||
            !file_replace(sums_path(build), arena_printf(arena, "%s\n", strings_join(arena, &sums, "\n")),
                          error))
            return false;
        tell_how_to_install(build, path, install_line);
    }
    return true;
}
