/* Only a wheel that has passed its checks reaches --out. */
#include "stage/origin.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "governor/rescue.h"

#include <string.h>

enum { MANIFEST_FORMAT = 1 };
enum { WHEEL_FILE, MANIFEST_FILE, SUMS_FILE };

Strings published_files(const Build *build)
{
    const char *packaged = packaged_wheel(build), *out = build->plan->paths.out;
    if (!packaged)
        return (Strings){0};
    const char *wheel = path_join(build->arena, out, path_base(packaged));
    return STRINGS(build->arena, wheel, arena_printf(build->arena, "%s.json", wheel),
                   path_join(build->arena, out, "SHA256SUMS"));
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

static bool write_manifest(const Build *build, const Strings *files, const char *install_line,
                           const Strings *run_packages, Error *error)
{
    const Plan *plan = build->plan;
    Strings lowered = jobs_at_low_optimisation(build);
    Digest wheel;
    if (!digest_file(files->items[WHEEL_FILE], &wheel, error))
        return false;
    SCOPED_JSON *manifest = cJSON_CreateObject();
    json_add_number(manifest, "format", MANIFEST_FORMAT);
    json_add_text(manifest, "armbuild", build->request->installation->version);
    json_add_text(manifest, "recipe", plan->recipe->name);
    json_add_text(manifest, "wheel", path_base(files->items[WHEEL_FILE]));
    json_add_text(manifest, "sha256", wheel.hex);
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
    json_add_text(manifest, "verified_on",
                  (plan->is_cross ? plan->cross.suite : plan->root_suite)
                      ? "a fresh system with only run_packages"
                      : "the build's own system");
    json_add_text(manifest, "emulated_cpu", plan->cross.emulated_cpu);
    add_source(build, cJSON_AddObjectToObject(manifest, "source"));
    return file_replace(files->items[MANIFEST_FILE], json_format(build->arena, manifest), error);
}

/* Other builds may share the directory, so their lines stay. */
static bool write_sums(Arena *arena, const Strings *files, Error *error)
{
    Strings lines = file_read_lines(arena, files->items[SUMS_FILE]);
    for (size_t i = WHEEL_FILE; i <= MANIFEST_FILE; i++) {
        const char *ending = arena_printf(arena, "  %s", path_base(files->items[i]));
        Digest content;
        if (!digest_file(files->items[i], &content, error))
            return false;
        Strings updated = {0};
        FOR_EACH (line, &lines)
            if (!text_ends(*line, ending))
                PUSH(arena, &updated, *line);
        PUSH(arena, &updated, arena_printf(arena, "%s%s", content.hex, ending));
        lines = updated;
    }
    return file_replace(files->items[SUMS_FILE],
                        arena_printf(arena, "%s\n", strings_join(arena, &lines, "\n")), error);
}

bool publish_wheel(Build *build, const Strings *run_packages, Error *error)
{
    Arena *arena = build->arena;
    Strings files = published_files(build);
    if (!files.count)
        return fail(error, STATUS_FAILED, "the wheel has gone from %s", build->plan->paths.package);
    const char *wheel = files.items[WHEEL_FILE], *draft = arena_printf(arena, "%s.new", wheel);
    const char *install_line =
        arena_printf(arena, "sudo apt-get install %s", shell_join(arena, run_packages));
    if (!file_copy(packaged_wheel(build), draft, error) || !file_publish(draft, wheel, error))
        return false;
    if (!write_manifest(build, &files, install_line, run_packages, error) ||
        !write_sums(arena, &files, error))
        return false;
    tell_text(&build->listener, EVENT_NOTE,
              "the wheel passed its checks. To install it:\n    %s\n"
              "    python3 -m venv --system-site-packages venv && venv/bin/pip install %s",
              install_line, shell_quote(arena, wheel));
    return true;
}
