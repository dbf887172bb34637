/* What the recipes can build for an application's target, for pip to choose from. */
#include "plan/planner.h"

#include "machine/distro/names.h"

/* As `armbuild build RECIPE` would be planned. NULL if that could not be built, and `why` says so. */
static const Unit *plan_alone(Arena *arena, const Plan *application, const Recipe *recipe,
                              const char *version, Error *why)
{
    Facts *facts = arena_alloc(arena, sizeof *facts);
    *facts = *application->facts;
    facts->recipe = recipe;
    const Request *given = &application->request;
    Request request = {
        .recipe = recipe->name,
        .version = version,
        .mirror = given->mirror,
        .system = given->system,
        .python = given->python,
        .toolchain = given->toolchain,
        .workdir = application->paths->work,
        .cache_home = given->cache_home,
        .current_directory = given->current_directory,
    };
    /* What is cut down to a model may require less. */
    if (text_equal(recipe->name, given->model_owner)) {
        request.models = given->models;
        FOR_EACH (each, &given->features)
            if (recipe_feature(recipe, each->name))
                PUSH(arena, &request.features, *each);
    }
    Plan *plan = arena_alloc(arena, sizeof *plan);
    if (!plan_graph(arena, &request, facts, plan, why))
        return NULL;
    if (!plan->remarks.obstacles.count)
        return plan->goals.items[0];
    error_set(why, STATUS_UNABLE, "%s", strings_join(arena, &plan->remarks.obstacles, "; "));
    return NULL;
}

static Offer offer_of(Arena *arena, const Plan *plan, const Recipe *recipe, const Additions *settings)
{
    Offer offer = {.recipe = recipe->name,
                   .name = recipe->distribution,
                   .stands_for = recipe->stands_for,
                   .is_asked_for = recipe_takes_preset(recipe, &plan->request)};
    strings_extend(arena, &offer.requires, settings->pip_requirements);
    /* A private system has them all as packages. On this one, the wheel's checks need what it imports. */
    if (!target_is_host(plan->target))
        return offer;
    strings_extend(arena, &offer.modules, offer.requires);
    FOR_EACH (module, &settings->python_modules)
        PUSH(arena, &offer.modules, module_for_pip(&plan->facts->package_names, *module));
    return offer;
}

static bool is_released(const Recipe *recipe, const char *version)
{
    FOR_EACH (release, &recipe->releases)
        if (text_equal(release->version, version))
            return true;
    return false;
}

/* The others are taken to require the same, until a build shows more. */
static void offer_versions(Arena *arena, const Plan *plan, const Recipe *recipe, Offers *offers)
{
    const Unit *usual = plan_alone(arena, plan, recipe, NULL, &(Error){0});
    if (!usual || !usual->source.version)
        return;
    Strings versions = STRINGS(arena, usual->source.version);
    FOR_EACH (release, &recipe->releases)
        if (!strings_contain(&versions, release->version) &&
            plan_alone(arena, plan, recipe, release->version, &(Error){0}))
            PUSH(arena, &versions, release->version);
    strings_merge(arena, &versions, recipe->upstream.versions);
    Offer offer = offer_of(arena, plan, recipe, &usual->settings);
    FOR_EACH (version, &versions) {
        offer.version = *version;
        offer.is_default = version == versions.items;
        offer.is_proven = offer.is_default || is_released(recipe, *version);
        PUSH(arena, offers, offer);
    }
}

/* Its version follows from its base's. */
static void offer_on_base(Arena *arena, const Plan *plan, const Recipe *recipe, const Offer *base,
                          Offers *offers)
{
    Offer offer = offer_of(arena, plan, recipe, &recipe->always);
    offer.version = base_matching_version(arena, &recipe->builds_on.versions, base->version);
    if (!offer.version)
        return;
    offer.base = base->name;
    offer.is_default = true;
    offer.is_proven = base->is_proven && is_released(recipe, offer.version);
    offer.is_asked_for = base->is_asked_for;
    PUSH(arena, &offer.requires, arena_printf(arena, "%s==%s", base->name, base->version));
    strings_merge(arena, &offer.modules, base->modules);
    PUSH(arena, offers, offer);
}

Offers plan_offers(Arena *arena, const Plan *plan)
{
    Offers alone = {0}, all = {0};
    FOR_EACH (loaded, &plan->facts->recipes) {
        const Recipe *recipe = loaded->value;
        if (recipe && recipe_is_offered(recipe) && !recipe->builds_on.recipe)
            offer_versions(arena, plan, recipe, &alone);
    }
    FOR_EACH (base, &alone) {
        PUSH(arena, &all, *base);
        FOR_EACH (loaded, &plan->facts->recipes) {
            const Recipe *recipe = loaded->value;
            if (recipe && recipe_is_offered(recipe) && text_equal(recipe->builds_on.recipe, base->recipe))
                offer_on_base(arena, plan, recipe, base, &all);
        }
    }
    return all;
}

Strings plan_why_not_offered(Arena *arena, const Plan *plan, const Strings *names)
{
    Strings reasons = {0};
    FOR_EACH (loaded, &plan->facts->recipes) {
        const Recipe *recipe = loaded->value;
        Error why;
        if (!recipe || !recipe_is_offered(recipe) || recipe->builds_on.recipe)
            continue;
        Strings meets = STRINGS(arena, text_replace(arena, recipe->distribution, "_", "-"));
        strings_extend(arena, &meets, recipe->stands_for);
        if (strings_without(arena, &meets, names).count < meets.count &&
            !plan_alone(arena, plan, recipe, NULL, &why))
            PUSH(arena, &reasons,
                 arena_printf(arena, "armbuild's recipe for %s cannot be used: %s", recipe->name,
                              why.message));
    }
    return reasons;
}
