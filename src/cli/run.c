/* armbuild run -- COMMAND */
#include "cli/cli.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/stop.h"
#include "base/units.h"
#include "build/records/history.h"
#include "build/records/workdir.h"
#include "cli/detach.h"
#include "cli/display.h"
#include "cli/run_display.h"
#include "diagnose/explain/failed_step.h"
#include "govern/hook/hook.h"
#include "govern/protocol/wire.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Plan *plan;
    RunDisplay display;
    int parent; /* of a --detach */
} Audience;

static void receive(void *context, const Event *event)
{
    Audience *audience = context;
    run_display_receive(&audience->display, event);
}

static void go_into_background(void *context, const char *stage)
{
    SCOPED_ARENA(scratch);
    Audience *audience = context;
    receive(audience, &(Event){.kind = EVENT_NOTE, .stage = stage, .text = DETACHED_NOTE});
    detach_let_go(audience->parent, path_join(&scratch, audience->plan->paths->work, DETACHED_OUTPUT_NAME));
    audience->display.is_live = false;
}

static bool check_usage(const Cli *cli, Error *error)
{
    Arena *arena = cli->arena;
    const Strings *command = &cli->options.request.command;
    Strings taken = STRINGS(arena, "--memory", "--jobs", "--swap", "--time-limit", "--checkpoint",
                            "--helpers", "--workdir", "--install-deps", "--detach", "--json");
    FOR_EACH (option, &cli->options.named)
        if (!strings_contain(&taken, *option))
            return fail(error, STATUS_USAGE, "run does not take %s; it takes %s", *option,
                        strings_join(arena, &taken, ", "));
    if (!command->count)
        return fail(error, STATUS_USAGE, "usage: armbuild run [OPTIONS] -- COMMAND...");
    const char *program = command->items[0];
    if (program_find(arena, program))
        return true;
    return fail(error, STATUS_USAGE, "there is no program '%s'%s", program,
                strchr(program, '=')   ? "; put variables before armbuild"
                : strchr(program, ' ') ? "; leave out the quotes, or give it to sh -c"
                                       : "");
}

bool cli_plan_run(const Cli *cli, Plan *plan, Error *error)
{
    Request request = cli->options.request;
    request.recipe = path_join(cli->arena, cli->installation.shared_scripts, "any-command.yaml");
    request.system = "host";
    request.keeps_stdout = cli->options.json;
    /* Any command finds this directory's work. */
    if (!request.command.count)
        request.command = STRINGS(cli->arena, "true");
    return cli_plan_request(cli, &request, plan, error);
}

static void announce(const Audience *audience)
{
    const Plan *plan = audience->plan;
    const Listener listener = {receive, &(Audience){0}};
    tell_text(&listener, EVENT_NOTE, "at most %d compiler%s at once, in %s of memory", plan->here.jobs,
              plan->here.jobs == 1 ? "" : "s", size_text(plan->here.budget_kib).text);
    FOR_EACH (warning, &plan->remarks.warnings)
        tell_text(&listener, EVENT_WARNING, "%s", *warning);
}

/* Of the run whose command has started this process, however indirectly. NULL if there is none. */
static const char *outer_run_directory(Arena *arena)
{
    for (int64_t pid = getppid(); pid > 1;) {
        Strings argv = file_read_strings(arena, arena_printf(arena, "/proc/%d/cmdline", (int)pid));
        if (argv.count > 1 && text_ends(argv.items[0], "/" LAUNCHER_NAME) &&
            text_equal(argv.items[1], FRONT_END_OPTION))
            return file_exists(argv.items[0]) ? path_parent(arena, argv.items[0])
                                              : NULL; /* not if it is another user's */
        char status[1024];
        file_read_into(arena_printf(arena, "/proc/%d/status", (int)pid), status, sizeof status);
        pid = keyed_number(status, "PPid");
    }
    return NULL;
}

/* The run that started this one holds back all that it starts, and may have the same work directory. */
static bool join_outer_run(const Cli *cli, const char *run_directory, Error *error)
{
    Arena *arena = cli->arena;
    const Options *options = &cli->options;
    const Strings *words = &options->request.command;
    Strings used = STRINGS(arena, "--json", "--workdir"),
            unused = strings_without(arena, &options->named, &used);
    if (unused.count)
        fprintf(stderr,
                "armbuild: this is part of another `armbuild run`, whose options count in place of %s\n",
                strings_join(arena, &unused, ", "));
    SCOPED_FD input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    Command command = {
        .argv = STRINGS(arena, path_join(arena, run_directory, LAUNCHER_NAME), FRONT_END_OPTION, ""),
        .input = input,
        .output = options->json ? STDERR_FILENO : STDOUT_FILENO,
        .errors = STDERR_FILENO,
        .uses_terminal = true,
    };
    strings_extend(arena, &command.argv, *words);
    pid_t child;
    if (!process_start(&command, &child, error))
        return false;
    int status = process_wait(child);
    return status == 0 ||
           fail(error, (Status)status, "%s ended with status %d", path_base(words->items[0]), status);
}

static bool run_as_planned(const Cli *cli, int64_t started_ms, Error *error)
{
    const Options *options = &cli->options;
    stop_on_signals();
    Plan plan;
    if (!cli_plan_run(cli, &plan, error))
        return false;
    Audience audience = {
        .plan = &plan,
        .display = run_display_make(options, path_join(cli->arena, plan.paths->work, RUN_DIRECTORY))};
    announce(&audience);
    if (options->detach && !detach_begin(&audience.parent, error))
        return false;
    const ExecutorSetup setup = {
        .plan = &plan,
        .installation = &cli->installation,
        .diagnose = diagnose_failed_step,
        .listener = {receive, &audience},
        .on_work_begins = options->detach ? go_into_background : NULL,
        .latest_link = path_join(cli->arena, plan.request.state_home, LATEST_LINK_NAME),
        .installs_packages = options->install_deps,
        .deadline_ms = options->time_limit_ms ? started_ms + options->time_limit_ms : 0,
    };
    bool has_passed = executor_run(&setup, error);
    run_display_finish(&audience.display);
    return has_passed;
}

bool command_run(const Cli *cli, Error *error)
{
    int64_t started_ms = monotonic_ms();
    if (!check_usage(cli, error))
        return false;
    const char *outer = outer_run_directory(cli->arena), *workdir = cli->options.request.workdir;
    bool joins = outer && (!workdir || path_below(outer, path_resolve(cli->arena, workdir)));
    if (!(joins ? join_outer_run(cli, outer, error) : run_as_planned(cli, started_ms, error)))
        return false;
    if (cli->options.json)
        outcome_print_json(NULL);
    return true;
}
