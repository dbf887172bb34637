#include "plan/planner.h"

#include "base/process.h"
#include "machine/distro/names.h"

#include <fnmatch.h>
#include <string.h>

void plan_add(Arena *arena, Additions *to, const Additions *more)
{
    settings_merge(arena, &to->variables, &more->variables);
    settings_merge(arena, &to->environment, &more->environment);
    strings_merge(arena, &to->build_packages, more->build_packages);
    strings_merge(arena, &to->run_packages, more->run_packages);
    strings_merge(arena, &to->newer_packages, more->newer_packages);
    strings_merge(arena, &to->python_modules, more->python_modules);
    strings_merge(arena, &to->libraries, more->libraries);
    strings_merge(arena, &to->tools, more->tools);
    strings_merge(arena, &to->dependencies, more->dependencies);
    strings_merge(arena, &to->pip_requirements, more->pip_requirements);
    strings_extend(arena, &to->patches, more->patches);
    FOR_EACH (step, &more->prepare)
        PUSH(arena, &to->prepare, *step);
    FOR_EACH (need, &more->requirements)
        PUSH(arena, &to->requirements, *need);
    FOR_EACH (tables, &more->cost_tables)
        PUSH(arena, &to->cost_tables, *tables);
}

static bool apply_rules(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    FOR_EACH (rule, &unit->recipe->rules) {
        if (!plan_holds(planner, &rule->when))
            continue;
        if (rule->refuses)
            PUSH(arena, &planner->remarks.obstacles, rule->reason);
        plan_add(arena, &unit->settings, &rule->additions);

        Settings variables = {0}, environment = {0};
        settings_merge(arena, &variables, &rule->additions.variables);
        settings_merge(arena, &environment, &rule->additions.environment);
        if (!plan_expand_settings(planner, &variables) || !plan_expand_settings(planner, &environment))
            return false;
        Strings words = settings_words(arena, &variables, "");
        strings_extend(arena, &words, settings_words(arena, &environment, ""));
        if (words.count)
            plan_choose(planner, "setting", strings_join(arena, &words, " "), rule->reason);
    }
    return true;
}

void plan_append_flags(Arena *arena, Settings *environment, const char *name, const char *flags)
{
    const char *earlier = settings_get(environment, name);
    settings_set(arena, environment, name, earlier ? arena_printf(arena, "%s %s", earlier, flags) : flags);
}

void plan_append_compiler_flags(Arena *arena, Settings *environment, const char *flags)
{
    for (const char *const *name = WORDS("CFLAGS", "CXXFLAGS", "ASMFLAGS"); *name; name++)
        plan_append_flags(arena, environment, *name, flags);
}

/* Build systems paste flags into shell commands as they are. */
static bool check_flags(const char *name, const char *flags, Error *error)
{
    const char *special = strpbrk(flags, ";&|<>`\n()");
    if (special)
        return fail(error, STATUS_USAGE, "%s holds '%c', which a shell would act on; remove it from '%s'",
                    name, *special, flags);
    return true;
}

static void use_clang(Arena *arena, Unit *unit)
{
    Settings *environment = &unit->settings.environment;
    /* A recipe may name a version. */
    if (!settings_get(environment, "CXX")) {
        settings_set(arena, environment, "CC", unit->compiler->c_program);
        settings_set(arena, environment, "CXX", unit->compiler->cxx_program);
    }
    plan_append_flags(arena, environment, "LDFLAGS", unit->compiler->linker_flag);
    if (text_starts(unit->target->isa, "armv"))
        plan_append_flags(
            arena, environment, "LDFLAGS",
            arena_printf(arena, "-Wl,--version-script=%s/empty-structs.map", unit->paths.shared));
}

static bool apply_flags(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    Settings *environment = &unit->settings.environment;
    const Profile *profile = unit->target->profile;
    if (planner->picked == PICKED_CLANG)
        use_clang(arena, unit);
    unit->target->method->add_settings(planner);
    if (profile && profile->flags.count) {
        const char *flags = strings_join(arena, &profile->flags, " ");
        if (!check_flags("the profile's flags", flags, planner->error))
            return false;
        if (strpbrk(flags, "$'\"\\*?"))
            flags = shell_join(arena, &profile->flags);
        plan_append_compiler_flags(arena, environment, flags);
        plan_choose(planner, "flags", flags, "the profile's");
    }
    FOR_EACH (setting, &planner->facts->environment) {
        if (text_ends(setting->name, "FLAGS"))
            plan_append_flags(arena, environment, setting->name, setting->value);
        else
            settings_set(arena, environment, setting->name, setting->value);
    }
    return true;
}

