#include "plan/advice.h"

#include "base/process.h"
#include "machine/distro/names.h"

#include <unistd.h>

static UnitPart part_of(const Plan *plan, const Unit *unit)
{
    const Request *request = &plan->request;
    if (request->command.count)
        return PART_COMMAND;
    if (unit->package)
        return PART_REQUIREMENT;
    if (unit->label)
        return PART_NEEDED;
    return request->application.name ? PART_APPLICATION
           : request->given_wheel    ? PART_GIVEN_WHEEL
                                     : PART_PROJECT;
}

Situation situation_of(const Plan *plan, const Unit *unit)
{
    const Target *target = unit->target;
    UnitPart part = part_of(plan, unit);
    bool is_by_recipe = part == PART_NEEDED || (part == PART_REQUIREMENT && !unit_is_from_sdist(unit)) ||
                        (part == PART_PROJECT && !source_is_users(&unit->source));
    bool uses_pip = target_is_host(target) && target->python && !text_starts(target->python, "/usr/bin/") &&
                    !text_starts(target->python, "/bin/");
    return (Situation){
        .part = part,
        .name = unit->package ? unit->package->name : unit->recipe->name,
        .recipe = is_by_recipe ? unit->recipe : NULL,
        .is_cross = target->is_cross,
        .has_own_tools = target->tools.system,
        .sysroot = target->sysroot.path && !target->sysroot.system ? target->name : NULL,
        .system = target_is_host(target) ? plan->facts->own_system : target->system,
        .suite = target->suite,
        .python = uses_pip ? target->python : NULL,
        .package_names = &plan->facts->package_names,
        .needs_sudo = geteuid() != 0,
    };
}

static bool is_on_host(const Situation *situation)
{
    return !situation->is_cross && !situation->has_own_tools;
}

static bool compiles_nothing(const Situation *situation)
{
    return situation->part == PART_APPLICATION || situation->part == PART_GIVEN_WHEEL;
}

/* Its packages and variables are its recipe's, whatever the command line says. */
static bool follows_only_its_recipe(const Situation *situation)
{
    return situation->recipe && situation->part != PART_PROJECT;
}

static const char *in_its_recipe(Arena *arena, const Situation *situation, const char *what, const char *key)
{
    return arena_printf(arena, "Add %s to `%s` in a copy of the recipe %s, in ~/.config/armbuild/recipes.",
                        what, key, situation->recipe->name);
}

static const char *install_line(Arena *arena, const Situation *situation, const char *packages)
{
    Strings names = text_split(arena, packages, ",");
    return packages_install_line(arena, situation->system, situation->package_names, &names);
}

static const char *remedy_tool(Arena *arena, const Situation *situation, const char *packages)
{
    if (is_on_host(situation))
        return arena_printf(arena, "Run `%s%s`.", situation->needs_sudo ? "sudo " : "",
                            install_line(arena, situation, packages));
    if (follows_only_its_recipe(situation))
        return in_its_recipe(arena, situation, packages, "build-packages");
    if (situation->part == PART_GIVEN_WHEEL)
        return arena_printf(arena, "On the board, run `sudo %s`, and check the wheel there.",
                            install_line(arena, situation, packages));
    return arena_printf(arena, "Add `--packages %s%s` to the command.", packages,
                        situation->has_own_tools ? "" : " --install-deps");
}

const char *remedy_library(Arena *arena, const Situation *situation, const char *packages)
{
    if (!situation->sysroot)
        return remedy_tool(arena, situation, packages);
    return arena_printf(arena, "On the board, run `sudo %s`, and copy it to %s again.",
                        install_line(arena, situation, packages), situation->sysroot);
}

