/* What is made: the recipe's wheel or tree, and its archives. */
#include "plan/planner.h"

#include "base/path.h"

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

bool plan_products(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const Recipe *recipe = unit->recipe;
    ProductKind kind = recipe->makes_wheel ? PRODUCT_WHEEL : PRODUCT_TREE;
    const char *usual = recipe->makes_wheel ? "wheel" : "tree";
    const char *given = planner->request.products;
    Strings asked = text_split(arena, given ? given : usual, ", ");
    Strings known = STRINGS(arena, usual), archives = {0};
    if (recipe->archives.count && !recipe->makes_wheel)
        return fail(planner->error, STATUS_USAGE, "%s: `archives` go with `product: wheel`",
                    recipe->document.file);
    FOR_EACH (archive, &recipe->archives) {
        PUSH(arena, &known, archive->name);
        if (strings_contain(&asked, archive->name))
            PUSH(arena, &archives, archive->name);
    }
    if (!check_names(planner, &asked, &known))
        return false;
    if (strings_contain(&asked, usual))
        PUSH(arena, &unit->products, (Deliverable){.kind = kind, .names = STRINGS(arena, usual)});
    if (archives.count)
        PUSH(arena, &unit->products, (Deliverable){.kind = PRODUCT_ARCHIVE, .names = archives});
    if (planner->request.with && !unit_product(unit, PRODUCT_WHEEL))
        return fail(planner->error, STATUS_USAGE, "--with builds on a wheel, and none is made");
    if (planner->request.check && !unit_product(unit, PRODUCT_WHEEL))
        return fail(planner->error, STATUS_USAGE, "--check runs a script against a wheel, and none is made");
    if (planner->request.check)
        plan_choose(planner, "check", planner->request.check,
                    planner->request.board ? "--check; it runs on the board"
                                           : "--check; it runs on this machine");
    if (given)
        plan_choose(planner, "products", strings_join(arena, &asked, " "), "--product");
    return true;
}

static bool add_manylinux_step(Planner *planner)
{
    Arena *arena = planner->arena;
    Unit *unit = planner->unit;
    const char *policy = planner->request.manylinux;
    Deliverable *wheel = (Deliverable *)unit_product(unit, PRODUCT_WHEEL);
    if (!policy)
        return true;
    if (!wheel)
        return fail(planner->error, STATUS_USAGE, "--manylinux tags a wheel, and the recipe %s makes none",
                    unit->recipe->name);
    if (unit->target->is_cross)
        return fail(planner->error, STATUS_USAGE,
                    "auditwheel cannot repair a wheel for another machine; leave --manylinux out");
    if (!planner->request.python)
        return fail(planner->error, STATUS_USAGE,
                    "--manylinux needs auditwheel, which comes from pip; give a venv's --python");
    Strings step =
        python_command(arena, unit->paths.native_python, unit->paths.python_package, "repair_wheel");
    strings_extend(arena, &step, STRINGS(arena, policy, unit->paths.package));
    PUSH(arena, &wheel->package, step);
    strings_add_new(arena, &unit->settings.python_modules, "auditwheel");
    strings_add_new(arena, &unit->settings.build_packages, "patchelf");
    plan_choose(planner, "tag", policy, "--manylinux; auditwheel bundles the libraries");
    return true;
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
        return add_steps(planner, product, package, &recipe->verify);
    FOR_EACH (archive, &recipe->archives)
        if (strings_contain(&product->names, archive->name) &&
            !add_steps(planner, product, &archive->package, &archive->verify))
            return false;
    return true;
}

bool plan_product_steps(Planner *planner)
{
    FOR_EACH (product, &planner->unit->products)
        if (!fill_in(planner, product))
            return false;
    return add_manylinux_step(planner);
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

bool plan_prefix(Planner *planner)
{
    Unit *unit = planner->unit;
    const char *name = unit->build_system->prefix_variable, *prefix = planner->request.prefix;
    if (!name || !unit_product(unit, PRODUCT_TREE)) {
        if (prefix)
            return fail(planner->error, STATUS_USAGE, "--prefix is for an installed tree, and %s makes none",
                        unit->name);
        return true;
    }
    const Setting *set = find_variable(&planner->request.variables, name);
    if (set && prefix && !text_equal(set->value, prefix))
        return fail(planner->error, STATUS_USAGE, "--prefix and --set %s differ; give only --prefix", name);
    if (!set && unit->role == ROLE_PROJECT && unit->target->profile)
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
