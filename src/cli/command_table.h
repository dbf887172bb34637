/* Every command, with what `help`, the man page and the completion say of it. */
#ifndef CLI_COMMAND_TABLE_H
#define CLI_COMMAND_TABLE_H

#include "cli/cli.h"

#define HELP_COMMAND "help"
#define TAKES_RECIPE "[RECIPE]"

typedef struct {
    const char *name, *arguments;
    const char *help; /* as an option's */
    size_t most_arguments;
    bool (*run)(const Cli *cli, Error *error);
    const char *options;  /* those that matter most, with spaces between */
    const char *examples; /* a line for each, without the program's name */
} Subcommand;

extern const Subcommand COMMANDS[];
extern const size_t COMMAND_COUNT;

/* NULL if there is none. */
const Subcommand *command_named(const char *name);
Strings command_names(Arena *arena);

/* help.c */
bool command_help(const Cli *cli, Error *error);
/* Of all commands if it is NULL. */
void help_print(const Subcommand *command, const Options *options);

/* complete.c, for scripts/completion.bash: the last of the words is the one that is being typed. */
#define COMPLETE_COMMAND "complete-word"
void complete_print(const Cli *cli, Strings words);

#endif
