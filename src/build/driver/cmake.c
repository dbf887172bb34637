/* CMake, with Ninja. */
#include "build/driver/driver.h"

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "build/driver/cmake_files.h"
#include "build/driver/ninja.h"
#include "build/ninja/governed.h"
#include "build/ninja/manifest.h"

#include <string.h>
#include <unistd.h>

static void plan_library(Arena *arena, Settings *variables, const char *prefix)
{
    const Setting usual[] = {
        {"CMAKE_BUILD_TYPE", "Release"},
        {"CMAKE_INSTALL_PREFIX", prefix},
        {"CMAKE_INSTALL_LIBDIR", "lib"},
        {"CMAKE_PREFIX_PATH", prefix},
        {"BUILD_SHARED_LIBS", "OFF"},
        {"BUILD_TESTING", "OFF"},
        {"CMAKE_POSITION_INDEPENDENT_CODE", "ON"},
    };
    /* Last, wherever the recipe has its own, so that a change to those does not have CMake run again. */
    Settings own = {0}, fixed = {0};
    for (size_t i = 0; i < COUNT(usual); i++)
        PUSH(arena, &fixed, usual[i]);
    FOR_EACH (variable, variables)
        if (!settings_get(&fixed, variable->name))
            PUSH(arena, &own, *variable);
    settings_merge(arena, &own, &fixed);
    *variables = own;
}

static void plan_flags(Arena *arena, Additions *settings)
{
    static const Setting hidden[] = {
        {"CMAKE_C_FLAGS", "CFLAGS"},
        {"CMAKE_CXX_FLAGS", "CXXFLAGS"},
        {"CMAKE_ASM_FLAGS", "ASMFLAGS"},
        {"CMAKE_EXE_LINKER_FLAGS", "LDFLAGS"},
        {"CMAKE_SHARED_LINKER_FLAGS", "LDFLAGS"},
        {"CMAKE_MODULE_LINKER_FLAGS", "LDFLAGS"},
    };
    for (size_t i = 0; i < COUNT(hidden); i++) {
        const char *given = settings_get(&settings->variables, hidden[i].name),
                   *flags = settings_get(&settings->environment, hidden[i].value);
        if (given && flags)
            settings_set(arena, &settings->variables, hidden[i].name,
                         arena_printf(arena, "%s %s", flags, given));
    }
}

static void add_to_list(Arena *arena, Settings *variables, const char *name, const char *item)
{
    const char *earlier = settings_get(variables, name);
    Strings items = text_split(arena, earlier ? earlier : "", ";");
    strings_add_new(arena, &items, item);
    settings_set(arena, variables, name, strings_join(arena, &items, ";"));
}

static void plan_search(Arena *arena, Additions *settings, const char *prefix, bool is_beside_a_sysroot)
{
    Settings *variables = &settings->variables;
    add_to_list(arena, variables, "CMAKE_PREFIX_PATH", prefix);
    if (is_beside_a_sysroot)
        add_to_list(arena, variables, "CMAKE_FIND_ROOT_PATH", prefix);
}

static void plan_confined(Arena *arena, Settings *variables, const char *root)
{
    add_to_list(arena, variables, "CMAKE_FIND_ROOT_PATH", root);
    settings_set(arena, variables, "CMAKE_FIND_ROOT_PATH_MODE_INCLUDE", "ONLY");
    settings_set(arena, variables, "CMAKE_FIND_ROOT_PATH_MODE_LIBRARY", "ONLY");
    settings_set(arena, variables, "CMAKE_FIND_ROOT_PATH_MODE_PACKAGE", "ONLY");
}

static void plan_cross(Arena *arena, Settings *variables, const char *scripts)
{
    settings_set(arena, variables, "CMAKE_TOOLCHAIN_FILE", path_join(arena, scripts, "cross.cmake"));
}

static Strings cmake_command(const Build *build)
{
    const Unit *unit = build->unit;
    Strings argv =
        STRINGS(build->arena, "cmake", "-G", "Ninja", "-S", unit->paths.project, "-B", unit->paths.build);
    strings_extend(build->arena, &argv, settings_words(build->arena, &unit->settings.variables, "-D"));
    return argv;
}

