/* `armbuild wheel` and `install`: a first goal that builds nothing, and a goal for each package that needs a
 * build. */
#include "plan/planner.h"

#include "base/digest.h"
#include "base/path.h"

enum { LONGEST_NAME = 100 };

static bool check_place(const Planner *planner)
{
    const Request *request = &planner->plan->request;
    const Application *application = &request->application;
    const Target *target = planner->target;
    if (application->venv && !application->installs)
        return fail(planner->error, STATUS_USAGE, "--venv goes with `armbuild install`");
    if (!application->installs || request->board)
        return true;
    if (!target_is_host(target))
        return fail(planner->error, STATUS_USAGE,
                    "what is built for %s cannot be installed on this machine; give --board, or `armbuild "
                    "wheel` for only the wheels",
                    target->name);
    if (!application->venv &&
        (text_starts(target->python, "/usr/bin/") || text_starts(target->python, "/bin/")))
        return fail(planner->error, STATUS_USAGE,
                    "%s is the system's own, and armbuild installs nothing there; activate a venv, or give "
                    "--venv DIR to have one made",
                    target->python);
    return true;
}

static void keep_own_features(Planner *planner)
{
    FeatureSwitches own = {0};
    FOR_EACH (given, &planner->request.features)
        if (recipe_feature(planner->unit->recipe, given->name))
            PUSH(planner->arena, &own, *given);
    planner->request.features = own;
}

bool plan_application(Planner *planner)
{
    Arena *arena = planner->arena;
    Request *request = &planner->request;
    Unit *unit = planner->unit;
    const Target *target = unit->target;
    const char *name = arena_printf(
        arena, "app-%s-%.8s-%s-%s", request->application.name, digest_text(request->application.identity).hex,
        target->profile ? target->profile->name : "native", path_base(target->name));
    if (!request->workdir)
        request->workdir =
            path_join(arena, request->state_home, text_as_file_name(arena, name, LONGEST_NAME));
    request->preset = NULL;
    request->models = (Strings){0};
    request->model_parts = (ModelParts){0};
    keep_own_features(planner);
    unit->source = (Source){.kind = SOURCE_DIRECTORY};
    unit->stages[STAGE_SYSTEM] = true;
    unit->build_system = build_system_named(arena, &planner->facts->build_systems, unit->recipe,
                                            unit->recipe->driver, planner->error);
    if (!unit->build_system || !check_place(planner) || !plan_products(planner) || !plan_layout(planner) ||
        !plan_features(planner) || !plan_settings(planner) || !plan_prerequisites(planner))
        return false;
    /* Ready wheels need no compiler. */
    if (target_is_host(target)) {
        unit->prerequisites.programs = unit->prerequisites.packages = (Strings){0};
        unit->settings.python_modules = unit->settings.build_packages = (Strings){0};
    }
    return plan_roots(planner);
}

static bool check_base(const Planner *first, const Recipe *recipe)
{
    const BuildsOn *on = &recipe->builds_on;
    if (!on->recipe || plan_find(first->plan, on->recipe))
        return true;
    FOR_EACH (package, &first->facts->resolution.packages)
        if (package->way == WAY_INSTALLED && text_equal(package->name, on->module))
            return true;
    return fail(first->error, STATUS_USAGE,
                "%s has to be compiled against a %s that armbuild builds; give --no-binary %s", recipe->name,
                on->module, on->module);
}

static void take_recipe_options(const Planner *first, const Package *package, Goal *goal)
{
    const Request *request = &first->plan->request;
    if (!package->is_recipes_default)
        goal->options.version = package->version;
    if (recipe_takes_preset(goal->recipe, request)) {
        goal->options.preset = request->preset;
        goal->options.models = request->models;
        goal->options.model_parts = request->model_parts;
        goal->options.stays_whole = request->stays_whole;
    }
}

static void take_source_options(const Planner *first, const Package *package, Goal *goal)
{
    Recipe *recipe = arena_alloc(first->arena, sizeof *recipe);
    *recipe = *goal->recipe;
    recipe->cmake_directory = package->subdirectory;
    recipe->verify = (Steps){0};
    goal->recipe = recipe;
    goal->source = package->source;
    goal->options.source = package->path;
    goal->options.version = package->is_listed ? package->version : NULL;
    goal->options.variables = package->settings;
    goal->options.packages = first->plan->request.packages;
}