static const char *remedy_patch(Arena *arena, const Situation *situation, const char *change)
{
    if (compiles_nothing(situation))
        return NULL;
    if (follows_only_its_recipe(situation))
        return arena_printf(arena, "%s, by a patch in a copy of the recipe %s.", change,
                            situation->recipe->name);
    if (situation->part == PART_REQUIREMENT)
        return arena_printf(arena, "%s in a copy of its source, and name that folder in place of %s.", change,
                            situation->name);
    if (situation->part == PART_PROJECT)
        return arena_printf(arena, "%s in the source, and give that folder as --source.", change);
    return arena_printf(arena, "%s in the source.", change);
}

static const char *remedy_module(Arena *arena, const Situation *situation, const char *module)
{
    const char *for_pip = module_for_pip(situation->package_names, module);
    if (situation->part == PART_COMMAND)
        return arena_printf(arena,
                            "Run `python3 -m pip install %s` with the Python that the command uses. If it is "
                            "there already, give pip --no-build-isolation.",
                            for_pip);
    if (situation->part == PART_APPLICATION)
        return arena_printf(arena, "Add %s to the requirements.", for_pip);
    /* As under pip, such a build sees only the modules that it asks for. */
    if (situation->part == PART_REQUIREMENT && situation->recipe)
        return in_its_recipe(arena, situation, module, "python-modules");
    if (situation->part == PART_REQUIREMENT)
        return remedy_patch(arena, situation,
                            arena_printf(arena, "Add %s to `requires` in pyproject.toml", for_pip));
    if (situation->python)
        return arena_printf(arena, "Run `%s -m pip install %s`.", shell_quote(arena, situation->python),
                            for_pip);
    return remedy_library(arena, situation, package_with_module(arena, module));
}

static const char *remedy_cmake(Arena *arena, const Situation *situation, const char *setting)
{
    if (compiles_nothing(situation))
        return NULL;
    if (situation->part == PART_COMMAND)
        return arena_printf(arena, "Give cmake `-D%s`; for pip, put `CMAKE_ARGS=-D%s` before armbuild.",
                            setting, setting);
    if (situation->part == PART_PROJECT)
        return arena_printf(arena, "Add `--set %s` to the command.", setting);
    if (situation->recipe)
        return in_its_recipe(arena, situation, setting, "variables");
    return arena_printf(arena, "In a requirements file, write `%s --config-settings=%s`.", situation->name,
                        setting);
}

static const char *remedy_environment(Arena *arena, const Situation *situation, const char *setting)
{
    return compiles_nothing(situation) ? NULL : arena_printf(arena, "Put `%s` before armbuild.", setting);
}

static const char *remedy_turn_off(Arena *arena, const Situation *situation, const char *what)
{
    if (compiles_nothing(situation))
        return NULL;
    if (situation->part == PART_COMMAND)
        return arena_printf(arena, "Turn off %s, with the project's own switch.", what);
    if (situation->part == PART_NEEDED)
        return in_its_recipe(arena, situation, arena_printf(arena, "the switch that turns off %s", what),
                             "variables");
    if (situation->recipe)
        return arena_printf(arena, "Turn off %s with --disable; `armbuild show recipe %s` has the features.",
                            what, situation->recipe->name);
    if (situation->part == PART_PROJECT)
        return arena_printf(arena, "Turn off %s: give the project's own switch as `--set NAME=VALUE`.", what);
    return arena_printf(arena,
                        "Turn off %s: in a requirements file, write `%s --config-settings=NAME=VALUE`.", what,
                        situation->name);
}

static const char *remedy_enable(Arena *arena, const Situation *situation, const char *feature)
{
    if (!situation->recipe || situation->part == PART_NEEDED || !recipe_feature(situation->recipe, feature))
        return NULL;
    return arena_printf(arena, "Add `--enable %s` to the command.", feature);
}

