#include "cli/cli.h"

#include "cli/display.h"
#include "cli/github.h"
#include "machine/swap/swap_keeper.h"

#include <fcntl.h>
#include <locale.h>
#include <unistd.h>

#define ARMBUILD_VERSION "0.1.0"

typedef struct {
    const char *name, *arguments, *help;
    size_t most_arguments;
    bool (*run)(const Cli *cli, Error *error);
} Subcommand;

static const Subcommand COMMANDS[] = {
    {"build", "[RECIPE]", "build it (the default command; the default recipe is pytorch)", 1, command_build},
    {INSTALL_COMMAND, "[NAME...] [-r FILE]", "as pip install: into one venv, on --board or here", SIZE_MAX,
     command_build},
    {WHEEL_COMMAND, "[NAME...] [-r FILE]", "as pip wheel: these and all that they need, for the board",
     SIZE_MAX, command_build},
    {RUN_COMMAND, "-- COMMAND...", "run any build, such as pip's or make's, within the memory", 0,
     command_run},
    {"plan", "[RECIPE]", "say what build would do, and why", 1, command_plan},
    {"probe", "", "describe this machine", 0, command_probe},
    {"list", "", "list the profiles, recipes and systems", 0, command_list},
    {"show", "KIND NAME", "print a profile, recipe or system as it is understood", 2, command_show},
    {"status", "[RECIPE]", "say whether a build is running, and how far it is", 1, command_status},
    {"log", "[RECIPE]", "print a build's full log", 1, command_log},
    {"stop", "[RECIPE]", "stop a build, so that it can carry on later", 1, command_stop},
    {"report", "[RECIPE]", "write a page with a build's memory, jobs and rescues", 1, command_report},
    {"service", "[RECIPE]", "print a systemd unit that resumes this build at boot", 1, command_service},
    {"verify", "WHEEL", "check any wheel against this machine or a profile", 1, command_verify},
    {"tune", "[RECIPE]", "find the run-time settings that help on this machine", 1, command_tune},
    {"explain", "[FILE|-]", "name the cause of failure in any build log", 1, command_explain},
    {"costs", "[RECIPE]", "print what a build measured, as a cost table", 1, command_costs},
    {"cache", "[list|prune|dir]", "show or prune what is kept between builds", 2, command_cache},
    {"clean", "[RECIPE]", "delete the work directory, and any swap that a crash left", 1, command_clean},
};

static void print_help(void)
{
    puts("usage: armbuild [COMMAND] [OPTIONS]\n\n"
         "Compiles PyTorch, or any other project, within the memory that there is.\n"
         "After a kill or a power cut, the same command carries on.\n\ncommands:");
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COUNT(COMMANDS); command++) {
        int width = printf("  %s %s", command->name, command->arguments);
        printf("%*s%s\n", 30 - width, "", command->help);
    }
    puts("\noptions:");
    options_print_help(stdout);
    puts("\nexamples:\n"
         "  armbuild --profile rpi-zero\n"
         "  armbuild install -r requirements.txt --board pi@raspberrypi.local --check app.py\n"
         "  armbuild wheel torch pillow 'safetensors>=0.4' --profile rpi-zero\n"
         "  armbuild --board pi@raspberrypi.local --check my_model.py\n"
         "  armbuild --system debian:trixie --detach && armbuild status\n"
         "  armbuild --source upstream --version 2.7.1 --time-limit 5h30m --checkpoint saved\n"
         "  armbuild build cmake --source ~/project --memory 400M\n"
         "  armbuild build wheel --source project-1.0.tar.gz --profile rpi-zero\n"
         "  armbuild run -- pip install opencv-python\n"
         "  armbuild explain build.log\n\n"
         "exit status: 0 done, 1 the build failed, 2 wrong usage, 3 this machine cannot do it, 75 stopped "
         "and resumable");
}

/* A first word that is no command is a recipe to build, if there is such a recipe. */
static const Subcommand *find_command(Cli *cli, Error *error)
{
    const Strings *words = &cli->options.words;
    cli->arguments = *words;
    if (!words->count)
        return &COMMANDS[0];
    Strings known = catalog_names(cli->arena, &cli->installation.catalog, ENTRY_RECIPE);
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COUNT(COMMANDS); command++) {
        if (text_equal(command->name, words->items[0])) {
            cli->arguments = strings_of(cli->arena, words->items + !is_application_command(command->name));
            return command;
        }
        PUSH(cli->arena, &known, command->name);
    }
    if (strings_contain(&known, words->items[0]) || catalog_is_path(words->items[0]))
        return &COMMANDS[0];
    error_set(error, STATUS_USAGE, "there is no command or recipe '%s'%s", words->items[0],
              text_suggest(cli->arena, words->items[0], &known));
    return NULL;
}

static bool run(Cli *cli, int argc, char **argv, Error *error)
{
    if (argc == 3 && text_equal(argv[1], SWAP_KEEPER_COMMAND))
        return swap_keeper_run(argv[2], error);
    if (!options_parse(cli->arena, argc, argv, &cli->options, error))
        return false;
    FOR_EACH (warning, &cli->options.warnings)
        fprintf(stderr, "warning: %s\n", *warning);
    if (cli->options.help) {
        print_help();
        return true;
    }
    if (cli->options.version) {
        puts(cli->options.json ? "{\"version\":\"" ARMBUILD_VERSION "\"}" : "armbuild " ARMBUILD_VERSION);
        return true;
    }
    const Subcommand *command = cli_locate(cli, error) ? find_command(cli, error) : NULL;
    if (!command)
        return false;
    bool has_requirements = text_equal(command->arguments, "[RECIPE]") && cli->arguments.count &&
                            is_application_command(cli->arguments.items[0]);
    if (cli->arguments.count > command->most_arguments && !has_requirements)
        return fail(error, STATUS_USAGE, "unexpected '%s'; usage: armbuild %s %s",
                    cli->arguments.items[command->most_arguments], command->name, command->arguments);
    if (!command->run(cli, error))
        return false;
    if (fflush(stdout) != 0)
        return fail_errno(error, "cannot write the output");
    return !ferror(stdout) || fail(error, STATUS_FAILED, "some of the output could not be written");
}

int main(int argc, char **argv)
{
    /* If it was started with one of these closed, the next file opened would be taken for it. */
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        if (fcntl(standard, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return STATUS_UNABLE;
    setlocale(LC_CTYPE, "C.UTF-8"); /* for the names in archives */
    SCOPED_ARENA(arena);
    Cli cli = {.arena = &arena, .installation.version = ARMBUILD_VERSION};
    Error error;
    if (run(&cli, argc, argv, &error))
        return STATUS_DONE;
    if (github_is_watching())
        github_print_error(&error);
    else
        fprintf(stderr, "armbuild: %s\n", error.message);
    if (cli.options.json)
        outcome_print_json(&error);
    return (int)error.status;
}
