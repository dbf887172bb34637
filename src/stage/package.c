/* The recipe's steps turn the build into a wheel, or install it. They compile nothing a second time. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"

const char *wheel_in(Arena *arena, const char *directory)
{
    Strings files = packaged_files(arena, directory);
    return files.count && text_ends(files.items[0], ".whl") ? files.items[0] : NULL;
}

Strings packaged_files(Arena *arena, const char *directory)
{
    Strings names, files = {0}, endings = STRINGS(arena, ".whl", ".tar.gz");
    directory_list(arena, directory, &names);
    FOR_EACH (ending, &endings)
        FOR_EACH (name, &names)
            if (text_ends(*name, *ending))
                PUSH(arena, &files, path_join(arena, directory, *name));
    return files;
}

/* By CMake's own list: --out may be /usr/local, where most files are somebody else's. */
static const char *missing_installed_file(const Build *build)
{
    SCOPED_ARENA(scratch);
    Strings installed =
        file_read_lines(&scratch, path_join(&scratch, build->plan->paths.build, "install_manifest.txt"));
    FOR_EACH (path, &installed)
        if (!file_exists(*path))
            return arena_strdup(build->arena, *path);
    return "";
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    const Plan *plan = build->plan;
    input_stage(build, inputs, &STAGE_COMPILE);
    if (plan->recipe->makes_wheel) {
        Strings files = packaged_files(build->arena, plan->paths.package);
        settings_set(build->arena, inputs, "the wheel",
                     files.count ? strings_join(build->arena, &files, "\n") : "missing");
    } else {
        settings_set(build->arena, inputs, "the installed files", missing_installed_file(build));
    }
    return input_steps(build, inputs, "the recipe's steps", &plan->package, error);
}

static bool run(Build *build, Error *error)
{
    const Plan *plan = build->plan;
    if (!tree_empty(plan->paths.package, error) ||
        !build_steps(build, plan->paths.source, &plan->package, error))
        return false;
    if (!plan->recipe->makes_wheel)
        return file_system_sync(plan->paths.out, error);
    if (plan->makes_wheel && !wheel_in(build->arena, plan->paths.package))
        return fail(error, STATUS_FAILED, "the recipe's package steps left no wheel in %s",
                    plan->paths.package);
    return packaged_files(build->arena, plan->paths.package).count >=
               plan->archives.count + plan->makes_wheel ||
           fail(error, STATUS_FAILED, "the recipe's package steps left no .tar.gz for each archive in %s",
                plan->paths.package);
}

const Stage STAGE_PACKAGE = {.name = "package", .inputs = inputs, .run = run};
