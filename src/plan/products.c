/* What is made: the recipe's wheel or tree, and its archives. */
#include "plan/planner.h"

#include <string.h>

static bool check_names(const Planner *planner, const Strings *asked, const Strings *known)
{
    Arena *arena = planner->arena;
    if (!asked->count)
        return fail(planner->error, STATUS_USAGE, "--product names nothing; known: %s",
                    strings_join(arena, known, ", "));
    FOR_EACH (name, asked)
        if (!strings_contain(known, *name))
            return fail(planner->error, STATUS_USAGE, "the recipe %s makes no '%s'%s",
                        planner->unit->recipe->name, *name, text_suggest(arena, *name, known));
    return true;
}

ProductKind product_of_recipe(const Recipe *recipe)
{
    return recipe->distribution ? PRODUCT_WHEEL : PRODUCT_TREE;
}

static bool check_options(const Planner *planner)
{
    const Request *request = &planner->request;
    const Unit *unit = planner->unit;
    Error *error = planner->error;
    if (request->prefix && !unit_product(unit, PRODUCT_TREE))
        return fail(error, STATUS_USAGE, "--prefix is for an installed tree, and %s makes none", unit->name);
    if (unit_product(unit, PRODUCT_WHEEL))
        return true;
    if (request->with)
        return fail(error, STATUS_USAGE, "--with builds on a wheel, and none is made");
    if (request->check)
        return fail(error, STATUS_USAGE, "--check runs a script against a wheel, and none is made");
    if (request->manylinux)
        return fail(error, STATUS_USAGE, "--manylinux tags a wheel, and the recipe %s makes none",
                    unit->recipe->name);
    if (text_equal(request->bundle, "on"))
        return fail(error, STATUS_USAGE, "--bundle puts libraries into a wheel, and none is made");
    return true;
}

static void show_choices(Planner *planner, const Strings *asked)
{
    const Request *request = &planner->request;
    const Target *target = planner->target;
    bool is_given = request->python && target_is_host(target);
    if (planner->unit->prerequisites.asks_python)
        plan_choose(planner, "python", target_is_host(target) ? target->python : target->system->python,
                    is_given ? "--python" : "that system's python3");
    if (request->check)
        plan_choose(planner, "check", request->check,
                    request->board && (request->application.installs || !request->application.name)
                        ? "--check; it runs on the board"
                        : "--check; it runs on this machine");
    if (request->products)
        plan_choose(planner, "products", strings_join(planner->arena, asked, " "), "--product");
}

bool plan_products(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Recipe *recipe = unit->recipe;
    ProductKind kind = planner->goal->kind;
    const char *usual = kind == PRODUCT_WHEEL ? "wheel" : "tree", *given = planner->request.products;
    Strings asked = text_split(arena, given ? given : usual, ", ");
    Strings known = STRINGS(arena, usual), archives = {0};
    if (kind == PRODUCT_LIBRARY && product_of_recipe(recipe) != PRODUCT_TREE)
        return fail(planner->error, STATUS_USAGE,
                    "its recipe makes a wheel, and a library has to be a `tree`");
    if (kind == PRODUCT_WHEEL && product_of_recipe(recipe) != PRODUCT_WHEEL)
        return fail(planner->error, STATUS_USAGE, "the recipe %s makes no wheel; build it alone",
                    recipe->name);
    if (recipe->archives.count && kind != PRODUCT_WHEEL)
        return fail(planner->error, STATUS_USAGE, "%s: `archives` go with `product: wheel`",
                    recipe->document.file);
    FOR_EACH (archive, &recipe->archives) {
        PUSH(arena, &known, archive->name);
        if (strings_contain(&asked, archive->name))
            PUSH(arena, &archives, archive->name);
    }
    if (!check_names(planner, &asked, &known))
        return false;
    /* A tree is installed where it will stay, and its files may hold that path. */
    if (strings_contain(&asked, usual))
        PUSH(
            arena, &unit->products,
            (Deliverable){.kind = kind, .names = STRINGS(arena, usual), .is_portable = kind != PRODUCT_TREE});
    if (archives.count)
        PUSH(arena, &unit->products,
             (Deliverable){.kind = PRODUCT_ARCHIVE, .names = archives, .is_portable = true});
    unit->prerequisites.asks_python = kind == PRODUCT_WHEEL;
    unit->prerequisites.has_targets_python = unit_product(unit, PRODUCT_WHEEL);
    show_choices(planner, &asked);
    return check_options(planner);
}

