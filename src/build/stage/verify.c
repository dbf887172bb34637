/* Reads the products against the system that they are for, runs them, and only then publishes them. */
#include "build/stage/stage.h"

#include "build/product/product.h"

static Strings results(const Build *build)
{
    Strings paths = {0};
    FOR_EACH (product, &build->unit->products) {
        Strings own = product_of(product)->published(build);
        /* A file that they share comes after all the rest. */
        paths = strings_without(build->arena, &paths, &own);
        strings_extend(build->arena, &paths, own);
    }
    return paths;
}

static bool inputs(Build *build, Settings *inputs, Error *error)
{
    const Unit *unit = build->unit;
    input_stage(build, inputs, STAGE_PACKAGE);
    input_models(build, inputs);
    settings_set(build->arena, inputs, "the run-time packages",
                 strings_join(build->arena, &unit->settings.run_packages, " "));
    FOR_EACH (product, &unit->products)
        if (!product_of(product)->checked_inputs(build, product, inputs, error))
            return false;
    return true;
}

static bool run(Build *build, Error *error)
{
    FOR_EACH (product, &build->unit->products)
        if (!product_of(product)->inspect(build, error))
            return false;
    strings_sort(&build->run_packages);
    FOR_EACH (product, &build->unit->products)
        if (!product_of(product)->check(build, product, error))
            return false;
    FOR_EACH (product, &build->unit->products)
        if (product_of(product)->publish && !product_of(product)->publish(build, error))
            return false;
    return true;
}

const Stage VERIFY_STAGE = {.inputs = inputs, .run = run, .results = results};
