/* What the builds within a build have in common: its libraries and its companions. */
#include "cli/cli.h"

/* The board, the system and the limits are shared. The source and the settings are the main build's own. */
Request cli_part_request(Arena *arena, const Plan *main_plan, const char *name)
{
    const Request *given = &main_plan->request;
    return (Request){
        .is_part = true,
        .system = given->system,
        .python = given->python,
        .mirror = main_plan->mirror,
        .toolchain = given->toolchain,
        .helpers = given->helpers,
        .workdir = arena_printf(arena, "%s/" PARTS_NAME "/%s", main_plan->paths.work, name),
        .out = main_plan->paths.out,
        .state_home = given->state_home,
        .cache_home = given->cache_home,
        .current_directory = given->current_directory,
        .jobs = given->jobs,
        .memory_kib = given->memory_kib,
        .swap_kib = given->swap_kib,
    };
}

const Plan *cli_plan_part(const Cli *cli, Planned *planned, const char *recipe, const char *profile_name,
                          Request request, Error *error)
{
    Arena *arena = cli->arena;
    Recipe own;
    if (!recipe_load(arena, &cli->catalog, recipe, &own, error))
        return NULL;
    FOR_EACH (feature, &own.features)
        if (node_get(node_get(&planned->recipe.document, "features"), feature->name))
            PUSH(arena, &request.features,
                 (FeatureSwitch){feature->name, strings_contain(&planned->plan.features, feature->name)});
    Planned *part = arena_alloc(arena, sizeof *part);
    if (!cli_plan_for(cli, planned->host, recipe, profile_name, request, part, error))
        return NULL;
    PUSH(arena, &planned->parts, part);
    plan_count_part(arena, &planned->plan, &part->plan);
    return &part->plan;
}
