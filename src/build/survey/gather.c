#include "build/survey/gather.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "build/survey/tools.h"
#include "machine/distro/manager.h"
#include "machine/distro/names.h"
#include "machine/distro/source_package.h"
#include "machine/probe/board_profile.h"

#include <stdlib.h>

static Settings compiler_environment(Arena *arena)
{
    static const char *const names[] = {"CC",
                                        "CXX",
                                        "CFLAGS",
                                        "CXXFLAGS",
                                        "LDFLAGS",
                                        "CMAKE_PREFIX_PATH",
                                        "CMAKE_TOOLCHAIN_FILE",
                                        "CMAKE_C_COMPILER_LAUNCHER",
                                        "CMAKE_CXX_COMPILER_LAUNCHER"};
    Settings settings = {0};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value)
            settings_set(arena, &settings, names[i], value);
    }
    return settings;
}

static bool has_manager_of(Arena *arena, const System *system)
{
    return system && program_find(arena, manager_of(system)->install[0]);
}

static const System *find_own_system(Arena *arena, const Facts *facts, const System *usual)
{
    Error unknown;
    const System *named = facts_system(facts, facts->host.software.os, &unknown);
    if (has_manager_of(arena, named))
        return named;
    if (has_manager_of(arena, usual))
        return usual;
    FOR_EACH (other, &facts->systems)
        if (has_manager_of(arena, other->value))
            return other->value;
    return usual;
}

/* One package may be here with several versions. */
static Settings replaceable_packages(Arena *arena, const Facts *facts)
{
    Settings all = {0};
    FOR_EACH (loaded, &facts->recipes) {
        const Recipe *recipe = loaded->value;
        if (!recipe)
            continue;
        FOR_EACH (package, &recipe->instead_of)
            PUSH(arena, &all, *package);
    }
    return all;
}

static Strings find_new_enough(Arena *arena, const Facts *facts)
{
    const PackageManager *manager = manager_of(facts->own_system);
    Settings wanted = replaceable_packages(arena, facts), installed;
    Strings names = {0}, found = {0};
    FOR_EACH (package, &wanted)
        strings_add_new(arena, &names, package->name);
    if (!manager->is_at_least || !manager_installed(arena, manager, &names, &installed))
        return found;
    FOR_EACH (package, &wanted) {
        const char *version = settings_get(&installed, package->name);
        if (version && manager->is_at_least(version, package->value))
            PUSH(arena, &found, package_key(arena, package));
    }
    return found;
}

ModuleFacts module_facts(Arena *arena, const char *package, const char *python, const BuildsOn *on)
{
    Strings argv = python_command(arena, python, package, "python_facts");
    PUSH(arena, &argv, on->module);
    Settings answer = python_facts(arena, process_capture(arena, (Command){.argv = argv}, NULL));
    ModuleFacts module = {.version = settings_get(&answer, on->module),
                          .directory =
                              settings_get(&answer, arena_printf(arena, "%s-directory", on->module))};
    FOR_EACH (sign, &on->signs)
        if (module.directory && file_exists(path_join(arena, module.directory, sign->value)))
            PUSH(arena, &module.features, sign->name);
    return module;
}

static bool load_files(Arena *arena, const Installation *installation, const Request *request, Facts *facts,
                       Error *error)
{
    const Catalog *catalog = &installation->catalog;
    Recipe *recipe = arena_alloc(arena, sizeof *recipe);
    if (!recipe_load(arena, catalog, request->recipe, recipe, error))
        return false;
    facts->recipe = recipe;
    if (request->profile) {
        Profile *profile = arena_alloc(arena, sizeof *profile);
        if (!facts_load_profile(arena, catalog, request->profile, recipe, profile, error))
            return false;
        facts->profile = profile;
    }
    Strings with = request->application.name ? catalog_names(arena, catalog, ENTRY_RECIPE)
                                             : request_further_goals(arena, request);
    facts_load_files(arena, catalog, &with, facts);
    const char *names = path_join(arena, installation->shared_scripts, "package-names.yaml");
    return package_names_load(arena, names, &facts->package_names, error);
}

static bool may_fetch_a_package(const Facts *facts)
{
    FOR_EACH (loaded, &facts->recipes)
        if (loaded->value && ((const Recipe *)loaded->value)->releases.count)
            return true;
    return facts->recipe->releases.count;
}

bool facts_gather(Arena *arena, const Installation *installation, const Request *request, Facts *facts,
                  Error *error)
{
    *facts = (Facts){.host = host_probe(arena, "/"), .environment = compiler_environment(arena)};
    if (!load_files(arena, installation, request, facts, error))
        return false;
    const System *usual = facts_system(facts, RECIPES_SYSTEM, error);
    if (!usual)
        return false;
    facts->own_profile = profile_of_machine(arena, &installation->catalog, &facts->host);
    facts->own_system = find_own_system(arena, facts, usual);
    facts->new_enough = find_new_enough(arena, facts);
    if (!request->command.count)
        facts->sandbox = sandbox_probe(arena);
    if (may_fetch_a_package(facts))
        facts->mirrors = debian_own_mirrors(arena);

    const BuildsOn *on = &facts->recipe->builds_on;
    if (on->module)
        facts->base = module_facts(arena, installation->python_package,
                                   request->python ? request->python : "python3", on);
    if (request->given_wheel)
        facts->wheel = wheel_facts(arena, request->given_wheel);
    if (request->source && *request->source == '/')
        facts->source = source_facts(arena, facts->recipe, request->source);
    if (request->system && *request->system == '/')
        return sysroot_facts(arena, request->system, &facts->sysroot, error);
    return true;
}
