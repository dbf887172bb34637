/*
 * Makes the patched source afresh in a staging directory, and passes what has changed on to the build's own
 * copy. So no step ever runs twice on one tree, and a file that has not changed keeps its time.
 */
#include "build/stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/driver/driver.h"
#include "build/source/copy.h"
#include "build/source/origin.h"

static void input_base(const Build *build, Settings *inputs)
{
    const Base *base = &build->unit->base;
    const char *wheel = base->unit ? wheel_in(build->arena, base->unit->paths.package) : NULL;
    if (base->version)
        settings_set(build->arena, inputs, "what it builds on",
                     wheel ? arena_strdup(build->arena, digest_file_if_any(wheel).hex) : base->version);
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    Steps patches = patch_steps(build);
    input_stage(build, inputs, STAGE_FETCH);
    if (unit_has_libraries(build->unit))
        settings_set(build->arena, inputs, "its libraries",
                     arena_strdup(build->arena, libraries_digest(build).hex));
    input_presence(build, inputs, "the copy of the source", build->unit->paths.source);
    input_base(build, inputs);
    if (build->unit->paths.modules) {
        settings_set(build->arena, inputs, "its build requirements", modules_digest(build));
        input_presence(build, inputs, "the copy of its build requirements", build->unit->paths.modules);
    }
    input_models(build, inputs);
    if (!input_steps(build, inputs, "the patches", &patches, error) ||
        !input_recipe_files(build, inputs, error))
        return false;
    return input_steps(build, inputs, "the recipe's steps", &build->unit->settings.prepare, error);
}

static bool check_project(const Build *build, const char *staging, Error *error)
{
    const Unit *unit = build->unit;
    const char *inner = unit->recipe->cmake_directory;
    Strings names = {0};
    directory_list(build->arena, inner ? path_join(build->arena, staging, inner) : staging, &names);
    if (build_system_sees_project(unit->build_system, &names))
        return true;
    const char *name = build_system_project_files(build->arena, unit->build_system);
    if (inner)
        name = path_join(build->arena, inner, name);
    return fail(error, STATUS_USAGE, "the source has no %s; is it the project that the recipe %s is for?",
                name, unit->recipe->name);
}

static bool fill_staging(Build *build, const char *staging, Error *error)
{
    if (!tree_empty(staging, error))
        return false;
    if (!origin_of(build)->unpack(build, staging, error))
        return false;
    if (!apply_patches(build, staging, error))
        return false;
    if (!build_steps(build, staging, &build->unit->settings.prepare, error))
        return false;
    return check_project(build, staging, error);
}

static bool refresh_through_staging(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    const char *staging = path_join(&scratch, build->temporary, "staging");
    Strings names;
    if (!fill_staging(build, staging, error))
        return false;
    if (!tree_list(&scratch, staging, NULL, &names, error))
        return false;
    if (!source_copy_refresh(build, staging, &names, error))
        return false;
    return tree_remove(staging, error);
}

static bool refresh_directly(Build *build, Error *error)
{
    SCOPED_ARENA(scratch);
    Strings names;
    if (!origin_of(build)->list(&scratch, build, &names, error))
        return false;
    return source_copy_refresh(build, build->unit->source.location, &names, error);
}

static bool run(Build *build, Error *error)
{
    const Origin *origin = origin_of(build);
    const Additions *settings = &build->unit->settings;
    if (!libraries_lay(build, error) || (build->unit->base.unit && !take_base(build, error)))
        return false;
    if (build->unit->paths.modules && !modules_lay(build, error))
        return false;
    if (origin->surround && !origin->surround(build, error))
        return false;
    if (origin->list && !settings->patches.count && !settings->prepare.count)
        return refresh_directly(build, error);
    return refresh_through_staging(build, error);
}

const Stage PREPARE_STAGE = {.inputs = inputs, .run = run};
