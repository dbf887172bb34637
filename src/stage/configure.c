/* Runs CMake, always from an empty cache: with an old one, a changed setting can be silently ignored. */
#include "stage/stage.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "ninja/manifest.h"

#include <string.h>

#define TOOLCHAIN_FACT "toolchain"
#define CMAKE_CACHE "CMakeCache.txt"

static Strings cmake_command(const Build *build)
{
    const Plan *plan = build->plan;
    Strings argv = STRINGS(build->arena, "cmake", "-G", "Ninja", "-S", plan->paths.cmake_source, "-B",
                           plan->paths.build);
    strings_extend(build->arena, &argv, settings_words(build->arena, &plan->settings.variables, "-D"));
    return argv;
}

const char *configured_value(const Build *build, const char *language, const char *name)
{
    Arena *arena = build->arena;
    const char *files = path_join(arena, build->plan->paths.build, "CMakeFiles");
    const char *prefix = arena_printf(arena, "set(CMAKE_%s_%s \"", language, name);
    Strings versions;
    directory_list(arena, files, &versions);
    FOR_EACH (version, &versions) {
        const char *text = file_read(
            arena, arena_printf(arena, "%s/%s/CMake%sCompiler.cmake", files, *version, language), NULL);
        const char *at = text ? strstr(text, prefix) : NULL;
        if (at)
            return arena_copy(arena, at + strlen(prefix), strcspn(at + strlen(prefix), "\""));
    }
    return NULL;
}

const char *configured_compiler(const Build *build)
{
    const char *language = configured_value(build, "CXX", "COMPILER_ID") ? "CXX" : "C";
    const char *family = configured_value(build, language, "COMPILER_ID"),
               *version = configured_value(build, language, "COMPILER_VERSION");
    return family && version ? arena_printf(build->arena, "%s %s", family, version) : "unknown";
}

static bool was_turned_off(const Build *build, const char *cache, const char *variable)
{
    return cache && text_equal(settings_get(&build->plan->settings.variables, variable), "ON") &&
           strstr(cache, arena_printf(build->arena, "\n%s:BOOL=OFF\n", variable));
}

/* A project that misses a library tends to carry on without it, and the user would find out a day later. */
static bool check_features(Build *build, Error *error)
{
    const Plan *plan = build->plan;
    const char *cache =
        file_read(build->arena, path_join(build->arena, plan->paths.build, CMAKE_CACHE), NULL);
    FOR_EACH (feature, &plan->recipe->features)
        FOR_EACH (variable, &feature->switches) {
            if (!was_turned_off(build, cache, *variable))
                continue;
            const char *complaint =
                arena_printf(build->arena,
                             "CMake turned %s off, so the feature %s would be missing. %s/" LOG_NAME
                             " says why; mend that, or give --disable %s",
                             *variable, feature->name, plan->paths.work, feature->name);
            if (!feature->by_default)
                return fail(error, STATUS_UNABLE, "%s", complaint);
            tell_text(&build->listener, EVENT_WARNING, "%s", complaint);
        }
    return true;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    (void)error;
    Arena *arena = build->arena;
    Strings command = cmake_command(build),
            environment = settings_words(arena, &build->plan->settings.environment, "");
    input_stage(build, inputs, &STAGE_SYSTEM);
    input_stage(build, inputs, &STAGE_PREPARE);
    settings_set(arena, inputs, "the build variables", shell_join(arena, &command));
    settings_set(arena, inputs, "the compiler's settings", shell_join(arena, &environment));
    input_presence(build, inputs, "the build directory",
                   path_join(arena, build->plan->paths.build, CMAKE_MANIFEST));
    return true;
}

static bool run(Build *build, Error *error)
{
    const char *directory = build->plan->paths.build,
               *earlier = workdir_fact(&build->workdir, TOOLCHAIN_FACT);
    Digest toolchain = digest_text(build->toolchain);
    bool keeps_objects = text_equal(earlier, toolchain.hex);
    if (earlier && !keeps_objects)
        tell_text(&build->listener, EVENT_NOTE,
                  "the compiler or the system's libraries have changed, so all is compiled again");
    return tree_remove(keeps_objects ? path_join(build->arena, directory, CMAKE_CACHE) : directory, error) &&
           directory_make(directory, error) &&
           build_step(build, "cmake", directory, cmake_command(build), error) &&
           workdir_set_fact(&build->workdir, TOOLCHAIN_FACT, toolchain.hex, error) &&
           check_features(build, error);
}

const Stage STAGE_CONFIGURE = {.name = "configure", .inputs = inputs, .run = run};
