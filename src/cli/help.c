/* armbuild help, and --help. Without --verbose, each fits 80 columns by 24 rows. */
#include "cli/command_table.h"
#include "cli/option_table.h"

enum { FIRST_COLUMN = 30 };

static void print_row(const char *name, const char *arguments, const char *help)
{
    int width = printf("  %s %s", name, arguments ? arguments : "");
    printf("%*s%s\n", width < FIRST_COLUMN ? FIRST_COLUMN - width : 1, "", help);
}

static void print_options(const Subcommand *command)
{
    SCOPED_ARENA(scratch);
    Strings wanted = text_split(&scratch, command ? command->options : "", " ");
    puts("\noptions:");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (!command || strings_contain(&wanted, option->name))
            print_row(option->name, option->value_name, option->help);
}

static void print_overview(void)
{
    puts("usage: armbuild [COMMAND] [OPTIONS], as in: armbuild --profile rpi-zero\n\ncommands:");
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        print_row(command->name, command->arguments, command->help);
}

void help_print(const Subcommand *command, bool is_verbose)
{
    SCOPED_ARENA(scratch);
    if (command)
        printf("usage: armbuild %s %s\n%s\n", command->name, command->arguments, command->help);
    else
        print_overview();
    if (command || is_verbose)
        print_options(is_verbose ? NULL : command);
    Strings examples = text_split(&scratch, command ? command->examples : "", "\n");
    FOR_EACH (example, &examples)
        printf("%s  armbuild %s\n", example == examples.items ? "\nexamples:\n" : "", *example);
    if (is_verbose)
        puts("\nexit status: 0 done, 1 the build failed, 2 wrong usage, 3 this machine cannot do it, 75 "
             "stopped "
             "and resumable");
}

bool command_help(const Cli *cli, Error *error)
{
    const char *name = cli->arguments.count ? cli->arguments.items[0] : NULL;
    Strings known = command_names(cli->arena);
    if (name && !command_named(name))
        return fail(error, STATUS_USAGE, "there is no command '%s'%s", name,
                    text_suggest(cli->arena, name, &known));
    help_print(command_named(name), cli->options.verbose);
    return true;
}
