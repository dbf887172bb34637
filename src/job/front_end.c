/* Runs a command with shims in its way. If the governor ends, so does all that the command has started. */
#include "job/job.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 20, TICKS_TO_TIDY_UP = 150 };

static bool sets_jobs(const char *make_flags)
{
    SCOPED_ARENA(scratch);
    Strings words = text_split(&scratch, make_flags, " \t");
    FOR_EACH (word, &words)
        if (text_starts(*word, "-j") || text_starts(*word, "--jobs"))
            return strpbrk(*word, "0123456789") || (word[1] && isdigit((unsigned char)*word[1]));
    return false;
}

/* The user's own numbers stand. make takes the last -j, so a bare one does not. */
static void set_width(Arena *arena, const char *width)
{
    static const char *const names[] = {"CMAKE_BUILD_PARALLEL_LEVEL", "MAX_JOBS", "NPY_NUM_BUILD_JOBS",
                                        "CARGO_BUILD_JOBS"};
    setenv(WIDTH_VARIABLE, width, 1);
    for (size_t i = 0; i < COUNT(names); i++)
        setenv(names[i], width, 0);
    const char *flags = getenv("MAKEFLAGS") ? getenv("MAKEFLAGS") : "";
    if (sets_jobs(flags))
        return;
    const char *variables = strstr(flags, "-- ") ? strstr(flags, "-- ") : strchr(flags, '\0');
    setenv("MAKEFLAGS",
           arena_printf(arena, "%.*s -j%s %s", (int)(variables - flags), flags, width, variables), 1);
}

static bool set_environment(Arena *arena, char **arguments, Error *error)
{
    const char *run_directory = getenv(WIRE_DIRECTORY_VARIABLE), *cache = arguments[FRONT_END_CCACHE];
    if (!run_directory)
        return fail(error, STATUS_USAGE, "this is for armbuild to run");
    if (!shims_install(arguments[FRONT_END_SHIMS], path_join(arena, run_directory, "armbuild-job"), error))
        return false;
    set_width(arena, arguments[FRONT_END_WIDTH]);
    setenv(WIRE_SHIMS_VARIABLE, run_directory, 1);
    setenv(TOP_VARIABLE, path_resolve(arena, "."), 1);
    setenv(CCACHE_VARIABLE, cache, 1);
    /* Many projects put ccache before the compiler by themselves, and it would turn the shim's off. */
    if (*cache)
        setenv("CCACHE_DISABLE", "1", 1);
    marks_sweep(run_directory);
    return true;
}

static bool save_environment(Arena *arena, char **arguments, Error *error)
{
    Strings before = {0};
    for (char **entry = environ; *entry; entry++)
        PUSH(arena, &before, arena_strdup(arena, *entry));
    if (!set_environment(arena, arguments, error))
        return false;
    Buffer script = {0};
    for (char **entry = environ; *entry; entry++)
        if (!strings_contain(&before, *entry))
            buffer_puts(arena, &script, arena_printf(arena, "export %s\n", shell_quote(arena, *entry)));
    const char *path = arena_printf(arena, WIRE_SAVED_SHIMS_FORMAT, getenv(WIRE_DIRECTORY_VARIABLE));
    /* Another job may be doing the same. */
    const char *draft = arena_printf(arena, "%s.%d", path, (int)getpid());
    return file_write(draft, script.bytes, error) && file_publish(draft, path, error);
}

int save_shims_main(char **arguments)
{
    SCOPED_ARENA(arena);
    Error error;
    if (save_environment(&arena, arguments, &error))
        return 0;
    fprintf(stderr, "armbuild: %s\n", error.message);
    return STATUS_UNABLE;
}

static void become_command(char **argv, Copying *copying)
{
    signals_give_back();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    copying_begin(copying, true);
    execvp(argv[0], argv);
    fprintf(stderr, "armbuild: cannot run %s: %s\n", argv[0], strerror(errno));
    _exit(errno == ENOENT ? 127 : 126);
}

/* Also reaps the orphans. */
static bool has_ended(pid_t command, int *status)
{
    int ending;
    for (pid_t pid; (pid = waitpid(-1, &ending, WNOHANG)) > 0;) {
        if (pid != command)
            continue;
        *status = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
        return true;
    }
    return false;
}

static bool was_told(const Pids *told, pid_t pid)
{
    FOR_EACH (each, told)
        if (*each == pid)
            return true;
    return false;
}

/* Each is asked first, and only once: make then deletes the files that it was making. */
static void end_everything(Copying *copying)
{
    SCOPED_ARENA(arena);
    Pids told = {0};
    for (int tick = 0; tick < TICKS_TO_TIDY_UP; tick++) {
        SCOPED_ARENA(scratch);
        has_ended(0, NULL);
        Pids children = children_list(&scratch);
        if (!children.count)
            return;
        FOR_EACH (child, &children) {
            if (was_told(&told, *child))
                continue;
            kill(*child, SIGTERM);
            PUSH(&arena, &told, *child);
        }
        copying_pass_on(copying);
        poll(NULL, 0, TICK_MS);
    }
    children_kill(NULL);
}

static int supervise(pid_t command, int signals, Copying *copying)
{
    int status;
    while (!has_ended(command, &status)) {
        struct pollfd watched[] = {
            {signals, POLLIN, 0}, {copying->from[0], POLLIN, 0}, {copying->from[1], POLLIN, 0}};
        poll(watched, COUNT(watched), -1);
        copying_pass_on(copying);
        int received = signals_next(signals);
        if (received && received != SIGCHLD && received != SIGURG) {
            status = 128 + received;
            break;
        }
    }
    /* What a killed command leaves would go on with no governor. */
    if (status > 128)
        end_everything(copying);
    copying_pass_on(copying);
    return status;
}

int front_end_main(char **arguments)
{
    SCOPED_ARENA(arena);
    Error error;
    Copying copying;
    if (!set_environment(&arena, arguments, &error) ||
        !copying_open(arguments[FRONT_END_COPY], &copying, &error)) {
        fprintf(stderr, "armbuild: %s\n", error.message);
        return STATUS_UNABLE;
    }
    int signals = signals_take();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    pid_t command = signals < 0 ? -1 : fork();
    if (command == 0)
        become_command(arguments + FRONT_END_COMMAND, &copying);
    if (command < 0) {
        perror("armbuild: cannot start a process");
        return STATUS_UNABLE;
    }
    signal(SIGPIPE, SIG_IGN);
    copying_begin(&copying, false);
    return supervise(command, signals, &copying);
}
