/* armbuild help, and --help. Without --verbose, each fits 80 columns by 24 rows. */
#include "cli/command_table.h"
#include "cli/option_table.h"
#include "cli/terminal.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { FIRST_COLUMN = 30, NARROW_INDENT = 6 };

static const struct {
    Status status;
    const char *help;
} STATUSES[] = {
    {STATUS_DONE, "done"},
    {STATUS_FAILED, "the build failed"},
    {STATUS_USAGE, "wrong usage or configuration"},
    {STATUS_UNABLE, "this machine cannot do it"},
    {STATUS_STOPPED, "stopped; the same command carries on"},
};

static const char *first_line(Arena *arena, const char *help)
{
    return arena_copy(arena, help, strcspn(help, "\n"));
}

/* NULL if there is no more. */
static const char *the_rest(const char *help)
{
    const char *end = strchr(help, '\n');
    return end ? end + 1 : NULL;
}

static size_t columns(void)
{
    return MIN(USUAL_COLUMNS, terminal_window(STDOUT_FILENO).columns);
}

static void print_wrapped(const char *text, size_t indent)
{
    SCOPED_ARENA(scratch);
    puts(terminal_wrap(&scratch, arena_printf(&scratch, "%*s%s", (int)indent, "", text), columns(), indent));
}

static void print_row(const char *name, const char *arguments, const char *help, bool is_verbose)
{
    SCOPED_ARENA(scratch);
    const char *head = arena_printf(&scratch, "  %s %s", name, arguments ? arguments : "");
    if (columns() < USUAL_COLUMNS) {
        puts(head);
        print_wrapped(first_line(&scratch, help), NARROW_INDENT);
        if (is_verbose && the_rest(help))
            print_wrapped(the_rest(help), NARROW_INDENT);
        return;
    }
    bool is_long = strlen(head) >= FIRST_COLUMN;
    if (is_long)
        puts(head);
    printf("%-*s%s\n", FIRST_COLUMN, is_long ? "" : head, first_line(&scratch, help));
    if (is_verbose && the_rest(help))
        print_wrapped(the_rest(help), FIRST_COLUMN);
}

/* All of them, without a command. */
static void print_options(const Subcommand *command)
{
    SCOPED_ARENA(scratch);
    Strings names = command ? text_split(&scratch, command->options, " ") : option_names(&scratch);
    puts("\noptions:");
    FOR_EACH (name, &names) {
        const Option *option = option_named(*name);
        const char *letter = option_short_name(option);
        print_row(letter ? arena_printf(&scratch, "%s, %s", letter, *name) : *name, option->value_name,
                  option->help, !command);
    }
}

static void print_overview(bool is_verbose)
{
    print_wrapped("usage: armbuild [COMMAND] [OPTIONS], as in `armbuild --profile rpi-zero`", 0);
    puts("\ncommands:");
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        print_row(command->name, command->arguments, command->help, is_verbose);
}

static cJSON *add_entry(cJSON *array, const char *help)
{
    SCOPED_ARENA(scratch);
    cJSON *entry = json_append_object(array);
    json_add_text(entry, "help", first_line(&scratch, help));
    json_add_text(entry, "more", the_rest(help));
    return entry;
}

/* scripts/man-page reads it. */
static void print_json(void)
{
    SCOPED_ARENA(scratch);
    SCOPED_JSON *object = cJSON_CreateObject();
    cJSON *commands = cJSON_AddArrayToObject(object, "commands"),
          *options = cJSON_AddArrayToObject(object, "options"),
          *statuses = cJSON_AddArrayToObject(object, "statuses");
    for (const Subcommand *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++) {
        cJSON *entry = add_entry(commands, command->help);
        Strings examples = text_split(&scratch, command->examples, "\n");
        json_add_text(entry, "name", command->name);
        json_add_text(entry, "arguments", command->arguments);
        json_add_strings(entry, "examples", &examples);
    }
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        cJSON *entry = add_entry(options, option->help);
        json_add_text(entry, "name", option->name);
        json_add_text(entry, "short", option_short_name(option));
        json_add_text(entry, "value", option->value_name);
    }
    for (size_t i = 0; i < COUNT(STATUSES); i++)
        json_add_number(add_entry(statuses, STATUSES[i].help), "status", STATUSES[i].status);
    json_print(object);
}

void help_print(const Subcommand *command, const Options *options)
{
    SCOPED_ARENA(scratch);
    if (options->json) {
        print_json();
        return;
    }
    if (command) {
        printf("usage: armbuild %s %s\n", command->name, command->arguments);
        print_wrapped(command->help, 0);
    } else {
        print_overview(options->verbose);
    }
    if (command || options->verbose)
        print_options(options->verbose ? NULL : command);
    Strings examples = text_split(&scratch, command ? command->examples : "", "\n");
    FOR_EACH (example, &examples)
        printf("%s  armbuild %s\n", example == examples.items ? "\nexamples:\n" : "", *example);
    for (size_t i = 0; options->verbose && i < COUNT(STATUSES); i++)
        printf("%s%5d  %s\n", i ? "" : "\nexit status:\n", (int)STATUSES[i].status, STATUSES[i].help);
}

bool command_help(const Cli *cli, Error *error)
{
    const char *name = cli->arguments.count ? cli->arguments.items[0] : NULL;
    Strings known = command_names(cli->arena);
    if (name && !command_named(name))
        return fail(error, STATUS_USAGE, "there is no command '%s'%s", name,
                    text_suggest(cli->arena, name, &known));
    help_print(command_named(name), &cli->options);
    return true;
}
