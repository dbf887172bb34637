#include "build/build.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"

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
