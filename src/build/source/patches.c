/* The recipe's patches. */
#include "build/build.h"

#include "base/path.h"
#include "base/stop.h"
#include "fetch/patch.h"

#define LEFT_OUT_FACT "patches left out"

static const char *copy_of(const Build *build, const char *patch)
{
    return path_join(build->arena, build->unit->paths.recipe, patch);
}

Steps patch_steps(const Build *build)
{
    Steps steps = {0};
    FOR_EACH (patch, &build->unit->settings.patches)
        PUSH(build->arena, &steps,
             patch_command(build->arena, copy_of(build, *patch), !build->unit->recipe->has_loose_patches));
    return steps;
}

static bool may_be_left_out(const Unit *unit, const char *patch)
{
    if (unit->recipe->has_loose_patches)
        return unit->source.kind != SOURCE_PACKAGE;
    return recipe_series_patch(unit->recipe, patch)->is_optional;
}

static bool apply_one(Build *build, const char *directory, const char *patch, Strings *left_out, Error *error)
{
    Arena *arena = build->arena;
    const char *path = copy_of(build, patch), *name = path_base(patch);
    bool is_exact = !build->unit->recipe->has_loose_patches;
    if (build_capture(arena, build, directory, patch_fits_command(arena, path, is_exact), NULL))
        return build_step(build, name, directory, patch_command(arena, path, is_exact), error);
    if (build_capture(arena, build, directory, patch_is_there_command(arena, path), NULL)) {
        tell_detail(&build->listener, "the source has %s already", name);
        return true;
    }
    if (!stop_check(error))
        return false;
    const char *reason = patch_reason(arena, path), *lead = *reason ? ". Its reason: " : "";
    if (!may_be_left_out(build->unit, patch))
        return fail(error, STATUS_FAILED, "%s%s%s", unit_misfit_complaint(arena, build->unit, patch), lead,
                    reason);
    tell_text(&build->listener, EVENT_WARNING,
              "%s does not apply to this source, and is left out, which the estimate did not count on%s%s",
              name, lead, reason);
    PUSH(arena, left_out, name);
    return true;
}

bool apply_patches(Build *build, const char *directory, Error *error)
{
    Strings left_out = {0};
    FOR_EACH (patch, &build->unit->settings.patches)
        if (!apply_one(build, directory, *patch, &left_out, error))
            return false;
    return workdir_set_fact(&build->workdir, LEFT_OUT_FACT, strings_join(build->arena, &left_out, " "),
                            error);
}

static bool was_left_out(const Build *build, const char *patch)
{
    Strings left_out = workdir_fact_words(build->arena, &build->workdir, LEFT_OUT_FACT);
    return strings_contain(&left_out, path_base(patch));
}

Strings applied_patches(const Build *build)
{
    Strings applied = {0};
    FOR_EACH (patch, &build->unit->settings.patches)
        if (!was_left_out(build, *patch))
            PUSH(build->arena, &applied, *patch);
    return applied;
}

Strings applied_features(const Build *build)
{
    Strings lost = {0};
    FOR_EACH (path, &build->unit->settings.patches) {
        const SeriesPatch *patch = recipe_series_patch(build->unit->recipe, *path);
        if (patch->is_optional && was_left_out(build, *path))
            PUSH(build->arena, &lost, patch->feature);
    }
    return strings_without(build->arena, &build->unit->features.enabled, &lost);
}
