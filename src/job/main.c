/* armbuild-job ID: waits until the governor admits that job, and runs it. See governor/wire.h. */
#include "base/socket.h"
#include "governor/wire.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void become_job(const char *directory, int slot)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* So that a kill that comes anyway hits a job, and not the driver or sshd. */
    dprintf(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC), "1000");
    char path[PATH_MAX];
    snprintf(path, sizeof path, WIRE_OUTPUT_FORMAT, directory, slot);
    int output = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    snprintf(path, sizeof path, WIRE_SCRIPT_FORMAT, directory, slot);
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
        execl("/bin/sh", "sh", path, (char *)NULL);
    _exit(127);
}

static void kill_children(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        siginfo_t ignored;
        /* Asking to wait succeeds only for a child. */
        if (pid > 0 && waitid(P_PID, (id_t)pid, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0)
            kill(pid, SIGKILL);
    }
    closedir(processes);
}

static void account(Message *ended, const struct rusage *usage)
{
    if (usage->ru_maxrss > ended->largest_rss_kib)
        ended->largest_rss_kib = usage->ru_maxrss;
    ended->cpu_ms += (int64_t)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1000 +
                     (usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1000;
}

/* A nested Ninja gives each job a group of its own; as orphans they become children of this process. */
static void kill_job(pid_t job, Message *ended)
{
    kill(-job, SIGKILL);
    struct rusage usage;
    for (kill_children(); wait4(-1, NULL, 0, &usage) > 0; kill_children())
        account(ended, &usage);
    ended->value = 128 + SIGKILL;
}

/* False if the governor has gone, or this process has been told to end. */
static bool supervise(pid_t job, int governor, int signals, Message *ended)
{
    for (;;) {
        struct pollfd watched[] = {{.fd = governor, .events = POLLIN}, {.fd = signals, .events = POLLIN}};
        poll(watched, 2, -1);
        if (watched[0].revents) {
            Message order;
            bool governed = recv(governor, &order, sizeof order, 0) == sizeof order;
            kill_job(job, ended);
            return governed;
        }
        struct signalfd_siginfo received;
        if (read(signals, &received, sizeof received) == sizeof received && received.ssi_signo != SIGCHLD) {
            kill_job(job, ended);
            return false;
        }
        int status;
        struct rusage usage;
        if (wait4(job, &status, WNOHANG, &usage) == job) {
            account(ended, &usage);
            /* What a failed attempt leaves running must not write over the next one's outputs. */
            if (status != 0)
                kill_job(job, ended);
            ended->value = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
            return true;
        }
    }
}

static bool run_attempt(const char *directory, int slot, int governor)
{
    static const int handled[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (size_t i = 0; i < sizeof handled / sizeof *handled; i++)
        sigaddset(&blocked, handled[i]);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    int signals = signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK);
    pid_t job = signals < 0 ? -1 : fork();
    if (job == 0)
        become_job(directory, slot);
    Message ended = {.kind = WIRE_ENDED};
    bool governed = job > 0 && supervise(job, governor, signals, &ended);
    close(signals);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return governed && send(governor, &ended, sizeof ended, MSG_NOSIGNAL) == sizeof ended;
}

int main(int argc, char **argv)
{
    const char *directory = getenv(WIRE_DIRECTORY_VARIABLE);
    Message message = {.kind = WIRE_ASK};
    if (argc != 2 || !directory || strlen(argv[1]) >= sizeof message.id) {
        fputs("armbuild-job is started by armbuild, and is of no use by itself\n", stderr);
        return 2;
    }
    memcpy(message.id, argv[1], strlen(argv[1]));
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    int governor = socket_connect(directory, WIRE_SOCKET_NAME);
    if (governor < 0 || send(governor, &message, sizeof message, MSG_NOSIGNAL) != sizeof message)
        return 1;
    /* A KILL that crossed with the end of an attempt is passed over. */
    while (recv(governor, &message, sizeof message, 0) == sizeof message) {
        if (message.kind == WIRE_EXIT)
            return message.value;
        if (message.kind == WIRE_RUN && !run_attempt(directory, message.value, governor))
            break;
    }
    return 1;
}
