/* Has the driver configure the build. */
#include "build/stage/stage.h"

#include "base/file.h"
#include "base/tree.h"
#include "build/driver/driver.h"

#define TOOLCHAIN_FACT "toolchain"
#define LIBRARIES_FACT "libraries"

/* A project that misses a library tends to carry on without it, and the user would find out a day later. */
static bool check_features(Build *build, Error *error)
{
    const Unit *unit = build->unit;
    Strings turned_off = driver_of(unit)->turned_off ? driver_of(unit)->turned_off(build) : (Strings){0};
    FOR_EACH (feature, &unit->recipe->features)
        FOR_EACH (variable, &feature->switches) {
            if (!strings_contain(&turned_off, *variable))
                continue;
            const char *complaint = arena_printf(
                build->arena,
                "%s turned %s off, so the feature %s would be missing. %s says why; mend that, "
                "or give --disable %s",
                unit->build_system->title, *variable, feature->name, build->log_path, feature->name);
            if (!feature->by_default)
                return fail(error, STATUS_UNABLE, "%s", complaint);
            tell_text(&build->listener, EVENT_WARNING, "%s", complaint);
        }
    return true;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    (void)error;
    Strings environment = settings_words(build->arena, &build->unit->settings.environment, "");
    input_stage(build, inputs, STAGE_SYSTEM);
    input_stage(build, inputs, STAGE_PREPARE);
    driver_of(build->unit)->configure_inputs(build, inputs);
    const Strings *packages = &build->unit->prerequisites.asked;
    if (packages->count)
        settings_set(build->arena, inputs, "--packages", strings_join(build->arena, packages, " "));
    settings_set(build->arena, inputs, "the compiler's settings", shell_join(build->arena, &environment));
    return true;
}

/* Its headers may hide the system's, which is no change to Ninja. */
static bool has_new_library(const Build *build, const Strings *names)
{
    Strings earlier = workdir_fact_words(build->arena, &build->workdir, LIBRARIES_FACT);
    return workdir_fact(&build->workdir, LIBRARIES_FACT) &&
           strings_without(build->arena, names, &earlier).count;
}

static bool run(Build *build, Error *error)
{
    const char *directory = build->unit->paths.build;
    const char *earlier = workdir_fact(&build->workdir, TOOLCHAIN_FACT);
    Digest toolchain = digest_text(build->toolchain);
    Units libraries = unit_linked_libraries(build->arena, build->unit);
    Strings names = unit_names(build->arena, &libraries);
    bool keeps_objects = text_equal(earlier, toolchain.hex) && !has_new_library(build, &names);
    if (earlier && !keeps_objects)
        tell_text(&build->listener, EVENT_NOTE,
                  "the compiler or the libraries have changed, so all is compiled again");
    if (!(keeps_objects ? directory_make(directory, error) : tree_empty(directory, error)))
        return false;
    if (!driver_of(build->unit)->configure(build, error))
        return false;
    build->has_configured = true;
    if (!workdir_set_fact(&build->workdir, TOOLCHAIN_FACT, toolchain.hex, error) ||
        !workdir_set_fact(&build->workdir, LIBRARIES_FACT, strings_join(build->arena, &names, " "), error))
        return false;
    return check_features(build, error);
}

static bool ask(Build *build, const char **changed, Error *error)
{
    (void)error;
    const Driver *driver = driver_of(build->unit);
    *changed = driver->changed_file ? driver->changed_file(build) : NULL;
    return true;
}

const Stage CONFIGURE_STAGE = {.inputs = inputs, .run = run, .ask = ask};
