/* Recipes that are compiled against another's wheel: with --with, or alone against one that is installed. */
#include "cli/cli.h"

#include "base/path.h"
#include "base/process.h"
#include "host/tools.h"

Base cli_installed_base(const Cli *cli, const Recipe *recipe, const char *python)
{
    Arena *arena = cli->arena;
    const char *module = recipe->builds_on.module;
    const char *script = path_join(arena, cli->installation.shared_helpers, "python_facts.py");
    Settings facts = python_facts(
        arena, process_capture(arena, (Command){.argv = STRINGS(arena, python, script, module)}, NULL));
    return (Base){.version = settings_get(&facts, module),
                  .installed = settings_get(&facts, arena_printf(arena, "%s-directory", module))};
}

/* The board, the system and the limits are shared. The source and the settings are the main build's own. */
static Request companion_request(Arena *arena, const Plan *main_plan, const char *name)
{
    const Request *given = &main_plan->request;
    return (Request){
        .system = given->system,
        .python = given->python,
        .mirror = main_plan->mirror,
        .toolchain = given->toolchain,
        .helpers = given->helpers,
        .workdir = arena_printf(arena, "%s/" COMPANIONS_NAME "/%s", main_plan->paths.work, name),
        .out = main_plan->paths.out,
        .state_home = given->state_home,
        .cache_home = given->cache_home,
        .current_directory = given->current_directory,
        .jobs = given->jobs,
        .memory_kib = given->memory_kib,
        .swap_kib = given->swap_kib,
        .base = {.version = main_plan->version ? main_plan->version : "0",
                 .package = main_plan->paths.package,
                 .run_packages = main_plan->settings.run_packages},
    };
}

bool cli_plan_companions(const Cli *cli, Planned *planned, Error *error)
{
    Arena *arena = cli->arena;
    const char *with = planned->plan.request.with;
    Strings names = text_split(arena, with ? with : "", ", "), seen = {0};
    FOR_EACH (name, &names) {
        Recipe recipe;
        if (!recipe_load(arena, &cli->catalog, *name, &recipe, error))
            return fail_in(error, "--with");
        if (!text_equal(recipe.builds_on.recipe, planned->recipe.name))
            return fail(error, STATUS_USAGE, "--with: the recipe %s does not build on %s", recipe.name,
                        planned->recipe.name);
        if (strings_contain(&seen, recipe.name))
            continue;
        PUSH(arena, &seen, recipe.name);
        Request request = companion_request(arena, &planned->plan, recipe.name);
        /* Such as clang, or cuda: where both recipes have a feature, they have to agree. */
        FOR_EACH (feature, &recipe.features)
            if (node_get(node_get(&planned->recipe.document, "features"), feature->name))
                PUSH(arena, &request.features,
                     (FeatureSwitch){feature->name, strings_contain(&planned->plan.features, feature->name)});
        Planned *companion = arena_alloc(arena, sizeof *companion);
        if (!cli_plan_for(cli, *name, request, companion, error))
            return false;
        PUSH(arena, &planned->companions, companion);
        plan_choose(
            arena, &planned->plan, "with",
            arena_printf(arena, "%s %s", recipe.name, companion->plan.version ? companion->plan.version : ""),
            "--with; it is built once the wheel has passed");
    }
    return true;
}