static bool add_steps(const Planner *planner, Deliverable *product, const Steps *package, const Steps *verify)
{
    if (!plan_expand_steps(planner, package, &product->package))
        return false;
    return plan_expand_steps(planner, verify, &product->verify);
}

static bool fill_in(const Planner *planner, Deliverable *product)
{
    const Recipe *recipe = planner->unit->recipe;
    const Steps *package = &recipe->package;
    FOR_EACH (rule, &recipe->rules)
        if (rule->package.count && plan_holds(planner, &rule->when))
            package = &rule->package;
    if (product->kind != PRODUCT_ARCHIVE)
        return add_steps(planner, product, package, &recipe->verify) &&
               (!planner->request.models.count ||
                plan_expand_steps(planner, &recipe->models.verify, &product->verify));
    FOR_EACH (archive, &recipe->archives)
        if (strings_contain(&product->names, archive->name) &&
            !add_steps(planner, product, &archive->package, &archive->verify))
            return false;
    return true;
}

bool plan_product_steps(Planner *planner)
{
    FOR_EACH (product, &planner->unit->products)
        if (!fill_in(planner, product) || (product->kind == PRODUCT_WHEEL && !plan_bundle(planner, product)))
            return false;
    return true;
}

/* A variable's name may have its type after it. */
static Setting *find_variable(const Settings *variables, const char *name)
{
    Setting *found = NULL;
    FOR_EACH (variable, variables) {
        const char *rest = text_after(variable->name, name);
        found = rest && (!*rest || *rest == ':') ? variable : found;
    }
    return found;
}

static bool place_tree(Planner *planner)
{
    Unit *unit = planner->unit;
    const char *name = unit->build_system->prefix_variable, *prefix = planner->request.prefix;
    const Setting *set = find_variable(&planner->request.variables, name);
    if (set && prefix && !text_equal(set->value, prefix))
        return fail(planner->error, STATUS_USAGE, "--prefix and --set %s differ; give only --prefix", name);
    if (!set && unit->target->profile)
        set = find_variable(&unit->target->profile->variables, name);
    if (!prefix && (!set || text_equal(set->value, unit->paths.out)))
        return true;
    prefix = prefix ? prefix : set->value;
    if (*prefix != '/' || strstr(prefix, "/..") || strpbrk(prefix, "\"$;\\\n"))
        return fail(
            planner->error, STATUS_USAGE,
            "the prefix '%s' has to be a plain path from the top of the board's disk, such as /usr/local",
            prefix);
    unit->paths.prefix = prefix;
    settings_set(planner->arena, &unit->settings.variables, name, prefix);
    find_variable(&unit->settings.variables, name)->value = prefix;
    plan_choose(planner, "prefix", prefix,
                arena_printf(planner->arena, "nothing is written there: the files go into %s%s",
                             unit->paths.out, prefix));
    return true;
}

bool plan_product_places(Planner *planner)
{
    Unit *unit = planner->unit;
    const BuildSystem *system = unit->build_system;
    if (planner->goal->kind == PRODUCT_WHEEL)
        return true;
    const Node *document = &unit->recipe->document, *driver = node_get(document, "driver");
    if (!system->prefix_variable)
        return fail_at(planner->error, driver ? driver : document,
                       "the driver '%s' goes with `product: wheel`", system->name);
    if (planner->goal->kind == PRODUCT_TREE)
        return place_tree(planner);
    system->plan_library(planner->arena, &unit->settings.variables, unit->paths.libraries);
    return true;
}
