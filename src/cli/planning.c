/* From the command line to a plan, or to the work directory that it means. */
#include "cli/cli.h"

#include "base/path.h"
#include "build/handover/script_files.h"
#include "build/records/workdir.h"
#include "build/survey/gather.h"
#include "build/survey/models.h"

/* The reader has to be told the version and the features, so it comes second, and may undo the first plan. */
static bool plan_with_models(Arena *arena, Request *request, const Facts *facts, Plan *plan, Error *error)
{
    ModelFindings found;
    if (!plan_make(arena, request, facts, plan, error) || !models_read(arena, plan, &found, error))
        return false;
    if ((found.why_whole.count && !request->stays_whole) ||
        (found.parts.count && !request->model_parts.count)) {
        request->stays_whole |= found.why_whole.count > 0;
        request->model_parts = found.parts;
        return plan_with_models(arena, request, facts, plan, error);
    }
    FOR_EACH (why, &found.why_whole)
        PUSH(arena, &plan->remarks.warnings, arena_printf(arena, "%s; so the build is not cut down", *why));
    return true;
}

/* Pip is told of the target, which only a plan knows. */
static bool resolve(const Cli *cli, const Request *request, Resolving why, Facts *facts, Error *error)
{
    SCOPED_ARENA(scratch);
    Plan bare;
    if (!request->application.name || why == RESOLVE_NOT)
        return true;
    if (!plan_make(&scratch, request, facts, &bare, error))
        return false;
    if (bare.remarks.obstacles.count)
        return true;
    if (why != RESOLVE_AGAIN)
        fputs("asking pip what the requirements come to\n", stderr);
    return facts_resolve(cli->arena, &cli->installation, &bare, why, facts, error);
}

static bool plan_request(const Cli *cli, const Request *given, Resolving why, Plan *plan, Error *error)
{
    Request request = *given;
    if (request.board && !cli_board_profile(cli, &request.profile, error))
        return false;
    Facts *facts = arena_alloc(cli->arena, sizeof *facts);
    bool is_planned = facts_gather(cli->arena, &cli->installation, &request, facts, error) &&
                      resolve(cli, &request, why, facts, error) &&
                      plan_with_models(cli->arena, &request, facts, plan, error);
    facts_drop_cost_tables(facts);
    return is_planned;
}

bool cli_plan_request(const Cli *cli, const Request *given, Plan *plan, Error *error)
{
    return plan_request(cli, given, RESOLVE_NOT, plan, error);
}

static bool choose_recipe(const Cli *cli, Request *request, Error *error)
{
    if (!models_find_owner(cli->arena, &cli->installation.catalog, &request->models, &request->model_owner,
                           error))
        return false;
    const char *owner = request->model_owner;
    request->recipe = cli->arguments.count ? cli->arguments.items[0] : owner ? owner : USUAL_RECIPE;
    if (owner && text_equal(request->recipe, USUAL_RECIPE) && !text_equal(owner, USUAL_RECIPE))
        return fail(error, STATUS_USAGE, "--model: %s is for %s; leave out the word " USUAL_RECIPE,
                    path_base(request->models.items[0]), owner);
    return true;
}

bool cli_plan_resolving(const Cli *cli, Resolving why, Plan *plan, Error *error)
{
    Request request = cli->options.request;
    return choose_recipe(cli, &request, error) && cli_read_application(cli, &request, error) &&
           plan_request(cli, &request, why, plan, error);
}

bool cli_plan(const Cli *cli, Plan *plan, Error *error)
{
    return cli_plan_resolving(cli, RESOLVE_TO_SHOW, plan, error);
}

bool cli_list_sent(const Cli *cli, const Request *request, Remarks *remarks, Error *error)
{
    if (!request->check)
        return !request->sent.count ||
               fail(error, STATUS_USAGE,
                    "--send names what goes along with a script; give --check SCRIPT.py");
    ScriptFiles found;
    if (!script_files_find(cli->arena, cli->installation.python_package, request, (Strings){0}, &found,
                           error))
        return false;
    if (found.listed)
        PUSH(cli->arena, &remarks->choices,
             (Choice){"sends", found.listed,
                      request->sent.count ? "--send, and what the script imports or names"
                                          : "the script imports or names them"});
    strings_extend(cli->arena, &remarks->warnings, found.warnings);
    return true;
}

bool cli_find_workdir(const Cli *cli, const char **workdir, Error *error)
{
    Plan plan;
    *workdir = cli->options.request.workdir;
    if (*workdir)
        return true;
    bool is_of_run = cli->arguments.count && text_equal(cli->arguments.items[0], RUN_COMMAND);
    if (!(is_of_run ? cli_plan_run(cli, &plan, error) : cli_plan_resolving(cli, RESOLVE_NOT, &plan, error)))
        return false;
    *workdir = plan.paths->work;
    return true;
}

static bool names_a_build(const Cli *cli)
{
    const Request *request = &cli->options.request;
    return cli->arguments.count || request->profile || request->board || request->workdir ||
           request->source || request->version || request->system || request->application.files.count;
}

bool cli_find_build(const Cli *cli, const char **workdir, Error *error)
{
    const char *latest = path_join(cli->arena, cli->options.request.state_home, LATEST_LINK_NAME);
    if (!names_a_build(cli) && workdir_exists(latest)) {
        *workdir = path_resolve(cli->arena, latest);
        return true;
    }
    if (!cli_find_workdir(cli, workdir, error))
        return false;
    if (!workdir_exists(*workdir))
        return fail(error, STATUS_USAGE,
                    "there is no build in %s; give its --workdir, or the options that it had", *workdir);
    return true;
}