static Settings each_once(Arena *arena, const Settings *given, const char *separator)
{
    Settings variables = {0};
    FOR_EACH (each, given) {
        const char *earlier = separator ? settings_get(&variables, each->name) : NULL;
        settings_set(arena, &variables, each->name,
                     earlier ? arena_printf(arena, "%s%s%s", earlier, separator, each->value) : each->value);
    }
    return variables;
}

static bool apply_variables(Planner *planner, const Settings *given, const char *origin)
{
    const char *separator = planner->unit->build_system->list_separator;
    Settings variables = each_once(planner->arena, given, separator);
    FOR_EACH (each, given)
        if (!separator && !text_equal(each->value, settings_get(&variables, each->name)))
            strings_add_new(
                planner->arena, &planner->remarks.warnings,
                arena_printf(planner->arena, "%s is given more than one value; the last counts", each->name));
    FOR_EACH (variable, &variables) {
        if (fnmatch(planner->unit->build_system->flag_variables, variable->name, 0) == 0 &&
            !check_flags(variable->name, variable->value, planner->error))
            return false;
        settings_set(planner->arena, &planner->unit->settings.variables, variable->name, variable->value);
        plan_choose(planner, "setting",
                    arena_printf(planner->arena, "%s=%s", variable->name, variable->value), origin);
    }
    return true;
}

/* Only the recipe's own text has placeholders, so it is expanded before anybody else's is added. */
static bool expand_own_text(Planner *planner)
{
    Additions *settings = &planner->unit->settings;
    Steps prepare = settings->prepare;
    settings->prepare = (Steps){0};
    if (!plan_expand_settings(planner, &settings->variables))
        return false;
    if (!plan_expand_settings(planner, &settings->environment))
        return false;
    if (!plan_expand_steps(planner, &prepare, &settings->prepare))
        return false;
    return plan_product_steps(planner);
}

static void complete_packages(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    Additions *settings = &unit->settings;
    if (unit->build_system->plan_needs)
        unit->build_system->plan_needs(arena, settings);
    if (unit->base.unit)
        strings_merge(arena, &settings->run_packages, unit->base.unit->settings.run_packages);
    settings->run_packages = strings_without(arena, &settings->run_packages, &settings->newer_packages);
    unit->helpers = planner->request.helpers;
    if (unit->helpers) {
        strings_add_new(arena, &settings->build_packages, "distcc");
        plan_choose(planner, "helpers", planner->request.helpers, "--helpers; they get the heaviest files");
    }
    FOR_EACH (module, &settings->python_modules)
        strings_add_new(arena, &settings->build_packages, package_with_module(arena, *module));
    settings->build_packages = strings_without(arena, &settings->build_packages, &unit->replaced);
}

bool plan_settings(Planner *planner)
{
    Unit *unit = planner->unit;
    const Target *target = unit->target;
    /* A profile's variables are CMake's. A back end that a rule puts in front of it passes them on. */
    const Profile *profile = text_equal(unit->recipe->driver, USUAL_DRIVER) ? unit->target->profile : NULL;
    if (!apply_rules(planner))
        return false;
    plan_series(planner);
    if (!expand_own_text(planner))
        return false;
    complete_packages(planner);
    if (!apply_flags(planner))
        return false;
    if (profile && !apply_variables(planner, &profile->variables, "the profile's"))
        return false;
    if (!apply_variables(planner, &planner->request.variables, "--set"))
        return false;
    if (unit->build_system->plan_flags)
        unit->build_system->plan_flags(planner->arena, &unit->settings);
    if (!plan_product_places(planner))
        return false;
    if (unit_has_libraries(unit) && unit->build_system->plan_search)
        unit->build_system->plan_search(planner->arena, &unit->settings, unit->paths.libraries,
                                        target->sysroot.path || target->sysroot.system ||
                                            target->tools.is_moved);
    return true;
}
