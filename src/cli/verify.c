/* armbuild verify WHEEL: the checks that end a build, for a wheel from anywhere. */
#include "cli/cli.h"

#include "base/digest.h"
#include "base/path.h"
#include "base/stop.h"
#include "base/tree.h"
#include "cli/display.h"
#include "cli/given_file.h"
#include "diagnose/explain/failed_step.h"

#include <string.h>
#include <strings.h>

/* The one that makes such wheels knows how to try them. Any other wheel is only imported. */
static const char *recipe_for(const Cli *cli, const char *wheel)
{
    Arena *arena = cli->arena;
    const char *distribution = arena_copy(arena, path_base(wheel), strcspn(path_base(wheel), "-"));
    Strings names = catalog_names(arena, &cli->installation.catalog, ENTRY_RECIPE);
    FOR_EACH (name, &names) {
        Recipe recipe;
        Error broken;
        if (recipe_load(arena, &cli->installation.catalog, *name, &recipe, &broken) && recipe.distribution &&
            strcasecmp(recipe.distribution, distribution) == 0)
            return *name;
    }
    return path_join(arena, cli->installation.shared_scripts, "any-wheel.yaml");
}

bool command_verify(const Cli *cli, Error *error)
{
    Arena *arena = cli->arena;
    if (!cli->arguments.count)
        return fail(error, STATUS_USAGE, "usage: armbuild verify WHEEL");
    const char *wheel = path_resolve(arena, cli->arguments.items[0]);
    if (!given_file_check(wheel, error))
        return false;
    if (!text_ends(wheel, ".whl") || text_split(arena, path_base(wheel), "-").count < 5 ||
        strpbrk(path_base(wheel), " ()"))
        return fail(error, STATUS_USAGE,
                    "pip goes by a wheel's name, and '%s' is not one; rename it to "
                    "NAME-VERSION-PYTHON-ABI-PLATFORM.whl, as it was made",
                    path_base(wheel));

    const Request *given = &cli->options.request;
    /* A folder of its own, as it is deleted afterwards. */
    const char *parent = given->workdir ? given->workdir : given->state_home;
    const char *scratch = arena_printf(arena, "%s/verify-%.8s", parent, digest_text(wheel).hex);
    const Request request = {
        .recipe = recipe_for(cli, wheel),
        .profile = given->profile,
        .board = given->board,
        .check = given->check,
        .sent = given->sent,
        .models = given->models,
        .stays_whole = true,
        .given_wheel = wheel,
        .source = wheel, /* for the version in its name */
        .system = given->system,
        .python = given->python,
        .mirror = given->mirror,
        .features = given->features,
        .workdir = path_join(arena, scratch, "work"),
        .out = path_join(arena, scratch, "out"),
        .state_home = given->state_home,
        .cache_home = given->cache_home,
        .current_directory = given->current_directory,
    };
    Plan plan;
    stop_on_signals();
    if (!cli_meet_board(cli, error) || !cli_plan_request(cli, &request, &plan, error))
        return false;
    Remarks sent = {0};
    if (!cli_list_sent(cli, &plan.request, &sent, error))
        return false;
    Display display = display_make(&cli->options);
    const ExecutorSetup setup = {
        .plan = &plan,
        .installation = &cli->installation,
        .diagnose = diagnose_failed_step,
        .listener = {display_receive, &display},
        .installs_packages = cli->options.install_deps,
    };
    if (plan.facts->wheel.complaint)
        tell_text(&setup.listener, EVENT_WARNING, "%s", plan.facts->wheel.complaint);
    FOR_EACH (choice, &sent.choices)
        tell_text(&setup.listener, EVENT_NOTE, "with the script go: %s", choice->value);
    FOR_EACH (warning, &sent.warnings)
        tell_text(&setup.listener, EVENT_WARNING, "%s", *warning);
    bool passed = executor_run(&setup, error);
    display_sum_up(&display, "the checks", NULL, passed ? NULL : error);
    display_finish(&display, passed);
    return passed ? tree_remove(scratch, error) : fail_in(error, "%s", path_base(wheel));
}
