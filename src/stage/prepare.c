/*
 * Makes the patched source afresh in a staging directory, then brings the build's own copy in line with it by
 * content. So no step ever runs twice on one tree, and a file that has not changed keeps its time.
 */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "source/debian.h"

#include <string.h>

static Steps patch_steps(const Build *build)
{
    Steps steps = {0};
    FOR_EACH (patch, &build->plan->recipe->patches)
        PUSH(build->arena, &steps,
             STRINGS(build->arena, "patch", "--strip=1", "--forward", "--batch", "--no-backup-if-mismatch",
                     "--input", path_join(build->arena, build->plan->paths.recipe, *patch)));
    return steps;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    Steps patches = patch_steps(build);
    input_stage(build, inputs, &STAGE_FETCH);
    input_presence(build, inputs, "the copy of the source", build->plan->paths.source);
    return input_steps(build, inputs, "the patches", &patches, error) &&
           input_steps(build, inputs, "the recipe's steps", &build->plan->prepare, error);
}

static bool unpack(Build *build, const char *staging, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *directory = build->plan->source_directory;
    if (directory) {
        Strings ignored = source_ignored(&scratch, build->plan), names;
        return tree_list(&scratch, directory, &ignored, &names, error) &&
               tree_sync(directory, staging, &names, error);
    }
    Strings archives = source_archives(build);
    FOR_EACH (archive, &archives)
        if (!build_step(build, path_base(*archive), staging, debian_unpack_command(&scratch, *archive),
                        error))
            return false;
    return build_step(build, "Debian's patches", staging, debian_patch_command(&scratch), error);
}

static bool apply_patches(Build *build, const char *staging, Error *error)
{
    Steps patches = patch_steps(build);
    FOR_EACH (patch, &patches) {
        const char *name = path_base(patch->items[patch->count - 1]);
        Strings trial = strings_of(build->arena, patch->items);
        PUSH(build->arena, &trial, "--dry-run");
        /* They were written for the recipe's own source; somebody else's tree may not need them. */
        if (build->plan->source_directory && !build_capture(build->arena, build, staging, trial, NULL))
            tell_text(&build->listener, EVENT_WARNING, "%s does not apply to this source, and is left out",
                      name);
        else if (!build_step(build, name, staging, *patch, error))
            return false;
    }
    return true;
}

/* The list says which files came from the source, with a NUL after each: some projects generate others there.
 */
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
    return tree_empty(staging, error) && unpack(build, staging, error) &&
           apply_patches(build, staging, error) &&
           build_steps(build, staging, &build->plan->prepare, error) &&
           tree_list(&scratch, staging, NULL, &names, error) &&
           remove_departed(&scratch, build, &names, error) &&
           tree_sync(staging, build->plan->paths.source, &names, error) && tree_remove(staging, error);
}

const Stage STAGE_PREPARE = {"prepare", inputs, run};
