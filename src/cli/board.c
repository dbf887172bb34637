/* --board: what the board says of itself becomes a profile, which is kept for when it is off. */
#include "cli/cli.h"

#include "base/file.h"
#include "base/private_files.h"
#include "machine/board/board.h"
#include "machine/probe/board_profile.h"

#include <string.h>

static Board board_of(const Cli *cli)
{
    return board_named(cli->arena, cli->options.request.state_home, cli->options.request.board);
}

static bool read_board(const Cli *cli, const Board *board, Host *host, Error *error)
{
    return private_directory_make(cli->options.request.state_home, error) &&
           board_read(cli->arena, board, host, error);
}

/* Nothing has begun that could carry on. */
static bool fail_at_the_start(Error *error)
{
    if (board_was_out_of_reach(error))
        error->status = STATUS_UNABLE;
    return false;
}

bool cli_read_board(const Cli *cli, Host *host, Error *error)
{
    const Board board = board_of(cli);
    return read_board(cli, &board, host, error) || fail_at_the_start(error);
}

static void warn_of_misfits(const Cli *cli, const Host *host)
{
    const Request *request = &cli->options.request;
    const char *suite = host->software.codename;
    const char *asked = request->system ? strchr(request->system, ':') : NULL;
    if (asked && suite && !text_equal(asked + 1, suite) && !text_equal(asked + 1, host->software.release))
        fprintf(stderr, "warning: %s runs %s, and may refuse what is built for %s\n", request->board, suite,
                request->system);
    if (!host->software.python)
        fprintf(stderr, "warning: %s has no /usr/bin/python3, so no wheel can be installed there\n",
                request->board);
}

bool cli_meet_board(const Cli *cli, Error *error)
{
    const Request *request = &cli->options.request;
    if (!request->board)
        return true;
    if (request->profile)
        return fail(error, STATUS_USAGE, "--board reads the profile from the board; leave --profile out");
    const Board board = board_of(cli);
    Host host;
    if (!read_board(cli, &board, &host, error)) {
        if (!board_was_out_of_reach(error) || !file_exists(board.profile))
            return fail_at_the_start(error);
        fprintf(stderr, "warning: %s\nGoing by what it said last time.\n", error->message);
        return true;
    }
    board_hold(&board);
    warn_of_misfits(cli, &host);
    const Profile *matching = profile_of_machine(cli->arena, &cli->installation.catalog, &host);
    return probe_save(cli, &host, matching, board.profile, error);
}

bool cli_board_profile(const Cli *cli, const char **profile, Error *error)
{
    *profile = board_of(cli).profile;
    if (!file_exists(*profile))
        return fail(error, STATUS_USAGE, "nothing has been built for %s yet", cli->options.request.board);
    return true;
}
