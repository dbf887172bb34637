/*
 * Makes the patched source afresh in a staging directory, then brings the build's own copy in line with it by
 * content. So no step ever runs twice on one tree, and a file that has not changed keeps its time.
 */
#include "stage/origin.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

#include <string.h>

#define LEFT_OUT_FACT "patches left out"

static Steps patch_steps(const Build *build)
{
    Steps steps = {0};
    FOR_EACH (patch, &build->plan->settings.patches)
        PUSH(build->arena, &steps,
             STRINGS(build->arena, "patch", "--strip=1", "--forward", "--batch", "--no-backup-if-mismatch",
                     "--input", path_join(build->arena, build->plan->paths.recipe, *patch)));
    return steps;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    Steps patches = patch_steps(build);
    input_stage(build, inputs, &STAGE_FETCH);
    input_libraries(build, inputs);
    input_presence(build, inputs, "the copy of the source", build->plan->paths.source);
    const Base *base = &build->plan->request.base;
    const char *wheel = base->package ? wheel_in(build->arena, base->package) : NULL;
    if (build->plan->paths.base)
        settings_set(build->arena, inputs, "what it builds on",
                     wheel ? arena_strdup(build->arena, digest_file_if_any(wheel).hex) : base->version);
    return input_steps(build, inputs, "the patches", &patches, error) &&
           input_steps(build, inputs, "the recipe's steps", &build->plan->settings.prepare, error);
}

static bool apply_patches(Build *build, const char *staging, Error *error)
{
    Steps patches = patch_steps(build);
    Strings left_out = {0};
    FOR_EACH (patch, &patches) {
        const char *name = path_base(patch->items[patch->count - 1]);
        Strings trial = strings_of(build->arena, patch->items);
        PUSH(build->arena, &trial, "--dry-run");
        /* They were written for Debian's package; another tree may not need them. */
        if (build->plan->source.kind != SOURCE_DEBIAN &&
            !build_capture(build->arena, build, staging, trial, NULL)) {
            tell_text(&build->listener, EVENT_WARNING, "%s does not apply to this source, and is left out",
                      name);
            PUSH(build->arena, &left_out, name);
        } else if (!build_step(build, name, staging, *patch, error)) {
            return false;
        }
    }
    return workdir_set_fact(&build->workdir, LEFT_OUT_FACT, strings_join(build->arena, &left_out, " "),
                            error);
}

Strings applied_patches(const Build *build)
{
    const char *fact = workdir_fact(&build->workdir, LEFT_OUT_FACT);
    Strings applied = {0}, left_out = text_split(build->arena, fact ? fact : "", " ");
    FOR_EACH (patch, &build->plan->settings.patches)
        if (!strings_contain(&left_out, path_base(*patch)))
            PUSH(build->arena, &applied, *patch);
    return applied;
}

static bool check_project(const Build *build, const char *staging, Error *error)
{
    const Layout *paths = &build->plan->paths;
    const char *name =
        path_below(path_join(build->arena, paths->cmake_source, "CMakeLists.txt"), paths->source);
    return file_exists(path_join(build->arena, staging, name)) ||
           fail(error, STATUS_USAGE, "the source has no %s; is it the project that the recipe %s is for?",
                name, build->plan->recipe->name);
}

/* The list has the source's own files, with a NUL after each: some projects generate others there. */
static bool remove_departed(Arena *arena, const Build *build, const Strings *names, Error *error)
{
    const char *list_path = work_path(build, "source.list");
    Strings earlier = file_read_strings(arena, list_path);
    Map kept = {0};
    Buffer list = {0};
    FOR_EACH (name, names) {
        map_put(arena, &kept, *name, (void *)*name);
        buffer_add(arena, &list, *name, strlen(*name) + 1);
    }
    for (size_t i = earlier.count; i > 0; i--)
        if (!map_get(&kept, earlier.items[i - 1]))
            remove(path_join(arena, build->plan->paths.source, earlier.items[i - 1]));
    return file_replace_bytes(list_path, buffer_text(&list), list.length, error);
}

static bool run(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *staging = path_join(&scratch, build->temporary, "staging");
    Strings names;
    return (!build->plan->request.base.package || take_base(build, error)) && tree_empty(staging, error) &&
           origin_of(build)->unpack(build, staging, error) && apply_patches(build, staging, error) &&
           build_steps(build, staging, &build->plan->settings.prepare, error) &&
           check_project(build, staging, error) && tree_list(&scratch, staging, NULL, &names, error) &&
           remove_departed(&scratch, build, &names, error) &&
           tree_sync(staging, build->plan->paths.source, &names, error) && tree_remove(staging, error);
}

const Stage STAGE_PREPARE = {.name = "prepare", .inputs = inputs, .run = run};
