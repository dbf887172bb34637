/* The release's series of patches, and what follows where one is missing or does not fit. */
#include "plan/planner.h"

#include "base/path.h"

static const Series *series_of(const Planner *planner)
{
    return recipe_series(planner->unit->recipe, planner->unit->source.version);
}

static bool is_misfit(const Planner *planner, const char *path)
{
    return strings_contain(&planner->goal->misfits, path);
}

bool plan_series_allows(Planner *planner, const Feature *feature)
{
    bool has_patch = false;
    FOR_EACH (patch, &series_of(planner)->patches) {
        if (!text_equal(patch->feature, feature->name) || !plan_holds(planner, &patch->when))
            continue;
        if (patch->is_optional && is_misfit(planner, patch->path)) {
            PUSH(planner->arena, &planner->remarks.warnings,
                 arena_printf(planner->arena,
                              "%s does not apply to this source, so the feature %s is skipped",
                              path_base(patch->path), feature->name));
            return false;
        }
        has_patch = true;
    }
    return has_patch || !feature->is_per_release;
}

static bool is_applied(const Planner *planner, const SeriesPatch *patch)
{
    return (!patch->feature || strings_contain(&planner->unit->features.enabled, patch->feature)) &&
           plan_holds(planner, &patch->when);
}

static bool has_debians_patches(const Series *series)
{
    FOR_EACH (patch, &series->patches)
        if (text_equal(patch->when.tree, "debian"))
            return true;
    return false;
}

/* Where one release's tree from Debian needs patches, another's cannot be taken to need none. */
static bool lacks_debians_patches(const Planner *planner)
{
    const Source *source = &planner->unit->source;
    if (source->kind != SOURCE_DIRECTORY || !source->is_debians || has_debians_patches(series_of(planner)))
        return false;
    FOR_EACH (series, &planner->unit->recipe->series)
        if (has_debians_patches(series))
            return true;
    return false;
}

void plan_series(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    FOR_EACH (patch, &series_of(planner)->patches) {
        if (!is_applied(planner, patch))
            continue;
        PUSH(arena, &unit->settings.patches, patch->path);
        strings_merge(arena, &unit->mended, patch->mends);
    }
    if (lacks_debians_patches(planner))
        PUSH(arena, &planner->remarks.obstacles,
             arena_printf(arena,
                          "the recipe has no patches for Debian's tree of %s; give another --source, or "
                          "add them to a copy of the recipe, in releases/%s",
                          unit->source.version, unit->source.version));
    if (unit->mended.count)
        plan_choose(planner, "mended", strings_join(arena, &unit->mended, " "), "by the recipe's patches");
    FOR_EACH (path, &unit->settings.patches)
        if (is_misfit(planner, *path))
            PUSH(arena, &planner->remarks.obstacles, unit_misfit_complaint(arena, unit, *path));
}

/* NULL if the patch comes with no feature. */
static const char *feature_with_patch(const Recipe *recipe, const char *path)
{
    FOR_EACH (feature, &recipe->features)
        if (strings_contain(&feature->when_enabled.patches, path))
            return feature->name;
    FOR_EACH (rule, &recipe->rules)
        if (strings_contain(&rule->additions.patches, path) && rule->when.with.count)
            return rule->when.with.items[rule->when.with.count - 1];
    return recipe_series_patch(recipe, path)->feature;
}

const char *unit_misfit_complaint(Arena *arena, const Unit *unit, const char *path)
{
    const char *feature = feature_with_patch(unit->recipe, path);
    return arena_printf(arena,
                        "%s does not apply to this source, and the result needs it; make its change "
                        "in the source%s%s",
                        path_join(arena, unit->recipe->directory, path),
                        feature ? ", or do without it: --disable " : "", feature ? feature : "");
}
