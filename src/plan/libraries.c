/* The libraries that a unit needs and the system lacks. Each is a unit itself, shared by all that need it. */
#include "plan/planner.h"

/* Whichever way a recipe has named it. */
typedef struct {
    const char *name;
    const char *recipe; /* for facts_recipe */
    Settings instead_of;
    bool has_tools, is_only_tools;
    Units after; /* beyond what its own recipe needs */
} Wanted;

/* Of a private system, only its file can tell before it has been made. Of a directory, nothing is known. */
static bool system_has(const Planner *planner, const Setting *package_and_oldest)
{
    const Target *target = &planner->graph->target;
    if (!target->is_cross && !target->tools.system)
        return facts_has_package(planner->facts, package_and_oldest);
    const char *version = system_package_version(target->system, target->suite, package_and_oldest->name);
    return target->bare.system && version && version_compare(version, package_and_oldest->value) >= 0;
}

static bool is_installed(const Planner *planner, const Wanted *library)
{
    FOR_EACH (package, &library->instead_of)
        if (!system_has(planner, package))
            return false;
    return library->instead_of.count > 0;
}

static bool check_no_loop(const Planner *planner, const char *name)
{
    const char *chain = name;
    for (const Planner *asker = planner; asker; asker = asker->parent) {
        chain = arena_printf(planner->arena, "%s -> %s", asker->unit->name, chain);
        if (text_equal(asker->unit->name, name))
            return fail(planner->error, STATUS_USAGE, "`needs` runs in a loop: %s", chain);
    }
    return true;
}

static Unit *planned_already(const Planner *planner, const char *name, Role role)
{
    FOR_EACH (unit, &planner->graph->plan->units)
        if ((*unit)->role == role && text_equal((*unit)->name, name))
            return *unit;
    return NULL;
}

static Unit *unit_for(const Planner *planner, const Wanted *library, Role role)
{
    Arena *arena = planner->arena;
    const char *name = role == ROLE_TOOL ? arena_printf(arena, "%s-native", library->name) : library->name;
    Unit *unit = planned_already(planner, name, role);
    if (unit)
        return unit;
    const Recipe *recipe = facts_recipe(planner->facts, library->recipe, planner->error);
    if (!recipe || !check_no_loop(planner, name))
        return NULL;
    if (recipe->makes_wheel) {
        error_set(planner->error, STATUS_USAGE, "its recipe makes a wheel, and a library has to be a `tree`");
        return NULL;
    }
    Planner inner = planner_within(planner, recipe, name, role);
    FOR_EACH (earlier, &library->after)
        PUSH(arena, &inner.unit->needs, *earlier);
    return plan_unit(&inner) ? inner.unit : NULL;
}

static bool use(Planner *planner, Wanted *library, Role role)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit, *needed = unit_for(planner, library, role);
    if (!needed)
        return fail_in(planner->error, "the library %s", library->name);
    PUSH(arena, &unit->needs, needed);
    PUSH(arena, &unit->libraries, needed);
    strings_merge(arena, &unit->replaced, needed->replaced);
    library->after = (Units){0};
    PUSH(arena, &library->after, needed);
    return true;
}

/* Leaves in `after` what a library that has to follow this one waits for. */
static bool want(Planner *planner, Wanted *library)
{
    Unit *unit = planner->unit;
    if (is_installed(planner, library))
        return true;
    FOR_EACH (package, &library->instead_of)
        strings_add_new(planner->arena, &unit->replaced, package->name);
    if (library->is_only_tools)
        return use(planner, library, ROLE_TOOL);
    if (library->has_tools && unit->target->is_cross && !use(planner, library, ROLE_TOOL))
        return false;
    return use(planner, library, unit->role == ROLE_TOOL ? ROLE_TOOL : ROLE_LIBRARY);
}

/* A recipe's own `libraries` say nothing of what they need, so each waits for the one before it. */
static bool want_listed(Planner *planner, bool *has_other_suites)
{
    const Recipe *recipe = planner->unit->recipe;
    Units previous = {0};
    FOR_EACH (listed, &recipe->libraries) {
        if (!plan_holds(planner, &listed->when))
            continue;
        *has_other_suites |= listed->when.other_suite == 1;
        Wanted library = {listed->name,
                          library_beside(planner->arena, recipe, listed->name),
                          listed->instead_of,
                          listed->has_tools,
                          false,
                          previous};
        if (!want(planner, &library))
            return false;
        previous = library.after;
    }
    return true;
}

static bool want_needed(Planner *planner, bool *has_other_suites)
{
    Strings names = {0};
    FOR_EACH (rule, &planner->unit->recipe->rules) {
        if (!rule->additions.libraries.count || !plan_holds(planner, &rule->when))
            continue;
        *has_other_suites |= rule->when.other_suite == 1;
        strings_merge(planner->arena, &names, rule->additions.libraries);
    }
    strings_merge(planner->arena, &names, planner->unit->settings.libraries);
    FOR_EACH (name, &names) {
        const Recipe *recipe = facts_recipe(planner->facts, *name, planner->error);
        if (!recipe)
            return fail_in(planner->error, "%s: needs", planner->unit->recipe->document.file);
        Wanted library = {.name = *name,
                          .recipe = *name,
                          .instead_of = recipe->instead_of,
                          .has_tools = recipe->has_tools,
                          .is_only_tools = recipe->shares_source};
        if (!want(planner, &library))
            return false;
    }
    return true;
}

static void add_linked(Arena *arena, const Unit *unit, Units *linked)
{
    FOR_EACH (library, &unit->libraries) {
        Strings names = unit_names(arena, linked);
        if ((*library)->role != ROLE_LIBRARY || strings_contain(&names, (*library)->name))
            continue;
        add_linked(arena, *library, linked);
        PUSH(arena, linked, *library);
    }
}

Units linked_libraries(Arena *arena, const Unit *unit)
{
    Units linked = {0};
    add_linked(arena, unit, &linked);
    return linked;
}

bool plan_libraries(Planner *planner)
{
    const Unit *unit = planner->unit;
    bool has_other_suites = false; /* the recipe has an answer to a suite that its source was not made for */
    if (!want_listed(planner, &has_other_suites))
        return false;
    if (!want_needed(planner, &has_other_suites))
        return false;
    Units linked = linked_libraries(planner->arena, unit);
    Strings names = unit_names(planner->arena, &linked);
    if (names.count)
        plan_choose(planner, "libraries", strings_join(planner->arena, &names, " "),
                    "they are built first, and linked statically");
    if (unit->source.is_on_other_suite && !has_other_suites)
        plan_refuse_other_suite(planner);
    return true;
}