static const Unit *plan_package(const Planner *first, const Package *package)
{
    const Request *request = &first->plan->request;
    const Recipe *recipe = facts_recipe(
        first->facts, package->way == WAY_RECIPE ? package->recipe : SOURCE_RECIPE, first->error);
    if (!recipe || !check_base(first, recipe))
        return NULL;
    const char *base = recipe->builds_on.recipe;
    Goal goal =
        goal_named(first, recipe, PRODUCT_WHEEL, package->id, base ? plan_find(first->plan, base) : NULL);
    goal.package = package;
    goal.end = STAGE_COUNT;
    goal.options.bundle = request->bundle;
    FOR_EACH (given, &request->features)
        if (recipe_feature(recipe, given->name))
            PUSH(first->arena, &goal.options.features, *given);
    (package->way == WAY_RECIPE ? take_recipe_options : take_source_options)(first, package, &goal);
    return unit_for(&goal);
}

/* A slip must not pass for a choice. */
static bool check_options_are_followed(const Planner *first)
{
    const Request *request = &first->plan->request;
    Strings known = {0};
    bool has_preset = false;
    FOR_EACH (unit, &first->plan->units) {
        has_preset |= (*unit)->package && recipe_takes_preset((*unit)->recipe, request);
        FOR_EACH (feature, &(*unit)->recipe->features)
            strings_add_new(first->arena, &known, feature->name);
    }
    FOR_EACH (given, &request->features)
        if (!strings_contain(&known, given->name))
            return fail(first->error, STATUS_USAGE, "no package that is built has a feature '%s'%s",
                        given->name, text_suggest(first->arena, given->name, &known));
    if (request->model_owner && !has_preset)
        return fail(first->error, STATUS_USAGE,
                    "--model is for %s, which is not among the packages that are built; add it to the "
                    "requirements, or leave --model out",
                    request->model_owner);
    return !(request->preset || request->models.count) || has_preset ||
           fail(first->error, STATUS_USAGE, "no package that is built can follow %s; leave it out",
                request->models.count ? "--model"
                                      : arena_printf(first->arena, "--preset %s", request->preset));
}

bool plan_packages(const Planner *first)
{
    const Resolution *resolution = &first->facts->resolution;
    Strings warnings = {0};
    strings_extend(first->arena, &warnings, resolution->warnings);
    strings_extend(first->arena, &warnings, first->plan->remarks.warnings);
    first->plan->remarks.warnings = warnings;
    FOR_EACH (package, &resolution->packages) {
        if (package->way == WAY_READY || package->way == WAY_INSTALLED)
            continue;
        const Unit *unit = plan_package(first, package);
        if (!unit)
            return fail_in(first->error, "%s", package->name);
        if (package->is_wanted)
            PUSH(first->arena, &first->plan->goals, unit);
    }
    return !resolution->kept || resolution->complaint || check_options_are_followed(first);
}

/* A recipe in a private system has all that it needs from there. */
bool plan_modules(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Package *package = unit->package;
    if (!package || (package->way == WAY_RECIPE && !target_is_host(unit->target)))
        return true;
    FOR_EACH (id, &package->built_with)
        if (plan_find(planner->plan, *id))
            PUSH(arena, &unit->needs, (Need){NEED_MODULE, plan_find(planner->plan, *id)});
    Settings *environment = &unit->settings.environment;
    unit->paths.modules = path_join(arena, unit->paths.work, "modules");
    unit->settings.python_modules = (Strings){0};
    settings_merge(arena, environment, &package->environment);
    settings_set(arena, environment, "ARMBUILD_MODULES", unit->paths.modules);
    settings_set(arena, environment, "ARMBUILD_LOOKED_FOR", strings_join(arena, &package->looked_for, " "));
    if (package->is_isolated)
        settings_set(arena, environment, "ARMBUILD_ISOLATED", "1");
    if (package->way == WAY_RECIPE) /* CMake and the recipe's steps run Python too */
        settings_set(arena, environment, "PYTHONPATH", path_join(arena, unit->paths.modules, "site"));
    return true;
}
