#include "govern/job/job.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough to empty a pipe, and little enough that a daemon's chatter cannot hold the caller. */
enum { MOST_CHUNKS_AT_ONCE = 32 };

static bool is_one_file(void)
{
    struct stat output, errors;
    if (fstat(STDOUT_FILENO, &output) != 0 || fstat(STDERR_FILENO, &errors) != 0)
        return false;
    return output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

/* A terminal in the place of a terminal, so that the child keeps its colours and progress bars. */
static bool open_channel(int standard, int ends[2])
{
    struct termios settings;
    struct winsize size = {0};
    if (tcgetattr(standard, &settings) == 0) {
        settings.c_oflag &= ~(tcflag_t)OPOST;
        ioctl(standard, TIOCGWINSZ, &size);
        if (openpty(&ends[0], &ends[1], NULL, &settings, &size) == 0)
            return true;
    }
    return pipe(ends) == 0;
}

bool copying_open(const char *path, Copying *copying, Error *error)
{
    *copying = (Copying){.from = {-1, -1}, .for_child = {-1, -1}, .copy = -1, .asides = asides_open(NULL)};
    if (!*path)
        return true;
    copying->copy = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (copying->copy < 0)
        return fail_errno(error, "cannot write %s", path);
    /* One channel keeps the order of the lines. */
    for (int i = 0; i < (is_one_file() ? 1 : 2); i++) {
        int ends[2];
        if (!open_channel(STDOUT_FILENO + i, ends))
            return fail_errno(error, "cannot make a pipe");
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        copying->from[i] = ends[0];
        copying->for_child[i] = ends[1];
        copying->of_errors = i;
    }
    return true;
}

void copying_begin(Copying *copying, bool in_child)
{
    for (int i = 0; i < 2; i++) {
        if (copying->for_child[i] < 0)
            continue;
        if (in_child) {
            dup2(copying->for_child[i], STDOUT_FILENO + i);
            dup2(copying->for_child[i], STDERR_FILENO);
            close(copying->from[i]);
        }
        close(copying->for_child[i]);
    }
}

static bool pass_on(Copying *copying, int channel, const char *chunk, size_t length)
{
    if (channel == copying->of_errors) {
        asides_make_way(&copying->asides);
        asides_follow(&copying->asides, chunk, length);
    }
    return write_all(STDOUT_FILENO + channel, chunk, length);
}

/* The window may have been resized. */
static void pass_on_size(const Copying *copying, int channel)
{
    struct winsize size;
    if (copying->from[channel] >= 0 && ioctl(STDOUT_FILENO + channel, TIOCGWINSZ, &size) == 0)
        ioctl(copying->from[channel], TIOCSWINSZ, &size);
}

void copying_pass_on(Copying *copying)
{
    char chunk[4096];
    for (int i = 0; i < 2; i++) {
        pass_on_size(copying, i);
        for (int chunks = 0; copying->from[i] >= 0 && chunks < MOST_CHUNKS_AT_ONCE; chunks++) {
            ssize_t got = read(copying->from[i], chunk, sizeof chunk);
            if (got < 0 && errno == EAGAIN)
                break;
            if (got > 0)
                write_all(copying->copy, chunk, (size_t)got);
            if (got > 0 && pass_on(copying, i, chunk, (size_t)got))
                continue;
            if (got > 0 && !copying->failure)
                copying->failure = errno;
            /* The child finds that out as it would of a reader that has gone. */
            close(copying->from[i]);
            copying->from[i] = -1;
        }
    }
}

int status_for_lost_output(int cause)
{
    if (cause == EPIPE)
        return 128 + SIGPIPE;
    fprintf(stderr, "armbuild: cannot write the output: %s\n", strerror(cause));
    return 1;
}
