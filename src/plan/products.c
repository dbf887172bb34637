/* What is made: the recipe's wheel or tree, and its archives. */
#include "plan/parts.h"

#include "base/path.h"

bool plan_products(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const Recipe *recipe = plan->recipe;
    const char *usual = recipe->makes_wheel ? "wheel" : "tree", *given = planner->request->products;
    Strings asked = text_split(arena, given ? given : usual, ", "), known = STRINGS(arena, usual);
    FOR_EACH (archive, &recipe->archives) {
        if (!recipe->makes_wheel)
            return fail(planner->error, STATUS_USAGE, "%s: `archives` go with `product: wheel`",
                        recipe->document.file);
        PUSH(arena, &known, archive->name);
        if (strings_contain(&asked, archive->name))
            PUSH(arena, &plan->archives, archive->name);
    }
    if (!asked.count)
        return fail(planner->error, STATUS_USAGE, "--product names nothing; known: %s",
                    strings_join(arena, &known, ", "));
    FOR_EACH (name, &asked)
        if (!strings_contain(&known, *name))
            return fail(planner->error, STATUS_USAGE, "the recipe %s makes no '%s'%s", recipe->name, *name,
                        text_suggest(arena, *name, &known));
    plan->makes_wheel = strings_contain(&asked, "wheel");
    if (planner->request->with && !plan->makes_wheel)
        return fail(planner->error, STATUS_USAGE, "--with builds on a wheel, and none is made");
    if (given)
        plan_choose(arena, plan, "products", strings_join(arena, &asked, " "), "--product");
    return true;
}

static bool add_manylinux_step(const Planner *planner)
{
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const char *policy = planner->request->manylinux;
    if (!policy)
        return true;
    if (!plan->makes_wheel)
        return fail(planner->error, STATUS_USAGE, "--manylinux tags a wheel, and the recipe %s makes none",
                    plan->recipe->name);
    if (plan->is_cross)
        return fail(planner->error, STATUS_USAGE,
                    "auditwheel cannot repair a wheel for another machine; leave --manylinux out");
    if (!planner->request->python)
        return fail(planner->error, STATUS_USAGE,
                    "--manylinux needs auditwheel, which comes from pip; give a venv's --python");
    PUSH(arena, &plan->package,
         STRINGS(arena, plan->python, path_join(arena, plan->paths.shared, "repair_wheel.py"), policy,
                 plan->paths.package));
    strings_add_new(arena, &plan->settings.python_modules, "auditwheel");
    strings_add_new(arena, &plan->settings.build_packages, "patchelf");
    plan_choose(arena, plan, "tag", policy, "--manylinux; auditwheel bundles the libraries");
    return true;
}

static bool add_steps(const Planner *planner, Steps from, Steps *to)
{
    Steps expanded;
    if (!plan_expand_steps(planner, from, &expanded))
        return false;
    FOR_EACH (step, &expanded)
        PUSH(planner->arena, to, *step);
    return true;
}

bool plan_product_steps(const Planner *planner)
{
    Plan *plan = planner->plan;
    const Recipe *recipe = plan->recipe;
    if ((plan->makes_wheel || !recipe->makes_wheel) &&
        (!add_steps(planner, recipe->package, &plan->package) ||
         !add_steps(planner, recipe->verify, &plan->verify)))
        return false;
    if (!add_manylinux_step(planner))
        return false;
    FOR_EACH (archive, &recipe->archives)
        if (strings_contain(&plan->archives, archive->name) &&
            (!add_steps(planner, archive->package, &plan->package) ||
             !add_steps(planner, archive->verify, &plan->verify_archives)))
            return false;
    return true;
}
