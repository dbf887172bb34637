/* The recipe's patches. */
#include "unit/build.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>
#include <sys/param.h>

#define LEFT_OUT_FACT "patches left out"

enum { LONGEST_REASON = 400 };

Steps patch_steps(const Build *build)
{
    Steps steps = {0};
    FOR_EACH (patch, &build->unit->settings.patches)
        PUSH(build->arena, &steps,
             STRINGS(build->arena, "patch", "--strip=1", "--forward", "--batch", "--no-backup-if-mismatch",
                     "--input", path_join(build->arena, build->unit->paths.recipe, *patch)));
    return steps;
}

/* Its first paragraph says what it is for, and so what is lost without it. */
static void warn_of_misfit(const Build *build, const char *path)
{
    Arena *arena = build->arena;
    const char *text = file_read(arena, path, NULL), *end = text ? strstr(text, "\n\n") : NULL;
    bool has_reason = end && !text_starts(text, "--- ") && !text_starts(text, "diff ");
    const char *reason =
        has_reason ? text_printable(arena, text, MIN((size_t)(end - text), LONGEST_REASON)) : "";
    tell_text(&build->listener, EVENT_WARNING, "%s does not apply to this source, and is left out%s%s",
              path_base(path), has_reason ? ". Its reason: " : "", reason);
}

bool apply_patches(Build *build, const char *directory, Error *error)
{
    Steps patches = patch_steps(build);
    Strings left_out = {0};
    FOR_EACH (patch, &patches) {
        const char *name = path_base(patch->items[patch->count - 1]);
        Strings trial = strings_of(build->arena, patch->items);
        PUSH(build->arena, &trial, "--dry-run");
        /* They were written for the system's package; another tree may not need them. */
        if (build->unit->source.kind != SOURCE_PACKAGE &&
            !build_capture(build->arena, build, directory, trial, NULL)) {
            warn_of_misfit(build, patch->items[patch->count - 1]);
            PUSH(build->arena, &left_out, name);
        } else if (!build_step(build, name, directory, *patch, error)) {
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
    FOR_EACH (patch, &build->unit->settings.patches)
        if (!strings_contain(&left_out, path_base(*patch)))
            PUSH(build->arena, &applied, *patch);
    return applied;
}
