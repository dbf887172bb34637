/* armbuild tune: the recipe's script tries its run-time settings, in the Python that has the wheel. */
#include "cli/cli.h"

#include "base/path.h"
#include "base/process.h"

#include <unistd.h>

bool command_tune(const Cli *cli, Error *error)
{
    Arena *arena = cli->arena;
    const Options *options = &cli->options;
    Recipe recipe;
    if (options->request.board)
        return fail(error, STATUS_USAGE, "tune times the machine that it runs on; run it on the board");
    if (!recipe_load(arena, &cli->installation.catalog,
                     cli->arguments.count ? cli->arguments.items[0] : USUAL_RECIPE, &recipe, error))
        return false;
    if (!recipe.tuner)
        return fail(error, STATUS_USAGE, "the recipe %s has no run-time settings to try", recipe.name);
    const char *python = options->request.python ? options->request.python : "python3";
    const Command command = {
        .argv = STRINGS(arena, python, "-B", path_join(arena, recipe.directory, recipe.tuner),
                        path_resolve(arena, options->save ? options->save : "armbuild-tuned.env"),
                        options->json ? "json" : "table"),
        .output = STDOUT_FILENO,
        .errors = STDERR_FILENO,
        .uses_terminal = true,
    };
    pid_t pid;
    if (!process_start(&command, &pid, error))
        return false;
    int status = process_wait(pid);
    if (status == STATUS_UNABLE)
        return fail(error, STATUS_UNABLE, "%s cannot import what %s builds; give the --python that has it",
                    python, recipe.name);
    return status == 0 || fail(error, STATUS_FAILED, "%s failed, as shown above", recipe.tuner);
}
