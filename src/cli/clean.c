/* armbuild clean */
#include "cli/cli.h"

#include "cli/display.h"

bool command_clean(const Cli *cli, Error *error)
{
    const char *workdir = NULL;
    if (!cli->options.keep_work && !cli_find_workdir(cli, &workdir, error))
        return false;
    Display display = display_make(&cli->options);
    bool cleaned = executor_clean(&cli->installation, workdir, (Listener){display_receive, &display}, error);
    display_finish(&display, cleaned);
    return cleaned;
}
