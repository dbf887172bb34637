#include "build/build.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

void input_stage(const Build *build, Settings *inputs, StageId earlier)
{
    settings_set(build->arena, inputs, arena_printf(build->arena, "the result of %s", stage_name(earlier)),
                 workdir_stage_stamp(build->arena, &build->workdir, stage_name(earlier)));
}

void input_presence(const Build *build, Settings *inputs, const char *name, const char *path)
{
    settings_set(build->arena, inputs, name, path && file_exists(path) ? path : "missing");
}

bool input_steps(const Build *build, Settings *inputs, const char *name, const Steps *steps, Error *error)
{
    Arena *arena = build->arena;
    const Layout *paths = &build->unit->paths;
    Strings parts = {0};
    FOR_EACH (step, steps) {
        FOR_EACH (word, step) {
            Digest content = {""};
            bool is_recipes = path_below(*word, paths->recipe) || path_below(*word, paths->shared);
            if (is_recipes && !directory_exists(*word) && !digest_file(*word, &content, error))
                return false;
            if (path_below(*word, paths->python_package))
                content = build->run->python_package;
            PUSH(arena, &parts, arena_printf(arena, "%s %s", *word, content.hex));
        }
    }
    settings_set(arena, inputs, name, strings_join(arena, &parts, "\n"));
    return true;
}

static void add_named(Arena *arena, const Steps *steps, Strings *named)
{
    FOR_EACH (step, steps)
        strings_extend(arena, named, *step);
}

bool input_recipe_files(const Build *build, Settings *inputs, Error *error)
{
    SCOPED_ARENA(scratch);
    const Unit *unit = build->unit;
    Strings names, named = {0}, parts = {0};
    Strings armbuilds_own = STRINGS(&scratch, "*.yaml", "*.tsv", "*.patch", ("*" COMPILED_PYTHON));
    if (!recipe_files(&scratch, build, &names, error))
        return false;
    FOR_EACH (product, &unit->products) {
        add_named(&scratch, &product->package, &named);
        add_named(&scratch, &product->verify, &named);
    }
    FOR_EACH (name, &names) {
        const char *copy = path_join(&scratch, unit->paths.recipe, *name);
        if (!strings_match(&armbuilds_own, *name) && !strings_contain(&named, copy) &&
            !directory_exists(copy))
            PUSH(&scratch, &parts, arena_printf(&scratch, "%s %s", digest_file_if_any(copy).hex, *name));
    }
    if (parts.count)
        settings_set(build->arena, inputs, "the recipe's files",
                     arena_strdup(build->arena, digest_strings(parts).hex));
    return true;
}