/* CMAKE_<language>_<name>, or NULL. */
static const char *configured_value(const Build *build, const char *language, const char *name)
{
    Arena *arena = build->arena;
    const char *files = path_join(arena, build->unit->paths.build, "CMakeFiles");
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

static const char *main_language(const Build *build)
{
    return configured_value(build, "CXX", "COMPILER_ID") ? "CXX" : "C";
}

static const char *compiler_used(const Build *build)
{
    const char *family = configured_value(build, main_language(build), "COMPILER_ID");
    const char *version = configured_value(build, main_language(build), "COMPILER_VERSION");
    return family && version ? arena_printf(build->arena, "%s %s", family, version) : "unknown";
}

static Strings turned_off(const Build *build)
{
    Arena *arena = build->arena;
    const char *cache = file_read(arena, path_join(arena, build->unit->paths.build, CMAKE_CACHE), NULL);
    Strings names = {0};
    FOR_EACH (variable, &build->unit->settings.variables)
        if (cache && text_equal(variable->value, "ON") &&
            strstr(cache, arena_printf(arena, "\n%s:BOOL=OFF\n", variable->name)))
            PUSH(arena, &names, variable->name);
    return names;
}

static void configure_inputs(const Build *build, Settings *inputs)
{
    Arena *arena = build->arena;
    Strings command = cmake_command(build);
    settings_set(arena, inputs, "the build variables", shell_join(arena, &command));
    input_presence(build, inputs, "the build directory",
                   path_join(arena, build->unit->paths.build, CMAKE_MANIFEST));
}

/* Always from an empty cache: with an old one, a changed setting can be silently ignored. */
static bool configure(Build *build, Error *error)
{
    const char *directory = build->unit->paths.build;
    if (!tree_remove(path_join(build->arena, directory, CMAKE_CACHE), error))
        return false;
    off_t log_start = lseek(build->log, 0, SEEK_END);
    if (!build_step(build, "cmake", directory, cmake_command(build), error))
        return false;
    cmake_warn_of_unused(build, log_start);
    return cmake_note_files(build, error);
}

static const Compiler *family_used(const Build *build)
{
    return compiler_with_cmake_id(configured_value(build, main_language(build), "COMPILER_ID"));
}

/* None if everything is to be built. */
static Strings scripts_to_serve(const Build *build)
{
    return build->unit->features.builds_only_installed ? cmake_install_scripts(build->arena, build)
                                                       : (Strings){0};
}

static bool next_job(Build *build, const char **job, Error *error)
{
    Strings scripts = scripts_to_serve(build);
    return ninja_next_job(build, family_used(build), &scripts, job, error);
}

static bool compile(Build *build, GovernorResult *result, Error *error)
{
    Compiling compiling = {.family = family_used(build)};
    Strings scripts = scripts_to_serve(build);
    if (!compiling_prepare(build, configured_value(build, "C", "COMPILER"),
                           configured_value(build, "CXX", "COMPILER"), &compiling, error))
        return false;
    return ninja_compile(build, &compiling, &scripts, result, error);
}

const Driver DRIVER_CMAKE = {
    .system =
        {
            .name = "cmake",
            .title = "CMake",
            .project_files = (const char *const[]){"CMakeLists.txt", NULL},
            .programs = (const char *const[]){"cmake", "ninja", NULL},
            .flag_variables = "CMAKE_*FLAGS*",
            .prefix_variable = "CMAKE_INSTALL_PREFIX",
            .has_targets = true,
            .plan_flags = plan_flags,
            .plan_library = plan_library,
            .plan_search = plan_search,
            .plan_confined = plan_confined,
            .plan_cross = plan_cross,
        },
    .install_list = "install_manifest.txt",
    .ninja_logs = GOVERNED_LOG_DIRECTORY,
    .configure_inputs = configure_inputs,
    .configure = configure,
    .changed_file = cmake_changed_file,
    .turned_off = turned_off,
    .compile = compile,
    .next_job = next_job,
    .compiler_used = compiler_used,
};