/* `which` is such as "a newer" or "another". */
static const char *remedy_version(Arena *arena, const Situation *situation, const char *which)
{
    if (situation->part == PART_COMMAND)
        return arena_printf(arena, "Build %s version of the project.", which);
    if (compiles_nothing(situation))
        return arena_printf(arena, "Take %s version of that package.", which);
    if (situation->part == PART_REQUIREMENT)
        return arena_printf(arena, "Ask for %s version in the requirements, as in `%s==X.Y.Z`.", which,
                            situation->name);
    if (situation->part == PART_NEEDED)
        return arena_printf(arena, "Take %s version of what needs %s.", which, situation->name);
    if (situation->recipe)
        return arena_printf(arena, "Give %s --version; `armbuild list` has them.", which);
    return arena_printf(arena, "Give %s version of the project as --source.", which);
}

/* Only a released suite has versions of its tools, and a system lists those from the oldest on. */
static const char *remedy_system(Arena *arena, const Situation *situation, const char *which)
{
    const System *system = situation->system;
    if (is_on_host(situation))
        return NULL;
    if (situation->sysroot)
        return arena_printf(arena, "Give `--system debian:SUITE` in place of %s, with a release that is %s.",
                            situation->sysroot, which);
    const SystemSuite *now = situation->suite ? system_suite(system, situation->suite) : NULL;
    if (!now || !now->tools.count)
        return NULL;
    size_t next = (size_t)(now - system->suites.items) + (text_equal(which, "newer") ? 1 : SIZE_MAX);
    if (next >= system->suites.count || !system->suites.items[next].tools.count)
        return NULL;
    return arena_printf(arena, "If the board can have that release, give `--system %s:%s`, which is %s.",
                        system->name, system->suites.items[next].name, which);
}

static const char *say(Arena *arena, const Situation *situation, const char *words)
{
    (void)arena, (void)situation;
    return words;
}

static const char *say_on_host(Arena *arena, const Situation *situation, const char *words)
{
    (void)arena;
    return is_on_host(situation) ? words : NULL;
}

static const char *say_under_run(Arena *arena, const Situation *situation, const char *words)
{
    (void)arena;
    return situation->part == PART_COMMAND ? words : NULL;
}

static const char *say_unless_run(Arena *arena, const Situation *situation, const char *words)
{
    (void)arena;
    return situation->part == PART_COMMAND ? NULL : words;
}

static const char *say_for_project(Arena *arena, const Situation *situation, const char *words)
{
    (void)arena;
    return situation->part == PART_PROJECT ? words : NULL;
}

/* `run` takes no --profile, and a cross build has one already. */
static const char *remedy_cross_build(Arena *arena, const Situation *situation, const char *why)
{
    if (situation->is_cross || situation->part == PART_GIVEN_WHEEL)
        return NULL;
    return arena_printf(arena, "Build it on a PC, %s: %s.", why,
                        situation->part == PART_COMMAND
                            ? "`armbuild wheel NAME --board USER@HOST` does so for a Python package"
                            : "there, add `--board USER@HOST` to the command");
}

Remedy *remedy_named(const char *name)
{
    static const struct {
        const char *name;
        Remedy *remedy;
    } remedies[] = {
        {"library", remedy_library},
        {"tool", remedy_tool},
        {"module", remedy_module},
        {"cmake", remedy_cmake},
        {"environment", remedy_environment},
        {"turn-off", remedy_turn_off},
        {"enable", remedy_enable},
        {"version", remedy_version},
        {"patch", remedy_patch},
        {"system", remedy_system},
        {"cross-build", remedy_cross_build},
        {"say", say},
        {"on-host", say_on_host},
        {"under-run", say_under_run},
        {"unless-run", say_unless_run},
        {"for-project", say_for_project},
    };
    for (size_t i = 0; i < COUNT(remedies); i++)
        if (text_equal(remedies[i].name, name))
            return remedies[i].remedy;
    return NULL;
}

const char *or_other_source(Arena *arena, const Situation *situation, const char *source)
{
    return situation->part == PART_PROJECT ? arena_printf(arena, ", or --source %s", source) : "";
}
