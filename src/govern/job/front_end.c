/* Runs a command with the hook. If the governor ends, so does all that the command has started. */
#include "govern/job/job.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 20, TICKS_TO_TIDY_UP = 150 };

static void become_command(const char *hook, char **argv, Copying *copying)
{
    signals_give_back();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    copying_begin(copying, true);
    hook_route(hook, &(Call){argv[0], true, argv, environ}, start_by_exec, NULL);
    int cause = errno;
    fprintf(stderr, "armbuild: cannot run %s: %s\n", argv[0], strerror(cause));
    _exit(cause == ENOENT ? 127 : 126);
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
        struct pollfd watched[] = {{signals, POLLIN, 0},
                                   {copying->from[0], POLLIN, 0},
                                   {copying->from[1], POLLIN, 0},
                                   {copying->asides.pipe, POLLIN, 0}};
        poll(watched, COUNT(watched), -1);
        copying_pass_on(copying);
        asides_show(&copying->asides);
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
    asides_close(&copying->asides);
    if (copying->failure && (status == 0 || status == 128 + SIGPIPE))
        return status_for_lost_output(copying->failure);
    return status;
}

int front_end_main(const char *run_directory, char **arguments)
{
    SCOPED_ARENA(arena);
    Error error;
    Copying copying;
    marks_sweep(run_directory);
    if (!copying_open(arguments[0], &copying, &error)) {
        fprintf(stderr, "armbuild: %s\n", error.message);
        return STATUS_UNABLE;
    }
    int signals = signals_take();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    pid_t command = signals < 0 ? -1 : fork();
    if (command == 0)
        become_command(path_join(&arena, run_directory, HOOK_NAME), arguments + 1, &copying);
    if (command < 0) {
        perror("armbuild: cannot start a process");
        return STATUS_UNABLE;
    }
    signal(SIGPIPE, SIG_IGN);
    copying_begin(&copying, false);
    copying.asides = asides_open(*arguments[0] ? run_directory : NULL);
    int status = supervise(command, signals, &copying);
    marks_sweep(run_directory); /* the next command may be given without armbuild */
    return status;
}
