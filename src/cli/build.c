/* armbuild build */
#include "cli/cli.h"

#include "base/path.h"
#include "base/stop.h"
#include "base/units.h"
#include "build/records/workdir.h"
#include "cli/detach.h"
#include "cli/display.h"
#include "cli/github.h"
#include "diagnose/explain/failed_step.h"

enum { MOST_ROUNDS = 20 };

typedef struct {
    Display display;
    const Plan *plan;
    int parent; /* of a --detach, until it has been let go */
} Audience;

static void receive(void *context, const Event *event)
{
    Audience *audience = context;
    display_receive(&audience->display, event);
}

static void go_into_background(void *context, const char *stage)
{
    SCOPED_ARENA(scratch);
    Audience *audience = context;
    if (audience->parent < 0)
        return;
    const Event note = {.kind = EVENT_NOTE, .stage = stage, .text = DETACHED_NOTE};
    display_receive(&audience->display, &note);
    detach_let_go(audience->parent, path_join(&scratch, audience->plan->paths->work, DETACHED_OUTPUT_NAME));
    audience->parent = -1;
    audience->display.is_terminal = audience->display.has_colour = false;
}

static void announce(const Plan *plan, const Options *options)
{
    if (!plan->remarks.obstacles.count)
        plan_announce(plan, options->verbose);
    if (!options->json)
        return;
    SCOPED_JSON *event = cJSON_CreateObject();
    json_add_text(event, "event", "plan");
    cJSON_AddItemToObject(event, "plan", plan_to_json(plan, &plan->remarks));
    json_print(event);
}

/* Each round has learned something of a package, and there is only so much to learn. */
static bool run_rounds(const Cli *cli, ExecutorSetup *setup, Plan *plan, Error *error)
{
    Tally tally = {.arena = cli->arena};
    setup->tally = &tally;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        tally.has_news = false;
        if (!executor_run(setup, error))
            return false;
        if (!tally.has_news)
            return true;
        const Strings told = plan->facts->resolution.warnings;
        if (!cli_plan_resolving(cli, RESOLVE_AGAIN, plan, error))
            return false;
        Strings warnings = strings_without(cli->arena, &plan->facts->resolution.warnings, &told);
        FOR_EACH (warning, &warnings)
            tell_text(&setup->listener, EVENT_WARNING, "%s", *warning);
    }
    return fail(error, STATUS_FAILED,
                "after %d rounds, the packages' builds still change what they require; pin their versions",
                MOST_ROUNDS);
}

/* What to type next where there is nothing to install. */
static const char *last_resort(const Cli *cli, const Plan *plan)
{
    if (plan->goals.items[0]->stages[STAGE_VERIFY] || plan_is_application(plan))
        return "for a page with its memory and its jobs:\n    armbuild report";
    return arena_printf(cli->arena, "to build the rest, give the same command without %s",
                        plan->request.target ? "--target" : "--until");
}

bool command_build(const Cli *cli, Error *error)
{
    const Options *options = &cli->options;
    if (options->check)
        return fail(error, STATUS_USAGE,
                    "--check needs a script here, as in --check test.py or --check=FILE; "
                    "alone, it goes with plan: `armbuild plan --check`");
    int64_t started_ms = monotonic_ms();
    stop_on_signals();
    Plan plan;
    /* Before the plan, since pip may take minutes over that. */
    Audience audience = {.display = display_make(options), .plan = &plan};
    if (!cli_meet_board(cli, error) || !cli_plan_resolving(cli, RESOLVE_TO_BUILD, &plan, error) ||
        !cli_list_sent(cli, &plan.request, &plan.remarks, error))
        return false;
    announce(&plan, options);
    if (options->detach && !detach_begin(&audience.parent, error))
        return false;
    audience.display.summary.warnings = (int)plan.remarks.warnings.count;
    ExecutorSetup setup = {
        .plan = &plan,
        .installation = &cli->installation,
        .diagnose = diagnose_failed_step,
        .listener = {receive, &audience},
        .on_work_begins = options->detach ? go_into_background : NULL,
        .latest_link = path_join(cli->arena, plan.request.state_home, LATEST_LINK_NAME),
        .installs_packages = options->install_deps,
        .deadline_ms = options->time_limit_ms ? started_ms + options->time_limit_ms : 0,
    };
    const char *name = plan.goals.items[0]->name;
    bool is_built = run_rounds(cli, &setup, &plan, error);
    if (github_is_watching())
        github_summarise(name, &audience.display.github, is_built ? NULL : error);
    const char *application = plan.request.application.name;
    display_sum_up(&audience.display, application ? application : name, last_resort(cli, &plan),
                   is_built ? NULL : error);
    display_finish(&audience.display, is_built);
    return is_built;
}
