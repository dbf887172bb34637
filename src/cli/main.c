#include "cli/command_table.h"

#include "cli/display.h"
#include "cli/github.h"
#include "machine/swap/swap_keeper.h"

#include <fcntl.h>
#include <locale.h>
#include <unistd.h>

#define ARMBUILD_VERSION "0.2.0"

/* A first word that is no command is a recipe to build, if there is such a recipe. */
static const Subcommand *find_command(Cli *cli, Error *error)
{
    const Strings *words = &cli->options.words;
    cli->arguments = *words;
    if (!words->count)
        return &COMMANDS[0];
    const Subcommand *command = command_named(words->items[0]);
    if (command) {
        cli->arguments = strings_of(cli->arena, words->items + !is_application_command(command->name));
        return command;
    }
    Strings known = catalog_names(cli->arena, &cli->installation.catalog, ENTRY_RECIPE);
    strings_extend(cli->arena, &known, command_names(cli->arena));
    if (strings_contain(&known, words->items[0]) || catalog_is_path(words->items[0]))
        return &COMMANDS[0];
    PUSH(cli->arena, &known, "--version");
    Strings meant = text_near_misses(cli->arena, words->items[0], &known);
    error_set(error, STATUS_USAGE, "there is no command or recipe '%s'%s", words->items[0],
              meant.count ? text_did_you_mean(cli->arena, &meant)
                          : "; `armbuild help` and `armbuild list` name them");
    return NULL;
}

static bool run(Cli *cli, int argc, char **argv, Error *error)
{
    if (argc == 3 && text_equal(argv[1], SWAP_KEEPER_COMMAND))
        return swap_keeper_run(argv[2], error);
    if (argc > 1 && text_equal(argv[1], COMPLETE_COMMAND)) {
        if (!cli_locate(cli, error))
            return false;
        complete_print(cli, strings_of(cli->arena, (const char *const *)argv + 2));
        return true;
    }
    if (!options_parse(cli->arena, argc, argv, &cli->options, error))
        return false;
    FOR_EACH (warning, &cli->options.warnings)
        fprintf(stderr, "warning: %s\n", *warning);
    const char *first = cli->options.words.count ? cli->options.words.items[0] : NULL;
    if (cli->options.help && (!first || command_named(first))) {
        help_print(command_named(first), &cli->options);
        return true;
    }
    if (cli->options.version) {
        puts(cli->options.json ? "{\"version\":\"" ARMBUILD_VERSION "\"}" : "armbuild " ARMBUILD_VERSION);
        return true;
    }
    const Subcommand *command = cli_locate(cli, error) ? find_command(cli, error) : NULL;
    if (!command)
        return false;
    if (cli->options.help) { /* after a recipe's name */
        help_print(command, &cli->options);
        return true;
    }
    bool has_requirements = text_equal(command->arguments, TAKES_RECIPE) && cli->arguments.count &&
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
