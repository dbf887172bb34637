#include "board/board.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SSH_FAILED = 255, LONGEST_NAME = 100, LONGEST_ANSWER = 16 << 20, POLL_US = 20000 };

Board board_named(Arena *arena, const char *state_home, const char *name)
{
    const char *plain = text_as_file_name(arena, name, LONGEST_NAME);
    const char *directory = arena_printf(arena, "%s/boards/%s", state_home, plain);
    return (Board){name, directory, arena_printf(arena, "%s/%s.yaml", directory, plain)};
}

/* It runs in the board's directory, because a socket's whole path may be too long. */
static Strings ssh_command(Arena *arena, const Board *board, const char *remote)
{
    return STRINGS(arena, "ssh", "-T", "-oControlMaster=auto", "-oControlPath=socket", "-oControlPersist=5",
                   "-oConnectTimeout=30", "-oServerAliveInterval=15", "-oServerAliveCountMax=8",
                   "-oRemoteCommand=none", "-oClearAllForwardings=yes", "--", board->name, remote);
}

/* The session lasts while the pipe is open. It is in the shell's background, so that it outlives a --detach.
 */
void board_hold(const Board *board)
{
    SCOPED_ARENA(scratch);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    SCOPED_FD reading = ends[0];
    Strings argv = STRINGS(&scratch, "sh", "-c", "exec 3<&0; \"$@\" <&3 &", "sh");
    strings_extend(&scratch, &argv, ssh_command(&scratch, board, "cat"));
    pid_t pid;
    Error ignored;
    if (process_start(&(Command){.argv = argv, .directory = board->directory, .input = reading}, &pid,
                      &ignored))
        process_wait(pid);
}

static bool is_too_long(int descriptor)
{
    return lseek(descriptor, 0, SEEK_CUR) > LONGEST_ANSWER;
}

static bool check_going(const Board *board, const Command *command, Error *error)
{
    if (is_too_long(command->output) || is_too_long(command->errors))
        return fail(error, STATUS_FAILED, "%s prints more than the limit of %d MiB", board->name,
                    LONGEST_ANSWER >> 20);
    return stop_check(error);
}

static bool run_to_end(const Board *board, const Command *command, int *status, Error *error)
{
    pid_t pid;
    if (!process_start(command, &pid, error))
        return false;
    while (!process_reap(pid, status)) {
        if (!check_going(board, command, error)) {
            kill(pid, SIGTERM);
            process_wait(pid);
            return false;
        }
        usleep(POLL_US);
    }
    return check_going(board, command, error);
}

static const char *written_to(Arena *arena, int descriptor)
{
    const char *text = file_read(arena, arena_printf(arena, "/proc/self/fd/%d", descriptor), NULL);
    return text ? text : "";
}

bool board_run(Arena *arena, const Board *board, const char *script, Strings arguments, const char *input,
               BoardAnswer *answer, Error *error)
{
    Strings remote = STRINGS(arena, "sh", "-c", script, "sh");
    strings_extend(arena, &remote, arguments);
    if (!directory_make(board->directory, error))
        return false;
    /* Not pipes, which the connection's own process would keep open. */
    SCOPED_FD output = memfd_create("output", MFD_CLOEXEC);
    SCOPED_FD errors = memfd_create("errors", MFD_CLOEXEC);
    SCOPED_FD sent = open(input ? input : "/dev/null", O_RDONLY | O_CLOEXEC);
    if (output < 0 || errors < 0 || sent < 0)
        return fail_errno(error, "cannot start ssh");
    const Command command = {
        .argv = ssh_command(arena, board, shell_join(arena, &remote)),
        .directory = board->directory,
        .input = sent,
        .output = output,
        .errors = errors,
        .uses_terminal = true,
    };
    if (!run_to_end(board, &command, &answer->status, error))
        return false;
    answer->output = written_to(arena, output);
    answer->errors = written_to(arena, errors);
    if (answer->status != SSH_FAILED)
        return true;
    const char *why =
        *answer->errors ? text_last_lines(arena, answer->errors, "    ", 8) : "    the link dropped";
    error_set(error, STATUS_STOPPED, "%s cannot be reached:\n%s", board->name, why);
    error->cause = EHOSTUNREACH;
    return false;
}

bool board_was_out_of_reach(const Error *error)
{
    return error->cause == EHOSTUNREACH;
}
